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
  await page.keyboard.type("n7n8z");
  await waitForText(page, "4 moves not sent yet");
  assert.equal(await page.locator("td.unsent").count(), 2);
  await page.close();
  proxy.restore();

  const reopened = await openTab(page.context(), "/");
  await waitForText(reopened.locator(".place"), "4 moves not sent yet");
  await press(reopened, "Continue Sudoku");
  await pressInDialog(reopened, "Continue here");
  await topCell(reopened, 2, "empty, notes 7").waitFor();
  await reopened.close();
  assert.deepEqual(await movesMade(classroom, code), ["put 119", "note 12 7", "put 128", "undo 1"]);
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
