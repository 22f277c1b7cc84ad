/** Hints and reviews, alone and in a round. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, guess, PHONE, press, waitForClue, waitForText } from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import {
  buttons,
  giveUp,
  keptGame,
  resumeOnPhone,
  takeHint,
  topCell,
  wiredPhone,
} from "./support/solo.js";

const carryOn = async (classroom, ...commands) =>
  resumeOnPhone(classroom, await keptGame(classroom, ...commands));

const verdicts = (page) => page.locator(".verdict").allTextContents();

browserTest("Bulls & Cows gives a hint, and reviews an ignored clue", async (classroom) => {
  const page = await carryOn(classroom, "NEW code=2894", "0123", "0124");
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
    const page = await carryOn(classroom, `NEW sudoku grid=${GRID}`, "PUT 139");
    const selected = (name) => page.getByRole("gridcell", { name, selected: true }).waitFor();
    await takeHint(page);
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
  const page = await carryOn(classroom, "NEW code=28945", ...Array(300).fill("01234"));
  await giveUp(page);
  await press(page, "Review");
  await waitForText(page, "299 mistakes.");
  const { height } = await page.locator("#review").boundingBox();
  assert(height < 2 * PHONE.viewport.height);
  assert(
    await page
      .locator(".move-table")
      .last()
      .evaluate((it) => it.scrollWidth <= it.clientWidth),
  );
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
  await waitForText(ada, "No mistakes.");

  await host.send("START hints=on");
  await press(ada, "Hint");
  await waitForText(ada, "Every first guess is as good");
  await waitForText(ada.getByRole("row", { name: "Ada" }), "1 hint");
  assert(await ada.locator("#review").isHidden());
});

browserTest("the review gives each guess its verdict", async (classroom) => {
  const page = await carryOn(classroom, "NEW code=2894", "0123", "4567", "3798", "2948");
  await guess(page, "2894");
  await press(page, "Review");
  await waitForText(page, "1 mistake and 1 weak guess.");
  assert.deepEqual(await verdicts(page), ["Best", "Mistake", "Good", "Weak", "Won"]);
  await assertAccessible(page);
});

browserTest("a game played by hints alone shows no fault", async (classroom) => {
  const terminal = await classroom.terminal();
  await terminal.send("NEW code=28945");
  const { resume } = await terminal.send("KEEP");
  let reply;
  do reply = await terminal.send((await terminal.send("HINT")).guess);
  while (reply.word !== "won");
  const page = await resumeOnPhone(classroom, resume);
  await press(page, "Review");
  await waitForText(page, "No mistakes.");
  assert.deepEqual(await verdicts(page), [...Array(reply.tries - 1).fill("Best"), "Won"]);
  assert.doesNotMatch(await page.locator("#review").textContent(), /ignore|Mistake|Weak/);
});

browserTest("a hint marks every wrong cell that it charges for", async (classroom) => {
  const page = await carryOn(classroom, `NEW sudoku grid=${GRID}`, "119", "129");
  await takeHint(page);
  await waitForText(page, "score -2");
  await waitForText(page, "2 cells wrong");
  const marked = page.getByRole("gridcell", { name: "wrong" });
  assert.equal(await marked.count(), 2);
  await page.reload();
  await waitForText(page, "score -2");
  assert.equal(await marked.count(), 2);
});

browserTest("a note on a filled cell is refused, and spares its notes", async (classroom) => {
  const page = await carryOn(classroom, `NEW sudoku grid=${GRID}`, "NOTE 11 17", "119");
  await topCell(page, 1, "9").click();
  await press(page, "Notes");
  await press(page, "3");
  await waitForText(page, "Erase it before making notes.");
  await topCell(page, 1, "9").waitFor();
  await press(page, "Undo");
  await topCell(page, 1, "empty, notes 1 7").waitFor();
});

browserTest("a review that a new round cuts short shows no error", async (classroom) => {
  const host = await classroom.host("code=2894 rounds=2");
  const { page, wire } = await wiredPhone(classroom);
  await page.getByLabel("Room code").fill(host.room);
  await press(page, "Join");
  await waitForText(page, "You’re in!");
  await host.send("START");
  await guess(page, "2894");
  const held = wire.hold("REVIEW");
  await press(page, "Review");
  const answer = await held;
  await waitForText(page, "The coach is going over your moves…");
  await host.send("START code=1357");
  await press(page, "1");
  const message = "A round has started, so the coach has stopped.";
  answer({ status: "err", word: "not-allowed", message });
  // The header waits for the standings, which come after the refusal.
  await waitForText(page, /Round 2/i);
  assert.equal(await page.locator("#toast").textContent(), "");
  assert(await page.locator("#review").isHidden());
  await guess(page, "375");
  await waitForClue(page, "1375", 2, 2);
});
