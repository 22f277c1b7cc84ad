/** Hints and reviews, alone and in a round. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  answer,
  guess,
  lesson,
  PHONE,
  press,
  see,
  seeClue,
  typeCode,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";

/** Plays the start of a solo game in a terminal, and carries on with it on a phone. */
async function carryOn(classroom, ...commands) {
  const terminal = await classroom.terminal();
  for (const command of commands) await terminal.ask(command);
  const page = await classroom.open("/", PHONE);
  await typeCode(page, (await terminal.ask("KEEP")).resume);
  return page;
}

async function giveUp(page) {
  await press(page, "Give up");
  await answer(page, "Give up");
}

const buttons = (page, name) => page.getByRole("button", { name, exact: true }).count();

lesson("Bulls & Cows gives a hint, and reviews an ignored clue", async (classroom) => {
  const page = await carryOn(classroom, "NEW code=2894", "0123", "0124");
  await press(page, "Hint");
  await see(page.locator(".advice"), /^Try \d{4}$/);
  assert.match(await page.locator(".advice p").textContent(), /fit.* more tries on average\.$/);
  await see(page, "2 tries");
  await assertAccessible(page);
  await guess(page, "2894");
  await see(page, "You used 1 hint.");
  assert.equal(await page.locator(".advice").textContent(), "");

  await press(page, "Review");
  await page.getByRole("img", { name: "From 5040 codes to 1 in 3 tries." }).waitFor();
  await see(page.getByRole("row", { name: "0124 avg." }), "ignores try 1");
  await assertAccessible(page);
  await press(page, "Play again");
  await page.locator("#review").waitFor({ state: "hidden" });
  await giveUp(page);
  await press(page, "Review");
  await see(page, "You made no move to review.");
});

lesson("Sudoku points at a cell without filling it, and reviews a mistake", async (classroom) => {
  const page = await carryOn(classroom, `NEW sudoku grid=${GRID}`, "PUT 139");
  const selected = (name) => page.getByRole("gridcell", { name, selected: true }).waitFor();
  await press(page, "Hint");
  await selected("Row 1, column 3: 9, wrong, hinted");
  await see(page, "score -1");
  await press(page, "Erase");
  await page.getByText("Erase row 1, column 3").waitFor({ state: "hidden" });
  await press(page, "Hint");
  await selected(/empty, hinted$/);
  await see(page.locator(".advice b"), /single:$/);
  await see(page, "3 to fill");

  await giveUp(page);
  await press(page, "Review");
  await see(page, "Your first wrong entry was the");
  await see(page.locator("#review b"), /single:$/);
  await page.getByText("Every move").click();
  await assertAccessible(page);
});

lesson("the review of hundreds of guesses fits a phone", async (classroom) => {
  const page = await carryOn(classroom, "NEW code=28945", ...Array(300).fill("01234"));
  await giveUp(page);
  await press(page, "Review");
  await see(page, "299 guesses ignored an earlier clue.");
  const { height } = await page.locator("#review").boundingBox();
  assert(height < 2 * PHONE.viewport.height);
  assert(await page.locator(".ledger").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

lesson("a round has the coach only if the host allows it", async (classroom) => {
  const host = await classroom.host("code=2894 rounds=2");
  const ada = await classroom.phone(host.room, "Ada");
  await classroom.seat(host.room, "Bob");
  await host.ask("START");
  await guess(ada, "4698");
  await seeClue(ada, "4698", 1, 2);
  assert.equal(await buttons(ada, "Hint"), 0);
  await guess(ada, "2894");
  await see(ada, "Others are still playing.");
  assert.equal(await buttons(ada, "Review"), 0);
  await host.ask("END");
  await press(ada, "Review");
  await see(ada, "No guess ignored a clue.");

  await host.ask("START hints=on");
  await press(ada, "Hint");
  await see(ada, "Every first guess is as good");
  await see(ada.getByRole("row", { name: "Ada" }), "1 hint");
  assert(await ada.locator("#review").isHidden());
});
