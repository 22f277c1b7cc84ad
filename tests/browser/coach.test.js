/** Hints and reviews, alone and in a round. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  guess,
  PHONE,
  press,
  pressInDialog,
  resumeWithCode,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";

/** Plays the start of a solo game in a terminal, and carries on with it on a phone. */
async function resumeOnPhone(classroom, ...commands) {
  const terminal = await classroom.terminal();
  for (const command of commands) await terminal.send(command);
  const page = await classroom.open("/", PHONE);
  await resumeWithCode(page, (await terminal.send("KEEP")).resume);
  return page;
}

async function giveUp(page) {
  await press(page, "Give up");
  await pressInDialog(page, "Give up");
}

const buttons = (page, name) => page.getByRole("button", { name, exact: true }).count();

browserTest("Bulls & Cows gives a hint, and reviews an ignored clue", async (classroom) => {
  const page = await resumeOnPhone(classroom, "NEW code=2894", "0123", "0124");
  await press(page, "Hint");
  await waitForText(page.locator(".coach-note"), /^Try \d{4}$/);
  assert.match(await page.locator(".coach-note p").textContent(), /fit.* more tries on average\.$/);
  await waitForText(page, "2 tries");
  await assertAccessible(page);
  await guess(page, "2894");
  await waitForText(page, "You used 1 hint.");
  assert.equal(await page.locator(".coach-note").textContent(), "");

  await press(page, "Review");
  await page.getByRole("img", { name: "From 5040 codes to 1 in 3 tries." }).waitFor();
  await waitForText(page.getByRole("row", { name: "0124 avg." }), "ignores try 1");
  await assertAccessible(page);
  await press(page, "Play again");
  await page.locator("#review").waitFor({ state: "hidden" });
  await giveUp(page);
  await press(page, "Review");
  await waitForText(page, "You made no move to review.");
});

browserTest(
  "Sudoku points at a cell without filling it, and reviews a mistake",
  async (classroom) => {
    const page = await resumeOnPhone(classroom, `NEW sudoku grid=${GRID}`, "PUT 139");
    const selected = (name) => page.getByRole("gridcell", { name, selected: true }).waitFor();
    await press(page, "Hint");
    await selected("Row 1, column 3: 9, wrong, hinted");
    await waitForText(page, "score -1");
    await press(page, "Erase");
    await page.getByText("Erase row 1, column 3").waitFor({ state: "hidden" });
    await press(page, "Hint");
    await selected(/empty, hinted$/);
    await waitForText(page.locator(".coach-note b"), /single:$/);
    await waitForText(page, "3 to fill");

    await giveUp(page);
    await press(page, "Review");
    await waitForText(page, "Your first wrong entry was the");
    await waitForText(page.locator("#review b"), /single:$/);
    await page.getByText("Every move").click();
    await assertAccessible(page);
  },
);

browserTest("the review of hundreds of guesses fits a phone", async (classroom) => {
  const page = await resumeOnPhone(classroom, "NEW code=28945", ...Array(300).fill("01234"));
  await giveUp(page);
  await press(page, "Review");
  await waitForText(page, "299 guesses ignored an earlier clue.");
  const { height } = await page.locator("#review").boundingBox();
  assert(height < 2 * PHONE.viewport.height);
  assert(await page.locator(".move-table").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

browserTest("a round has the coach only if the host allows it", async (classroom) => {
  const host = await classroom.host("code=2894 rounds=2");
  const ada = await classroom.phone(host.room, "Ada");
  await classroom.seat(host.room, "Bob");
  await host.send("START");
  await guess(ada, "4698");
  await waitForClue(ada, "4698", 1, 2);
  assert.equal(await buttons(ada, "Hint"), 0);
  await guess(ada, "2894");
  await waitForText(ada, "Others are still playing.");
  assert.equal(await buttons(ada, "Review"), 0);
  await host.send("END");
  await press(ada, "Review");
  await waitForText(ada, "No guess ignored a clue.");

  await host.send("START hints=on");
  await press(ada, "Hint");
  await waitForText(ada, "Every first guess is as good");
  await waitForText(ada.getByRole("row", { name: "Ada" }), "1 hint");
  assert(await ada.locator("#review").isHidden());
});
