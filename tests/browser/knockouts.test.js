/** A knockout, as its players and its host see it. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  endRound,
  guess,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { assertFits, SMALL_PHONE, smallPhone } from "./support/small-phone.js";
import { giveUp } from "./support/solo.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

const RACE_WORDING = /You came|wins with|leads with|won the|Rank|Solved \d/;

async function assertNoRaceWording(page) {
  assert.doesNotMatch(await page.locator("main").innerText(), RACE_WORDING);
}

async function seatAll(classroom, room, names) {
  const seats = {};
  for (const name of names) seats[name] = await classroom.seat(room, name);
  return seats;
}

/** Ada chooses a code on her phone, and so does every terminal. */
async function chooseAll(ada, seats) {
  for (const seat of Object.values(seats)) await seat.send("SECRET 2894");
  await waitForText(ada, "Choose a code for");
  await ada.keyboard.type("2894\n");
  await waitForText(ada, "20 tries left");
}

const opponentOf = async (terminal, name) =>
  (await terminal.send("STANDINGS")).rows.find((row) => row.name === name).opponent;

browserTest("a phone wins a knockout through a restart", async (classroom) => {
  const teacher = await classroom.host("format=knockout codes=players");
  const ada = await smallPhone(classroom, teacher.room, "Ada");
  await waitForText(ada, `${teacher.room} · Knockout`);
  const seats = await seatAll(classroom, teacher.room, ["Bob", "Cy", "Dee"]);
  await teacher.send("START");
  await chooseAll(ada, seats);
  const first = await opponentOf(teacher, "Ada");
  await waitForText(ada.locator("#sides"), "Semi-final");
  await waitForText(ada.locator("#sides"), `v ${first}`);
  await assertFits(ada, "#sides", ".keypad");
  await guess(ada, "2894");
  await waitForText(ada, `Your pair is decided once ${first} has finished.`);
  for (const code of ["1234", "2894"]) await seats[first].send(code);
  await waitForText(ada, `You beat ${first}`);
  await waitForText(ada, "1 try against 2.");
  await assertFits(ada, "#status");

  await classroom.crash();
  await classroom.server.start();
  for (const [name, { resume }] of Object.entries(seats)) {
    seats[name] = await classroom.terminal();
    await seats[name].send(`RESUME ${resume}`);
  }
  const host = await classroom.open("/host", SMALL_PHONE);
  await resumeWithCode(host, teacher.resume);
  await waitForText(host.locator("#pairs"), `Ada beat ${first} (1 try against 2)`);
  await assertFits(host);
  await assertAccessible(host);
  await assertNoRaceWording(host);
  await press(host, "Continue");
  await endRound(host);
  await waitForText(host, "2 players are still unbeaten.");
  await ada.reload();
  await waitForText(ada, "1 try against 2.");
  await waitForText(ada, "You are still in the running for the title.");
  await assertNoRaceWording(ada);

  await startRound(host, 2);
  await waitForText(ada.locator("#sides"), "Final");
  await chooseAll(ada, seats);
  await guess(ada, "2894");
  for (const seat of Object.values(seats)) await seat.send("GIVEUP");
  await waitForText(ada, "You are the champion!");
  await waitForText(ada, "You solved it in 1 try, and they did not.");
  await waitForText(host, "Ada is the champion.");
  for (const page of [ada, host]) {
    await page.getByRole("table", { name: "Knockout places" }).waitFor();
    await assertNoRaceWording(page);
    await assertFits(page);
  }
  await assertAccessible(ada);
});

browserTest("a player who is out plays on, and ends with a place", async (classroom) => {
  const host = await classroom.host("format=knockout codes=players");
  const ada = await smallPhone(classroom, host.room, "Ada");
  const seats = await seatAll(classroom, host.room, ["Bob", "Cy", "Dee"]);
  await host.send("START");
  await chooseAll(ada, seats);
  const first = await opponentOf(host, "Ada");
  await guess(ada, "0135");
  await seats[first].send("2849");
  await host.send("END");
  await waitForText(ada, `${first} beat you`);
  await waitForText(ada, "Neither solved it, 6 codes left against 360.");
  await waitForText(ada, "You are out of the running for the title");

  await host.send("START");
  await chooseAll(ada, seats);
  await waitForText(ada.locator("#sides"), "For third place");
  await seats[await opponentOf(host, "Ada")].send("LEAVE");
  await waitForText(ada.locator("#sides"), "You win by a walkover");
  await assertFits(ada, "#sides", ".keypad");
  await giveUp(ada);
  await waitForText(ada, "They left, so it is a walkover.");
  await seats[first].send("1234");
  await host.send("END");
  await waitForText(ada, "You finished 3rd overall");
  await waitForText(ada, `${(await host.send("STANDINGS")).winner} is the champion.`);
  await assertNoRaceWording(ada);
  await assertFits(ada);
  await host.send("CLOSE");
  await waitForText(ada, "The room has closed.");
  await waitForText(ada, "You finished 3rd overall");
});

browserTest("a latecomer is told what is next, and cannot be let in", async (classroom) => {
  const { host, room } = await wiredHost(classroom, "format=knockout", SMALL_PHONE);
  await classroom.seat(room, "Ada");
  await startRound(host, 1);
  await waitForText(host, "A knockout takes two players.");
  const { Bob } = await seatAll(classroom, room, ["Bob", "Cy", "Dee", "Eve", "Fay", "Gus"]);
  await startRound(host, 1);
  await waitForText(host.locator("#pairs"), "has a bye");
  await Bob.send("1234");
  await waitForText(host.locator("#pairs"), "7 players are still unbeaten.");
  await waitForText(host.locator("#players"), /^Bye$/);
  await assertFits(host);
  const late = await smallPhone(classroom, room, "Late");
  await waitForText(late, "You will play from the next round.");
  await press(host, "Manage Late");
  assert.doesNotMatch(await host.getByRole("dialog").textContent(), /Let into/);
  await pressInDialog(host, "Cancel");
  await endRound(host);
  await waitForText(late, "4 players are still unbeaten.");
  await waitForText(late, "The host will start round 2");
});

browserTest(
  "a player with a bye gets a practice game, which outlasts a reload",
  async (classroom) => {
    const host = await classroom.host("sudoku hints=on");
    const ada = await smallPhone(classroom, host.room, "Ada");
    const { Bob } = await seatAll(classroom, host.room, ["Bob", "Cy"]);
    // Winning a race makes her the top seed.
    await host.send("START code=2894");
    await waitForText(ada, "20 tries left");
    await guess(ada, "2894");
    await waitForText(ada, "You solved it!");
    await host.send("END");
    await host.send("START sudoku format=knockout");
    await waitForText(ada.locator("#sides"), "You have a bye · Practice");
    await ada.reload();
    await waitForText(ada.locator("#sides"), "You have a bye · Practice");
    await assertFits(ada, "#sides", ".board", ".keypad");
    await Bob.send("HINT");
    await host.send("END");
    await waitForText(ada, "You got a bye");

    await host.send("START");
    await waitForText(ada.locator("#sides"), /^\d+ filled$/);
    const { row, column, digit } = await Bob.send("HINT");
    await Bob.send(`PUT ${row}${column}${digit}`);
    await host.send("END");
    await waitForText(ada, "You made no move.");
  },
);
