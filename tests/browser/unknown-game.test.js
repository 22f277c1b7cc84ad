/** A game that the server has and the pages do not. */

import assert from "node:assert/strict";
import { browserTest, endRound, resumeWithCode, waitForText } from "./support/classroom.js";
import { startRound } from "./support/start.js";

/** Opens a page to which the server's Bulls & Cows goes by another name. */
async function openWithUnknownGame(classroom, path) {
  const page = await classroom.open(path);
  await page.routeWebSocket("/ws", (socket) => {
    socket
      .connectToServer()
      .onMessage((line) => socket.send(line.replace('"game":"bulls"', '"game":"maze"')));
  });
  await page.reload();
  return page;
}

browserTest("a game with no page is never drawn as another game", async (classroom) => {
  const { room, resume } = await classroom.host("code=2894");
  const host = await openWithUnknownGame(classroom, "/host");
  const screen = await openWithUnknownGame(classroom, `/screen?room=${room}`);
  const ada = await openWithUnknownGame(classroom, "/");
  await resumeWithCode(ada, (await classroom.seat(room, "Ada")).resume);
  const bob = await classroom.seat(room, "Bob");
  await resumeWithCode(host, resume);
  await startRound(host, 1);
  await bob.send("WAIT");
  await bob.send("1234");
  await bob.send("2894");
  await waitForText(ada, "The game “maze” has no page");
  await waitForText(ada, "from a terminal");
  assert.equal(await ada.locator("#game :is(input, button, table)").count(), 0);
  for (const page of [host, screen]) {
    await waitForText(page, /^maze$/);
    await waitForText(page, "2 tries");
  }

  await endRound(host);
  await waitForText(screen.locator(".podium"), "Bob");
  assert.equal(await screen.locator(".answer, .bar-chart").count(), 0);
  await waitForText(ada, "Not solved this time");
});
