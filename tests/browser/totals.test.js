/** The table of a match, which the phone, the host's page and the projector must all agree on. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  guess,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { assertFits } from "./support/projector.js";
import { startRound } from "./support/start.js";

const CODE = "2894";

/** A room in which the first of the names is on a phone, and the others are on terminals. */
async function openMatch(classroom, rounds, [onPhone, ...others]) {
  const terminal = await classroom.host(`rounds=${rounds}`);
  const { room } = terminal;
  const screen = await classroom.open(`/screen?room=${room}`);
  const phone = await classroom.phone(room, onPhone);
  const seats = {};
  for (const name of others) seats[name] = await classroom.seat(room, name);

  /** Plays a round that these players solve, in this order. */
  async function play(...solvers) {
    await terminal.send(`START code=${CODE}`);
    for (const name of solvers) {
      if (name !== onPhone) await seats[name].send(CODE);
      else {
        await waitForText(phone, "20 tries left");
        await guess(phone, CODE);
        await waitForText(phone, /You (solved|came|finished|tied)/);
      }
    }
    if ((await terminal.send("STANDINGS 1")).state === "running") await terminal.send("END");
  }

  /** Moves the host from the terminal to the host's page. */
  async function openHost() {
    const host = await classroom.open("/host");
    await resumeWithCode(host, terminal.resume);
    return host;
  }

  return { room, screen, phone, seats, play, openHost };
}

/** Waits until these are the texts of all that a locator finds, in order. */
async function waitForAll(locator, texts) {
  for (const [index, text] of texts.entries()) {
    await locator
      .nth(index)
      .and(locator.filter({ hasText: exactly(text) }))
      .waitFor();
  }
  await locator.nth(texts.length).waitFor({ state: "detached" });
}

/** Matches a text whatever its spaces, as cells have none between them. */
const exactly = (text) => new RegExp(`^${text.replace(/[()]/g, "\\$&").replaceAll(" ", "\\s*")}$`);

/** Each row is a place, a name, the rounds solved and the points. */
const waitForTable = (page, rows) =>
  waitForAll(page.getByRole("table", { name: "Match totals" }).locator("tbody tr"), rows);

const waitForPodium = (screen, steps) => waitForAll(screen.locator(".podium li"), steps);

const listRow = (host, name) => host.locator("#players").getByRole("row", { name });

const numbered = (count) => Array.from({ length: count }, (_, n) => `Wilhelmina Moore ${n + 10}`);

browserTest("the match's winner is named and first, among 25 players", async (classroom) => {
  const names = ["Bob", ...numbered(23), "Ada"];
  const { screen, phone, play, openHost } = await openMatch(classroom, 3, names);
  const asked = new Set();
  phone.on("websocket", (ws) => ws.on("framesent", ({ payload }) => asked.add(payload)));
  await play("Ada");
  await waitForText(phone, "You are tied for 2nd overall, with 0 points.");
  await phone.reload();
  await waitForText(phone, "You are tied for 2nd overall, with 0 points.");
  await waitForTable(phone, ["1st Ada 1 25", "Tied 2nd Bob (you) 0 0"]);
  assert.deepEqual(
    [...asked].filter((line) => line.startsWith("TOTALS")),
    ["TOTALS 1"],
  );
  await play("Ada");
  await waitForText(phone, "Ada leads with 50 points.");
  await waitForText(screen.locator(".leaders"), "50 points");
  await play("Bob");

  const host = await openHost();
  await phone.reload();
  for (const page of [phone, host, screen]) await waitForText(page, "Ada wins with 50 points.");
  await waitForText(phone, "You finished 2nd overall");
  await waitForTable(phone, ["1st Ada 2 50", "2nd Bob (you) 1 25"]);
  await waitForText(phone, /Last round: 1st · 1 try · 0:\d\d · \+25 points/);
  await waitForText(screen, /Last round: Bob, 1 try · 0:\d\d · \+25/);
  await waitForTable(host, ["1st Ada 2 50", "2nd Bob 1 25"]);
  await waitForPodium(screen, ["Ada 1 50 points", "Bob 2 25 points"]);
});

browserTest("a tie for first is called a tie", async (classroom) => {
  const { screen, phone, play, openHost } = await openMatch(classroom, 2, ["Ada", "Bob", "Cy"]);
  await play("Ada", "Bob", "Cy");
  await waitForText(phone, "You are 1st overall, with 3 points.");
  await play("Bob", "Ada");
  const host = await openHost();
  for (const page of [phone, host, screen]) {
    await waitForText(page, "Ada and Bob tie for first with 5 points.");
  }
  await waitForText(phone, "You tied for 1st overall");
  await waitForTable(phone, ["Tied 1st Ada (you) 2 5", "Tied 1st Bob 2 5", "3rd Cy 1 1"]);
  await waitForText(listRow(host, "Bob"), "Tied 1st");
  await waitForPodium(screen, ["Ada Bob 1 Tied · 5 points", "Cy 3 1 point"]);
  await assertAccessible(phone, host, screen);
});

browserTest("a tie for third stays whole on the podium", async (classroom) => {
  const tied = numbered(3);
  const { screen, play } = await openMatch(classroom, 2, ["Idle", "Ada", "Bob", ...tied]);
  await play("Ada", "Bob", ...tied);
  await play("Ada", "Bob", ...tied.toReversed());
  const third = `${tied.join(" ")} 3 Tied · 6 points`;
  await waitForPodium(screen, ["Ada 1 12 points", "Bob 2 10 points", third]);
  await assertFits(screen);
});

