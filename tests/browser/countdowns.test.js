/** Rounds that start after a countdown, or by themselves. */

import assert from "node:assert/strict";
import { browserTest, press, waitForText } from "./support/classroom.js";
import { assertFits, SMALL_PHONE, smallPhone } from "./support/small-phone.js";
import { wiredHost } from "./support/wired-host.js";

browserTest(
  "Start gives the class three seconds, however often it is pressed",
  async (classroom) => {
    const { host, wire, room } = await wiredHost(classroom, "rounds=2");
    const ada = await classroom.phone(room, "Ada");
    await press(host, "Start round 1");
    for (const page of [host, ada]) await waitForText(page, /^Starting in [123] seconds?$/);
    await host.locator("#start").dispatchEvent("click");
    await waitForText(ada, "20 tries left");
    await waitForText(host, "Round 1 of 2");
    assert.equal(wire.count("COUNTDOWN"), 1);
    assert.equal(await host.locator("#toast").textContent(), "");
    assert(await host.locator("#countdown").isHidden());
  },
);

browserTest("a duel starts with no countdown, and needs two", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "codes=players");
  const ada = await classroom.seat(room, "Ada");
  await press(host, "Start round 1");
  await waitForText(host, "Choosing each other’s codes takes two players.");
  await classroom.seat(room, "Bob");
  await press(host, "Start round 1");
  await waitForText(host, "2 players have yet to choose a code.");
  await ada.send("SECRET 1234");
  await waitForText(host, "1 player has yet to choose a code.");
  assert.equal(wire.count("COUNTDOWN"), 0);
});

browserTest("a match runs by itself, and Pause or a restart holds it", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "rounds=3 auto=60", SMALL_PHONE);
  const ada = await smallPhone(classroom, room, "Ada");
  await press(host, "Start round 1");
  await waitForText(ada, "20 tries left");
  await press(ada, "Give up");
  await press(ada.getByRole("dialog"), "Give up");
  for (const page of [ada, host]) await waitForText(page, /^Next round in (5\d|60) seconds$/);
  await assertFits(ada, "#countdown");
  await assertFits(host);

  wire.loseReply("PAUSE");
  await press(host, "Pause");
  await waitForText(host, "The match is on hold.");
  await ada.reload();
  await waitForText(ada, "The match is on hold. Play goes on when the host is ready.");
  for (const page of [ada, host]) assert(await page.locator("#countdown").isHidden());
  await press(host, "Continue");
  await waitForText(ada, /^Next round in (5\d|60) seconds$/);
  assert.deepEqual([wire.count("PAUSE"), wire.count("CONTINUE")], [1, 1]);

  await classroom.crash();
  await classroom.server.start();
  for (const page of [ada, host]) await waitForText(page, "so the match is on hold");
  await press(host, "Start round 2");
  await waitForText(ada, "20 tries left");
  await waitForText(host, "Round 2 of 3");
});

browserTest(
  "nobody waits for a host who has left a match that runs by itself",
  async (classroom) => {
    const host = await classroom.host("rounds=2 auto=3");
    const ada = await classroom.phone(host.room, "Ada");
    for (const command of ["START", "END", "LEAVE"]) await host.send(command);
    await waitForText(ada, /^Next round in [12] seconds?$/);
    assert(await ada.getByText("Wait for them to come back").isHidden());
    await waitForText(ada, "Round 2 of 2");
    await waitForText(ada, "20 tries left");
  },
);
