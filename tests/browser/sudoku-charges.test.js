/** A Sudoku says what a check or a hint costs, and charges what the course does. */

import assert from "node:assert/strict";
import {
  browserTest,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { keptGame, topCell, wiredPhone } from "./support/solo.js";

async function openSudoku(classroom, ...moves) {
  const phone = await wiredPhone(classroom);
  const code = await keptGame(classroom, `NEW sudoku grid=${GRID}`, ...moves);
  await resumeWithCode(phone.page, code);
  return phone;
}

/** Moves are made in order, so a refused Redo shows that every earlier press has been answered. */
async function assertAsked({ page, wire }, checks, hints) {
  await press(page, "Redo");
  await waitForText(page, "nothing to redo");
  assert.deepEqual([wire.count("CHECK"), wire.count("HINT")], [checks, hints]);
}

browserTest("a marked cell is charged again only after a warning", async (classroom) => {
  const phone = await openSudoku(classroom, "119", "129");
  const { page } = phone;
  await waitForText(page, "Check and Hint each take a point");
  await press(page, "Check");
  await waitForText(page, "score -2");
  for (const action of ["Check", "Hint"]) {
    await page.reload();
    await press(page, action);
    await waitForText(page, "You would lose 2 points again");
    await pressInDialog(page, "Cancel");
  }
  await assertAsked(phone, 1, 0);
  await press(page, "Check");
  await pressInDialog(page, "Check");
  await waitForText(page, "score -4");
});

browserTest("a hint warns of its cost once, and counts every wrong cell", async (classroom) => {
  const phone = await openSudoku(classroom, "119", "129");
  const { page } = phone;
  await press(page, "Hint");
  await waitForText(page, "takes a point off your score for each");
  await pressInDialog(page, "Hint");
  await waitForText(page, "2 cells wrong");
  await topCell(page, 3, "empty").tap();
  await press(page, "9");
  await press(page, "Hint");
  await pressInDialog(page, "Hint");
  await waitForText(page, "3 cells wrong");
  await waitForText(page, "Score -5");
  await page.reload();
  await waitForText(page, "Erase row 1, column 1");
  await press(page, "Hint");
  await assertAsked(phone, 0, 3);
  await waitForText(page, "Score -5");
});

browserTest("a hint outlasts notes and a reload, and counts once", async (classroom) => {
  const phone = await openSudoku(classroom);
  const { page } = phone;
  await press(page, "Hint");
  await waitForText(page, /^Put \d in row 1/);
  await page.keyboard.type("n7");
  await assertAsked(phone, 0, 1);
  await page.reload();
  await waitForText(page, /^Put \d in row 1/);
  await press(page, "Hint");
  await assertAsked(phone, 0, 1);
});
