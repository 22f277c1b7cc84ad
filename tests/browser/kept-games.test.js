/** A kept game is one game, whatever happens to tabs, connections and the disk. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  guess,
  openTab,
  press,
  pressInDialog,
  reloadOnceSaved,
  resumeWithCode,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { GRID, SOLUTION } from "./support/puzzle.js";
import { buttons, giveUp, keptGame, resumeOnPhone, topCell, wiredPhone } from "./support/solo.js";
import { DISK_FULL } from "./support/wire.js";

const ELSEWHERE = "This game is open on another tab or device.";

const guesses = (page) => page.locator(".history tbody .tiles").allTextContents();

async function resumeOnWiredPhone(classroom, ...commands) {
  const code = await keptGame(classroom, ...commands);
  const { page, wire } = await wiredPhone(classroom);
  await resumeWithCode(page, code);
  await waitForText(page, "Give up");
  return { page, wire, code };
}

/** Starts a Sudoku, and waits until it is kept. */
async function startSudoku(page) {
  await press(page, "Play solo: Sudoku");
  await page.getByRole("grid").waitFor();
}

async function enterDigit(page, digit) {
  await press(page, digit);
  await page.getByRole("gridcell", { name: `: ${digit}`, selected: true }).waitFor();
}

async function leave(page) {
  await press(page, "Leave");
  await pressInDialog(page, "Leave");
}

browserTest("a game is kept once, and every move survives a reload", async (classroom) => {
  const { page, wire } = await wiredPhone(classroom);
  await startSudoku(page);
  for (const digit of "123") await enterDigit(page, digit);
  const grid = await page.getByRole("grid").textContent();
  await reloadOnceSaved(page);
  assert.equal(await page.getByRole("grid").textContent(), grid);
  await enterDigit(page, "4");
  assert.equal(wire.count("KEEP"), 1);
});

browserTest("a game that is opened elsewhere waits to be taken back", async (classroom) => {
  const { page, wire, code } = await resumeOnWiredPhone(classroom, "NEW code=2894");
  await page.clock.install();
  const laptop = await resumeOnPhone(classroom, code);
  await waitForText(page, ELSEWHERE);
  await page.clock.runFor(60_000);
  await guess(laptop, "4698");
  await waitForClue(laptop, "4698", 1, 2);
  assert.equal(wire.count("RESUME"), 1);

  await press(page, "Continue here");
  await waitForClue(page, "4698", 1, 2);
  assert.equal(await page.locator("#toast").textContent(), "");
  assert.deepEqual(await guesses(page), ["4698"]);
  await waitForText(laptop, ELSEWHERE);
});

browserTest("a second tab's new game does not lose the first tab's", async (classroom) => {
  const { page: second, wire } = await wiredPhone(classroom);
  await waitForText(second, "Join your class");
  const first = await openTab(second.context(), "/");
  await startSudoku(first);
  await enterDigit(first, "5");
  const grid = await first.getByRole("grid").textContent();

  // A tab that reconnects at home must not take up the other's game.
  const wake = wire.sleep();
  await waitForText(second, "Reconnecting");
  wake();
  await second.getByText("Reconnecting").waitFor({ state: "hidden" });
  assert.equal(wire.count("RESUME"), 0);

  await press(second, "Play solo: Bulls & Cows");
  await waitForText(second, "0 tries");
  await first.close();
  await leave(second);
  await second.getByRole("heading", { name: "Continue" }).waitFor();
  await assertAccessible(second);
  await press(second, "Forget Bulls & Cows");
  await pressInDialog(second, "Forget");
  await second.getByRole("button", { name: "Continue Bulls & Cows" }).waitFor({ state: "hidden" });
  await press(second, "Continue Sudoku");
  assert.equal(await second.getByRole("grid").textContent(), grid);

  await giveUp(second);
  await waitForText(second, "Game over");
  await press(second, "Leave");
  await waitForText(second, "Join your class");
  await second.getByRole("button", { name: "Review Sudoku" }).waitFor();
  assert.equal(await buttons(second, "Continue Sudoku"), 0);
});

