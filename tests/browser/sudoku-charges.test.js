/** A Sudoku never spends a point to learn what it has already shown. */

import assert from "node:assert/strict";
import { browserTest, press, readCode, resumeWithCode, waitForText } from "./support/classroom.js";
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

for (const first of ["Check", "Hint"]) {
  browserTest(`after a ${first}, a wrong cell costs no more through reloads`, async (classroom) => {
    const host = await classroom.host(`sudoku grid=${GRID} hints=on`);
    const phone = await wiredPhone(classroom);
    const { page } = phone;
    await page.getByLabel("Room code").fill(host.room);
    await press(page, "Join");
    await waitForText(page, "You’re in!");
    await host.send("START");
    await press(page, "9");
    await topCell(page, 2, "empty").tap();
    await press(page, "3");
    await press(page, first);
    await waitForText(page, "score -1");
    await press(page, "Notes");
    for (const note of ["1", "2"]) {
      await page.reload();
      await press(page, "Hint");
      await waitForText(page, "Erase row 1, column 1");
      await press(page, "Check");
      await waitForText(page, "1 cell wrong");
      // A note then hides the check from the resumed game's last move.
      await topCell(page, 3, note === "1" ? "empty" : "empty, notes 1").tap();
      await press(page, note);
      await assertAsked(phone, Number(first === "Check"), Number(first === "Hint"));
    }
    await waitForText(page, "score -1");
  });
}

browserTest("a check on one device is not paid for again on another", async (classroom) => {
  const first = await openSudoku(classroom, "119", "123", "HINT");
  await press(first.page, "Resume code");
  const code = await readCode(first.page);
  const phone = await wiredPhone(classroom);
  await resumeWithCode(phone.page, code);
  await press(phone.page, "Check");
  await press(phone.page, "Hint");
  await waitForText(phone.page, "Erase row 1, column 1");
  await assertAsked(phone, 0, 0);
  await waitForText(phone.page, "score -1");
});

browserTest("a check is asked for only while an entry is in doubt", async (classroom) => {
  const phone = await openSudoku(classroom, "119", "129", "CHECK");
  const { page } = phone;
  await topCell(page, 1, "9, wrong").tap();
  await press(page, "Erase");
  await press(page, "Check");
  await waitForText(page, "1 cell wrong");
  await press(page, "8");
  await press(page, "Hint");
  await waitForText(page, "Erase row 1, column 2");
  await assertAsked(phone, 0, 0);
  await press(page, "Check");
  await topCell(page, 1, "8, wrong").waitFor();
  await assertAsked(phone, 1, 0);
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
