/** A teacher's slips on the host's page, and how each is taken back. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  endRound,
  guess,
  press,
  pressInDialog,
  waitForText,
} from "./support/classroom.js";
import { assertFits, SMALL_PHONE } from "./support/small-phone.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

async function takeBack(host, round) {
  await press(host, `Take back round ${round}…`);
  await pressInDialog(host, "Take back");
}

browserTest("a start is cancelled, and a round that ended is taken back", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "code=2894", SMALL_PHONE);
  const ada = await classroom.phone(room, "Ada");
  const bob = await classroom.seat(room, "Bob");
  const wall = await classroom.open(`/screen?room=${room}`);
  await press(host, "Start round 1");
  await press(host, "Cancel the start");
  await host.locator("#cancel").waitFor({ state: "hidden" });
  await wall.locator("#countdown").waitFor({ state: "hidden" });
  assert.equal((await bob.send("STANDINGS")).round, 0);

  await startRound(host, 1);
  await waitForText(ada, "20 tries left");
  await bob.send("2894");
  await endRound(host);
  await waitForText(wall, "Bob wins");
  wire.loseReply("VOID");
  await takeBack(host, 1);
  await waitForText(host, "The secret that you chose is used up");
  for (const page of [host, ada, wall]) await waitForText(page, "round was taken back");
  await waitForText(wall, "Room code");
  await assertFits(host);
  await assertAccessible(host);

  await startRound(host, 1);
  await waitForText(ada, "20 tries left");
  await waitForText(wall, "0 of 2 solved");
  await takeBack(host, 1);
  await waitForText(ada, "round was taken back");
  assert(await ada.locator(".keypad:visible").isHidden());
});

browserTest("a removed player is brought back, with their points", async (classroom) => {
  const { host, room } = await wiredHost(classroom, "code=2894 rounds=2");
  const ada = await classroom.phone(room, "Ada");
  await startRound(host, 1);
  await waitForText(ada, "20 tries left");
  await guess(ada, "2894");
  await waitForText(host, "Ada leads with 1 point.");
  await press(host, "Manage Ada");
  await pressInDialog(host, "Remove");
  await waitForText(host, "unless you bring them back");
  await pressInDialog(host, "Remove");
  await waitForText(ada, "The host removed you");

  await press(host, "Bring back a removed player…");
  await pressInDialog(host, "Bring back");
  await waitForText(host, "Ada leads with 1 point.");
  await ada.getByRole("button", { name: /Ada/ }).first().click();
  await waitForText(ada, "with 1 point");
});

browserTest("Enter destroys nothing, and Start is never where Pause was", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "rounds=2");
  const ada = await classroom.seat(room, "Ada");
  await startRound(host, 1);
  for (const label of ["End round", "Take back round 1…", "Clear absent…", "Close room…"]) {
    await press(host, label);
    await host.getByRole("dialog").waitFor();
    await host.keyboard.press("Enter");
    await host.getByRole("dialog").waitFor({ state: "detached" });
  }
  const pause = await host.locator("#pause").boundingBox();
  await host.locator("#pause").focus();
  await ada.send("GIVEUP");
  await waitForText(host, "Start round 2");
  const start = await host.locator("#start").boundingBox();
  assert(start.x + start.width <= pause.x);
  await host.keyboard.press("Enter");
  await press(host, "Lock room");
  await waitForText(host, "Unlock room");
  const counts = ["END", "VOID", "CLEAR", "CLOSE", "START"].map((command) => wire.count(command));
  assert.deepEqual(counts, [0, 0, 0, 0, 1]);
});

browserTest("Change game holds a match that runs by itself", async (classroom) => {
  const { host, room } = await wiredHost(classroom, "rounds=2 auto=30");
  const ada = await classroom.seat(room, "Ada");
  await startRound(host, 1);
  await ada.send("WAIT");
  await ada.send("GIVEUP");
  await press(host, "Change game…");
  await host.getByRole("dialog").locator('select[name="digits"]').selectOption("3");
  const { starts_in, reason } = await ada.send("STANDINGS");
  assert.deepEqual([starts_in, reason], [undefined, "host"]);
  await pressInDialog(host, "Save");
  await waitForText(host, /Next round in \d+ seconds/);
  await waitForText(host, /Next: .*3 digits/);
});

browserTest("teams that are set after a match are shown before the next", async (classroom) => {
  const host = await classroom.host("");
  const ada = await classroom.phone(host.room, "Ada");
  await classroom.seat(host.room, "Bob");
  const wall = await classroom.open(`/screen?room=${host.room}`);
  for (const line of ["START", "END", "SETTINGS teams=2"]) await host.send(line);
  await waitForText(ada, "Your next team: Foxes");
  await waitForText(wall.locator('#team-lobby > [data-team="Whales"]'), "Bob");
  await host.send("START");
  await waitForText(ada, "You play for the Foxes.");
  await waitForText(wall, "0 of 2 solved");
});