browserTest("a move that the disk refuses is not shown as made", async (classroom) => {
  const { page, wire } = await resumeOnWiredPhone(classroom, "NEW code=2894");
  wire.refuse("GUESS", DISK_FULL);
  await guess(page, "2894");
  await waitForText(page, DISK_FULL.message);
  assert.deepEqual(await guesses(page), []);
  assert.equal(await page.locator("#guess").inputValue(), "2894");
  wire.refuse("GIVEUP", { ...DISK_FULL, message: "It is still full." });
  await giveUp(page);
  await waitForText(page, "It is still full.");
  await press(page, "Guess");
  await waitForText(page, "In 1 try.");

  const sudoku = await resumeOnWiredPhone(classroom, `NEW sudoku grid=${GRID}`, "115", "123");
  sudoku.wire.refuse("PUT", DISK_FULL);
  await press(sudoku.page, "4");
  await waitForText(sudoku.page, DISK_FULL.message);
  await topCell(sudoku.page, 3, "empty").waitFor();
  await waitForText(sudoku.page, "1 to fill");
});

browserTest("a game that could not be kept says so, until it is", async (classroom) => {
  const { page, wire } = await resumeOnWiredPhone(classroom, `NEW sudoku grid=${GRID}`);
  await giveUp(page);
  wire.refuse("KEEP", DISK_FULL);
  await press(page, "Play again");
  await waitForText(page, /not saved.*The disk is full\./);
  assert.equal(await buttons(page, "Resume code"), 0);
  assert.equal(await page.evaluate(() => localStorage.length), 1, "only the finished game");
  await assertAccessible(page);

  await enterDigit(page, "5");
  await page.getByText("not saved").waitFor({ state: "hidden" });
  assert.equal(await buttons(page, "Resume code"), 1);
  const grid = await page.getByRole("grid").textContent();
  await reloadOnceSaved(page);
  assert.equal(await page.getByRole("grid").textContent(), grid);
});

browserTest("a result and its review survive a reload", async (classroom) => {
  const page = await resumeOnPhone(classroom, await keptGame(classroom, "NEW code=2894", "HINT"));
  await guess(page, "2894");
  await press(page, "Review");
  await waitForText(page, "From 5040 codes to 1");
  await page.reload();
  for (const text of ["You solved it!", "In 1 try.", "You used 1 hint.", "From 5040 codes to 1"]) {
    await waitForText(page, text);
  }

  const code = await keptGame(classroom, `NEW sudoku grid=${GRID}`, "119");
  const sudoku = await resumeOnPhone(classroom, code);
  await giveUp(sudoku);
  await waitForText(sudoku, "Game over");
  await sudoku.reload();
  await waitForText(sudoku, "Here is the solution.");
  assert.equal(await sudoku.getByRole("grid").textContent(), SOLUTION);
  assert.equal((await buttons(sudoku, "Give up")) + (await buttons(sudoku, "Check")), 0);
  await press(sudoku, "Review");
  await waitForText(sudoku, "Your first wrong entry was the");
});

browserTest("a check's marks survive a reload, until their cell changes", async (classroom) => {
  const solo = await resumeOnPhone(classroom, await keptGame(classroom, `NEW sudoku grid=${GRID}`));
  const host = await classroom.host(`sudoku grid=${GRID}`);
  const seated = await classroom.phone(host.room, "Ada");
  await host.send("START");
  for (const page of [solo, seated]) {
    for (const column of [1, 2]) {
      await topCell(page, column, "empty").click();
      await enterDigit(page, "9");
    }
    await press(page, "Check");
    await waitForText(page, "2 cells wrong");
    await page.reload();
    await topCell(page, 1, "9, wrong").click();
    await press(page, "8");
    await topCell(page, 1, "8").waitFor();
    await topCell(page, 2, "9, wrong").waitFor();
  }
});
