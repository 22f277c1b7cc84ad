/** Teams, on the player's page and the host's. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, guess, press, pressInDialog, waitForText } from "./support/classroom.js";
import { assertFits, SMALL_PHONE, smallPhone } from "./support/small-phone.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

const teamRow = (page, team) =>
  page.getByRole("table", { name: "Teams" }).getByRole("row", { name: team });

browserTest("a player is moved once, and sees their team win", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "teams=2 code=2894", SMALL_PHONE);
  const ada = await smallPhone(classroom, room, "Ada");
  const [bob, cy] = [await classroom.seat(room, "Bob"), await classroom.seat(room, "Cy")];
  await waitForText(ada, "Your team: Foxes");
  await waitForText(host.locator("#players tr", { hasText: "Bob" }), "Whales");
  await press(host, "Manage Ada");
  await pressInDialog(host, "Move to a team…");
  wire.loseReply("TEAM");
  await pressInDialog(host, "Whales");
  await waitForText(ada, "You are with the Whales.");
  await waitForText(host.locator("#players tr", { hasText: "Ada" }), "Whales");
  await waitForText(teamRow(host, "Whales"), /^2$/);

  await startRound(host, 1);
  await waitForText(ada, "20 tries left");
  await waitForText(ada, "Your team: Whales");
  await assertFits(ada, "#sides", ".keypad");
  await guess(ada, "2894");
  await waitForText(ada, "You solved it!");
  await bob.send("2894");
  await cy.send("GIVEUP");
  await ada.reload();
  for (const page of [ada, host]) {
    await waitForText(page, "The Whales win!");
    await waitForText(teamRow(page, "Whales"), /^2\.5$/);
    await assertFits(page);
  }
  await waitForText(teamRow(ada, "Whales"), "(yours)");
  assert.equal(wire.count("TEAM"), 1);

  await press(ada, "Home");
  await press(ada, "Play solo: Sudoku");
  await ada.getByRole("grid").waitFor();
  assert.equal(await ada.locator(".team-badge:visible").count(), 0);
});

browserTest("all twelve teams can be read, in light and dark", async (classroom) => {
  const { host, room } = await wiredHost(classroom, "teams=12", SMALL_PHONE);
  for (let seat = 1; seat <= 12; seat++) await classroom.seat(room, `Player${seat}`);
  await waitForText(host.locator("#players"), "Peacocks");
  const colours = await host
    .locator("#players .team-badge")
    .evaluateAll((badges) => badges.map((badge) => getComputedStyle(badge).backgroundColor));
  assert.equal(new Set(colours).size, 12);
  await assertAccessible(host);
  await press(host, "Manage Player1");
  await pressInDialog(host, "Move to a team…");
  await pressInDialog(host, "Peacocks");
  await waitForText(teamRow(host, "Peacocks"), /^2$/);
});

browserTest(
  "the table says when a team has more players than results that count",
  async (classroom) => {
    const { host, room } = await wiredHost(classroom, "teams=2 late=play", SMALL_PHONE);
    for (const name of ["Ada", "Bob"]) await classroom.seat(room, name);
    await startRound(host, 1);
    await waitForText(host, "End round");
    await classroom.seat(room, "Cy");
    await waitForText(teamRow(host, "Foxes"), "2 (the best result counts)");
    await assertFits(host);
  },
);
