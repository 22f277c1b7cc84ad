/** A reload keeps unfinished input, for the game that it belongs to and no other. */

import assert from "node:assert/strict";
import { browserTest, guess, press, waitForClue, waitForText } from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { giveUp, keptGame, resumeOnPhone, topCell } from "./support/solo.js";

const typed = (page) => page.getByLabel("different digits").inputValue();

browserTest("a half-typed guess is kept until it is sent or its game ends", async (classroom) => {
  const page = await resumeOnPhone(classroom, await keptGame(classroom, "NEW code=2894"));
  await press(page, "4");
  await page.keyboard.type("6");
  await page.reload();
  assert.equal(await typed(page), "46");
  await guess(page, "98");
  await waitForClue(page, "4698", 1, 2);
  await page.reload();
  assert.equal(await typed(page), "");
  await press(page, "1");
  await giveUp(page);
  await press(page, "Play again");
  await waitForText(page, "0 tries");
  assert.equal(await typed(page), "");
});

browserTest("a half-typed guess stays in its own round", async (classroom) => {
  const host = await classroom.host("rounds=2");
  const page = await classroom.phone(host.room, "Ada");
  await host.send("START");
  await press(page, "7");
  await page.reload();
  assert.equal(await typed(page), "7");
  await page.goto("about:blank");
  await host.send("END");
  await host.send("START");
  await page.goBack();
  await waitForText(page, "Round 2 of 2");
  assert.equal(await typed(page), "");
});

browserTest("Notes and the selected cell are kept, though a hint is on show", async (classroom) => {
  const host = await classroom.host(`sudoku grid=${GRID} hints=on`);
  const seated = await classroom.phone(host.room, "Ada");
  await host.send("START");
  const solo = await resumeOnPhone(classroom, await keptGame(classroom, `NEW sudoku grid=${GRID}`));
  for (const page of [seated, solo]) {
    await press(page, "Hint");
    await waitForText(page, /^Put \d in row 1/);
    const cell = page.getByRole("gridcell", { name: /empty$/ }).last();
    const name = await cell.getAttribute("aria-label");
    await cell.tap();
    await press(page, "Notes");
    await page.reload();
    await waitForText(page, /^Put \d in row 1/);
    await page.getByRole("button", { name: "Notes", pressed: true }).waitFor();
    await press(page, "7");
    await topCell(page, name.match(/column (\d)/)[1], "empty, notes 7").waitFor();
  }
});
