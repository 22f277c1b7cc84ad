/** A move that the page has shown is either made, or the player is told that it was not. */

import assert from "node:assert/strict";
import { dropWhile, proxiedGame, proxiedSeat, waitForNoBanner } from "./support/bad-network.js";
import {
  browserTest,
  guess,
  openTab,
  press,
  pressInDialog,
  waitForClue,
  waitForText,
  waitUntilSaved,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { topCell } from "./support/solo.js";

async function movesMade(classroom, code) {
  const terminal = await classroom.terminal();
  await terminal.send(`RESUME ${code}`);
  return (await terminal.send("HISTORY")).rows.map((row) => row.move);
}

browserTest("a closed tab's moves are made once, though a reply was lost", async (classroom) => {
  const { page, proxy, code } = await proxiedGame(classroom, `NEW sudoku grid=${GRID}`);
  const lost = proxy.loseReply("PUT", { staysDown: true });
  await press(page, "9");
  await lost;
  await topCell(page, 2, "empty").tap();
  await page.keyboard.type("n7n8");
  await waitForText(page, "3 moves not sent yet");
  assert.equal(await page.locator("td.unsent").count(), 2);
  await page.close();
  proxy.restore();

  const reopened = await openTab(page.context(), "/");
  await waitForText(reopened.locator(".place"), "3 moves not sent yet");
  await press(reopened, "Continue Sudoku");
  await pressInDialog(reopened, "Continue here");
  await topCell(reopened, 2, "8").waitFor();
  await waitUntilSaved(reopened);
  await reopened.close();
  assert.deepEqual(await movesMade(classroom, code), ["put 119", "note 12 7", "put 128"]);
});

browserTest("Leave waits for moves on a slow link, and keeps them on none", async (classroom) => {
  const game = await proxiedGame(classroom, `NEW sudoku grid=${GRID}`);
  const { page, proxy, code } = game;
  const leave = async () => {
    await press(page, "Leave");
    await pressInDialog(page, "Leave");
    await waitForText(page, "Join your class");
  };
  await dropWhile(game, async () => {
    await page.keyboard.type("12");
    await leave();
    await waitForText(page.locator(".place"), "2 moves not sent yet");
    await press(page, "Forget Sudoku");
    await waitForText(page, "It has 2 moves not sent yet, which would be lost.");
    await pressInDialog(page, "Cancel");
  });
  await press(page, "Continue Sudoku");
  await topCell(page, 1, "2").waitFor();
  proxy.delayMs = 200;
  await page.keyboard.type("346");
  await leave();
  await waitForText(page.locator(".place"), "1 of 3 filled");
  assert.deepEqual(
    await movesMade(classroom, code),
    [..."12346"].map((digit) => `put 11${digit}`),
  );
});

browserTest("a guess survives a reload, but not the end of its round", async (classroom) => {
  const seat = await proxiedSeat(classroom, "code=2894 rounds=3");
  const { page, proxy, host } = seat;
  await host.send("START");
  const guessWithNoAnswer = async (digits) => {
    const held = proxy.holdCommand("GUESS");
    await guess(page, digits);
    await held;
  };
  await guessWithNoAnswer("4698");
  await page.reload();
  await waitForClue(page, "4698", 1, 2);
  await waitForText(page, "19 tries left");

  await dropWhile(seat, async () => {
    for (const digits of ["1234", "5678"]) await guess(page, digits);
    await host.send("END");
  });
  await waitForText(page, "The round ended, so your last 2 moves were not made.");

  await host.send("START");
  await guessWithNoAnswer("1234");
  await page.goto("/screen");
  for (const command of ["END", "START"]) await host.send(command);
  await page.goto("/");
  await waitForText(page, "The round ended, so your last move may not have been made.");
  await waitForText(page, "20 tries left");
  await waitForNoBanner(page);
});

const SUDOKU = [`NEW sudoku grid=${GRID}`, "119", "129"];

browserTest("what the page cannot show is refused while the link is down", async (classroom) => {
  const sudoku = await proxiedGame(classroom, ...SUDOKU);
  const bulls = await proxiedGame(classroom, "NEW code=2894");
  for (const [game, keys, asking] of [
    [sudoku, ["Undo", "Redo", "Check", "Hint", "Give up"], ["Hint", "Give up"]],
    [bulls, ["Hint", "Give up"], ["Give up"]],
  ]) {
    await dropWhile(game, async () => {
      for (const key of keys) {
        await press(game.page, key);
        if (asking.includes(key)) await pressInDialog(game.page, key);
        await waitForText(game.page, `${key} needs the connection, so nothing was done.`);
      }
    });
  }
  await press(sudoku.page, "Check");
  await waitForText(sudoku.page, "2 cells wrong");
  assert.deepEqual(await movesMade(classroom, sudoku.code), ["put 119", "put 129", "check"]);
  await press(bulls.page, "Hint");
  await waitForText(bulls.page, /^Try \d+$/);
  assert.deepEqual([bulls.proxy.count("HINT"), bulls.proxy.count("GIVEUP")], [1, 0]);
});

browserTest("a slow Undo is named, and presses do not pile up behind it", async (classroom) => {
  const { page, proxy, code } = await proxiedGame(classroom, ...SUDOKU);
  const held = proxy.holdCommand("UNDO");
  await press(page, "Undo");
  const release = await held;
  await waitForText(page, "Waiting for Undo…");
  for (const key of ["Undo", "Check"]) {
    await press(page, key);
    await waitForText(page, /nothing.*(on its way|it is back)/);
  }
  release();
  await topCell(page, 2, "empty").waitFor();
  await waitUntilSaved(page);
  assert.deepEqual(await movesMade(classroom, code), ["put 119", "put 129", "undo 1"]);
});

browserTest("a quick run of Undos is counted, and survives a reload", async (classroom) => {
  const { page, proxy, code } = await proxiedGame(classroom, ...SUDOKU);
  const held = proxy.holdCommand("UNDO");
  await page.getByRole("button", { name: "Undo" }).evaluate((key) => {
    key.click();
    key.click();
  });
  await held;
  await waitForText(page, "Waiting for Undo (2 times)…");
  await page.reload();
  await topCell(page, 1, "empty").waitFor();
  await waitUntilSaved(page);
  assert.deepEqual((await movesMade(classroom, code)).slice(2), ["undo 1", "undo 1"]);
});