browserTest("a tie of 24 fits the projector, and every name is shown", async (classroom) => {
  const tied = numbered(24);
  const { screen, phone, play } = await openMatch(classroom, 2, ["Idle", ...tied]);
  await screen.clock.install();
  await screen.reload();
  await play(...tied);
  await play(...tied.toReversed());
  for (const page of [phone, screen]) await waitForText(page, "24 players tie for first");
  await waitForText(phone, "You finished 25th overall");
  await assertFits(screen);
  const seen = new Set();
  for (let turn = 0; turn < 4; turn++) {
    for (const name of await screen.locator(".winners bdi").allTextContents()) seen.add(name);
    await screen.clock.runFor(3500);
    await waitForText(screen, "of 24");
  }
  assert.deepEqual([...seen].sort(), tied);
});

browserTest("if nobody scores, nobody is first", async (classroom) => {
  const { screen, phone, play, openHost } = await openMatch(classroom, 2, ["Ada", "Bob"]);
  await play();
  await waitForText(phone, "Nobody has scored yet.");
  assert.doesNotMatch(await phone.locator("main").innerText(), /1st/);
  await play();
  const host = await openHost();
  await listRow(host, "Bob").waitFor();
  for (const page of [phone, host, screen]) {
    await waitForText(page, "Nobody scored, so nobody wins.");
    assert.doesNotMatch(await page.locator("main").innerText(), /1st/);
  }
  await waitForPodium(screen, []);
});

browserTest("a winner who left keeps their place until they are removed", async (classroom) => {
  const match = await openMatch(classroom, 2, ["Bob", "Ada", "Cy"]);
  const { screen, phone, seats, play } = match;
  await play("Ada", "Bob", "Cy");
  await seats.Ada.send("LEAVE");
  await waitForText(screen.locator(".podium li").first(), "Left");
  await waitForText(screen, "3 of 3 solved");
  await play();
  const host = await match.openHost();
  await waitForTable(phone, ["1st Ada Left 1 3", "2nd Bob (you) 1 2", "3rd Cy 1 1"]);
  await waitForPodium(screen, ["Ada Left 1 3 points", "Bob 2 2 points", "Cy 3 1 point"]);
  for (const text of ["Left", "1st"]) await waitForText(listRow(host, "Ada"), text);

  await press(host, "Manage Ada, who left");
  await pressInDialog(host, "Remove");
  for (const page of [phone, host, screen]) await waitForText(page, "Bob wins with");
  const [bob, cy] = (await seats.Cy.send("TOTALS")).rows.map((row) => row.points);
  await waitForTable(phone, [`1st Bob (you) 1 ${bob}`, `2nd Cy 1 ${cy}`]);
  await waitForTable(host, [`1st Bob 1 ${bob}`, `2nd Cy 1 ${cy}`]);
  await waitForPodium(screen, [`Bob 1 ${bob} points`, `Cy 2 ${cy} points?`]);
  await listRow(host, "Ada").waitFor({ state: "detached" });
});

browserTest("the others move up when a round's winner is removed", async (classroom) => {
  const { screen, phone, play, openHost } = await openMatch(classroom, 2, ["Bob", "Ada", "Cy"]);
  await play("Ada", "Bob", "Cy");
  await waitForText(phone, "You came 2nd");
  const host = await openHost();
  await press(host, "Manage Ada");
  await pressInDialog(host, "Remove");
  await waitForText(host, "They lose their seat");
  await pressInDialog(host, "Remove");
  await waitForText(phone, "You came 1st");
  await waitForText(listRow(host, "Bob"), "Solved 1st");
  await waitForPodium(screen, ["Bob 1 1 try .*", "Cy 2 1 try .*"]);
});

browserTest("a player who joins again under one name is not their old seat", async (classroom) => {
  const { room, phone, play, openHost } = await openMatch(classroom, 2, ["Ada", "Bob"]);
  await play("Ada");
  await press(phone, "Leave");
  await pressInDialog(phone, "Leave");
  await waitForText(phone, "Join your class");
  const again = await classroom.phone(room, "Ada");
  await waitForTable(again, ["1st Ada Left 1 2", "Tied 2nd Ada (you) 0 0"]);
  await waitForAll(again.locator("#leaders .own-row"), ["– Ada (you) 0"]);

  // Removing by name would take the wrong seat.
  const host = await openHost();
  await press(host, "Manage Ada, who left");
  await waitForText(host, "Another player has taken this name since.");
  assert.equal(await listRow(host, "Ada").count(), 2);
});

browserTest("a rematch counts from round 1", async (classroom) => {
  const { screen, phone, seats, play, openHost } = await openMatch(classroom, 2, ["Ada", "Bob"]);
  await play("Bob");
  await play("Bob");
  await play("Ada");
  const host = await openHost();
  for (const page of [phone, host, screen]) await waitForText(page, "After round 1 of 2");
  await waitForText(screen, "Round 1 winners");
  await waitForTable(host, ["1st Ada 1 2"]);
  await startRound(host, 2);
  await seats.Bob.send("WAIT");
  for (const page of [phone, host, screen]) await waitForText(page, /(^|· )Round 2 of 2/);
});

browserTest("a player who left by mistake is given their seat back", async (classroom) => {
  const { phone, seats, play, openHost } = await openMatch(classroom, 2, ["Bob", "Ada"]);
  await play("Ada", "Bob");
  await seats.Ada.send("LEAVE");
  const host = await openHost();
  await press(host, "Manage Ada, who left");
  await pressInDialog(host, "Give the seat back");
  await waitForText(host, "New code for");
  await waitForTable(phone, ["1st Ada 1 2", "2nd Bob (you) 1 1"]);
});
