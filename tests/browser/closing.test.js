/** What a room leaves behind when its host closes it. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { dropWhile, proxiedSeat } from "./support/bad-network.js";
import { browserTest, guess, press, pressInDialog, waitForText } from "./support/classroom.js";
import { downloaded } from "./support/download.js";
import { assertFits } from "./support/projector.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

const CLOSED = "The room has closed.";

for (const isReplyLost of [false, true]) {
  const title = `Download and close scores the round first${isReplyLost ? ", with no reply" : ""}`;
  browserTest(title, async (classroom) => {
    const { host, wire, room } = await wiredHost(classroom, "code=2894");
    const ada = await classroom.seat(room, "Ada");
    await classroom.seat(room, "Bob");
    await startRound(host, 1);
    await ada.send("WAIT");
    await ada.send("2894");
    if (isReplyLost) wire.loseReply("CLOSE");
    await press(host, "Close room…");
    const csv = await downloaded(host, () => pressInDialog(host, "Download and close"));
    await waitForText(host, "Ada wins with 2 points.");
    assert.equal(csv, await downloaded(host, () => press(host, "Download rounds CSV")));
  });
}

/** Ada, on a phone, has solved the first round, and Bob is still playing it. */
async function openRound(classroom, rounds) {
  const host = await classroom.host(`code=2894 rounds=${rounds}`);
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const ada = await classroom.phone(host.room, "Ada");
  const bob = await classroom.seat(host.room, "Bob");
  await host.send("START");
  await guess(ada, "2894");
  await waitForText(screen, "1 of 2 solved");
  return { host, screen, ada, bob };
}

async function closeAndWaitFor(host, pages, text) {
  await host.send("CLOSE");
  for (const page of pages) {
    await waitForText(page, CLOSED);
    await waitForText(page, text);
  }
}

browserTest("closing in the last round leaves a podium and the final table", async (classroom) => {
  const { host, screen, ada, bob } = await openRound(classroom, 2);
  await host.send("END");
  for (const page of [ada, screen]) await waitForText(page, "Match so far");
  await host.send("START code=1357");
  await bob.send("1357");
  await closeAndWaitFor(host, [ada, screen], "Ada and Bob tie for first with 2 points.");
  await waitForText(ada, "You tied for 1st overall");
  await waitForText(screen.locator(".podium"), "Bob");
  await waitForText(screen.locator(".answer"), "1357");
  for (const page of [ada, screen]) {
    assert.doesNotMatch(await page.locator("main").innerText(), /Match so far/i);
  }
  await assertAccessible(ada, screen);
  await assertFits(screen);

  await press(ada, "Home");
  await waitForText(ada, "Join your class");
  await press(ada, `Results Ada in room ${host.room}`);
  await waitForText(ada, "You tied for 1st overall");
  await screen.getByRole("link", { name: "Show another room" }).click();
  await waitForText(screen, "Show room");
});

browserTest("closing the only round names its winner, through a restart", async (classroom) => {
  const { host, screen, ada } = await openRound(classroom, 1);
  await closeAndWaitFor(host, [ada, screen], "Ada wins with 2 points.");
  await classroom.crash();
  for (const page of [ada, screen]) await waitForText(page, "Reconnecting");
  await classroom.server.start();
  for (const page of [ada, screen]) {
    await page.getByText("Reconnecting").waitFor({ state: "hidden" });
    await waitForText(page, "Ada wins with 2 points.");
  }
});

browserTest("closing in an early round claims no winner of the match", async (classroom) => {
  const { host, screen, ada } = await openRound(classroom, 3);
  await closeAndWaitFor(host, [ada, screen], "The match ended early");
  await waitForText(ada, "Ada leads with 2 points.");
  await waitForText(screen, "Round 1 winners");
});

browserTest("a phone that was offline when the room closed sees its result", async (classroom) => {
  const ada = await proxiedSeat(classroom, "code=2894");
  await classroom.seat(ada.host.room, "Bob");
  await ada.host.send("START");
  await guess(ada.page, "2894");
  await waitForText(ada.page, "You solved it!");
  await dropWhile(ada, () => ada.host.send("CLOSE"));
  await waitForText(ada.page, "You came 1st");
  await ada.page.reload();
  for (const text of ["You came 1st", CLOSED]) await waitForText(ada.page, text);
});

browserTest("closing after a match keeps its table and its podium", async (classroom) => {
  const { host, screen, ada } = await openRound(classroom, 2);
  for (const command of ["END", "START", "END"]) await host.send(command);
  for (const page of [ada, screen]) await waitForText(page, "Ada wins with 2 points.");
  await closeAndWaitFor(host, [ada, screen], "Ada wins with 2 points.");
  await waitForText(ada.getByRole("table", { name: "Match totals" }), "Ada");
  await waitForText(screen.locator(".podium"), "Ada");
  await assertFits(screen);
});

browserTest("closing a room that never started sends everybody back", async (classroom) => {
  const host = await classroom.host("");
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const ada = await classroom.phone(host.room, "Ada");
  await waitForText(screen, "Ada");
  await closeAndWaitFor(host, [ada, screen], "Room code");
});
