/** The pages say what happened in their own words, and offer the next step. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { refusalText } from "../../web/net/refusals.js";
import {
  browserTest,
  createRoom,
  join,
  PHONE,
  press,
  pressInDialog,
  waitForText,
} from "./support/classroom.js";
import { giveUp, keptGame, resumeOnPhone } from "./support/solo.js";

const TERMINAL_WORDING = /\b(JOIN|RESUME|START|HELP|NEW|LEAVE|PLAYERS)\b/;

async function waitForRefusal(page, text) {
  await waitForText(page.locator("#toast"), text);
  assert.doesNotMatch(await page.locator("#toast").textContent(), TERMINAL_WORDING);
}

browserTest("a refusal to join says why, stays, and offers a free name", async (classroom) => {
  const teacher = await classroom.open("/host");
  const room = await createRoom(teacher);
  await press(teacher, "Start round 1");
  await waitForRefusal(teacher, "Wait for a player to join, or add a bot.");
  await classroom.seat(room, "Ben");
  const page = await classroom.open("/?room=KM4PX7RT3", PHONE);
  await page.clock.install();
  await join(page, "Ben");
  await waitForRefusal(page, "No open room has that code.");
  await page.clock.fastForward(60_000);
  assert(await page.getByText("No open room").isVisible());
  await page.getByLabel("Room code").fill(room);
  await join(page, "B".repeat(30));
  await waitForRefusal(page, "at most 20 characters");
  await join(page, "Ben");
  await waitForRefusal(page, "Somebody in this room has that name.");
  await press(page, "Join as Ben2");
  await waitForText(page, "Ben2 (you)");
  await waitForText(page, "gets 1 bull (the 2) and 2 cows");
});

test("no error of the protocol reaches a page in a terminal's words", async () => {
  const protocol = await readFile(new URL("../../protocol.md", import.meta.url), "utf8");
  const table = protocol.split("## Errors")[1].split("##")[0];
  const words = [...table.matchAll(/^\| (`[^|]+)/gm)].flatMap(([, cell]) => cell.match(/[a-z-]+/g));
  assert(words.includes("store-failed"));
  const texts = words.map((word) => refusalText({ word, message: "No. Type HELP." }, "PING"));
  for (const text of texts) assert.doesNotMatch(text, TERMINAL_WORDING);
});

browserTest("a host's leaving is shown for as long as it lasts", async (classroom) => {
  const host = await classroom.host("rounds=2");
  const ada = await classroom.phone(host.room, "Ada");
  await host.send("START");
  await host.send("LEAVE");
  await waitForText(ada, "The host has left. You can still finish this round.");
  await giveUp(ada);
  await ada.reload();
  await waitForText(ada, "Wait for them to come back. Your seat is kept.");
  await host.send(`RESUME ${host.resume}`);
  await waitForText(ada, "The host will start round 2");
});

browserTest("a hint lights up the cells that it names", async (classroom) => {
  const terminal = await classroom.terminal();
  await terminal.send("NEW sudoku level=expert seed=1");
  const { resume } = await terminal.send("KEEP");
  let hint = await terminal.send("HINT");
  while (!/r\dc\d/.test(hint.lines)) {
    await terminal.send(`PUT ${hint.row}${hint.column}${hint.digit}`);
    hint = await terminal.send("HINT");
  }
  const page = await resumeOnPhone(classroom, resume);
  await waitForText(page, /^r\dc\d is row \d, column \d\.$/);
  const lit = await page
    .locator(".cited")
    .evaluateAll((cells) =>
      cells.map((cell) => cell.ariaLabel.replace(/^Row (\d), column (\d).*/, "r$1c$2")),
    );
  assert.deepEqual(lit, [...new Set(hint.lines.join().match(/r\dc\d/g))].sort());
  assert.doesNotMatch(await page.locator(".coach-note").textContent(), /box \d/);
});

browserTest("keys work wherever the focus is, but not behind a dialog", async (classroom) => {
  const page = await resumeOnPhone(classroom, await keptGame(classroom, "NEW code=2894"));
  await press(page, "Give up");
  await page.keyboard.type("1");
  await pressInDialog(page, "Cancel");
  await page.getByRole("button", { name: "Leave" }).focus();
  await page.keyboard.type("h2894\n");
  for (const text of ["In 1 try.", "You used 1 hint."]) await waitForText(page, text);

  await press(page, "Leave");
  await press(page, "Play solo: Sudoku");
  await page.getByRole("button", { name: "Give up" }).focus();
  await page.keyboard.type("5c");
  await waitForText(page, /Right so far|1 cell wrong/);
  await page.getByRole("gridcell", { name: ": 5", selected: true }).waitFor();
});
