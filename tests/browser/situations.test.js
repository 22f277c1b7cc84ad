/** What a player, the host and the wall are told is happening, and of how a round came out. */

import assert from "node:assert/strict";
import {
  browserTest,
  createRoom,
  guess,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { assertFits, projectedRoom } from "./support/projector.js";
import { giveUp } from "./support/solo.js";
import { startRound } from "./support/start.js";

browserTest("each ending has its own words, and the next round is named", async (classroom) => {
  const terminal = await classroom.host("code=2894 tries=1 rounds=2 rank=time seconds=8");
  const wall = await classroom.open(`/screen?room=${terminal.room}`);
  const phones = [];
  for (const name of ["Ada", "Bob", "Cy", "Di"])
    phones.push(await classroom.phone(terminal.room, name));
  const [ada, bob, cy, di] = phones;
  await terminal.send("START");
  await Promise.all([guess(ada, "2894"), guess(bob, "1234"), giveUp(cy)]);
  await waitForText(di, "The fastest to solve it wins.");
  assert.doesNotMatch(await di.locator("main").textContent(), /few/);
  for (const page of phones) await waitForText(page, "Time is up. The host will start round 2");
  await terminal.send("SETTINGS sudoku level=hard");
  for (const page of [di, wall]) await waitForText(page, "round 2: Sudoku, hard.");
  await waitForText(ada, /^1 try · 0:0\d\.\d · \+4 points$/);
  await waitForText(wall.locator(".podium"), /1 try · 0:0\d\.\d\+4 points/);
  await waitForText(bob, "You ran out of tries");
  await waitForText(cy, "You gave up");
  await waitForText(di, "You ran out of time");
  const host = await classroom.open("/host");
  await resumeWithCode(host, terminal.resume);
  for (const text of ["Start round 2 when the class", "Out of tries", "Gave up", "Out of time"]) {
    await waitForText(host, text);
  }
});

browserTest("a player is told when those who have not finished are offline", async (classroom) => {
  const host = await classroom.host("code=2894");
  const ada = await classroom.phone(host.room, "Ada");
  const bob = await classroom.seat(host.room, "Bob");
  await host.send("START");
  await guess(ada, "2894");
  await waitForText(ada, "Others are still playing.");
  bob.close();
  await waitForText(ada, "Waiting for 1 player who is offline.");
});

browserTest("no page says that a round is on while it may not be", async (classroom) => {
  const host = await classroom.open("/host");
  const room = await createRoom(host);
  const screen = await classroom.open(`/screen?room=${room}`);
  const pages = [host, screen, await classroom.phone(room, "Ada")];
  await startRound(host, 1);
  await waitForText(screen, "The round is on.");
  const assertNotOn = async (sign) => {
    for (const page of pages) {
      await waitForText(page, sign);
      assert.doesNotMatch(await page.locator("body").innerText(), /round (\d+ )?is on/i);
    }
  };
  await classroom.crash();
  await assertNotOn("Reconnecting");
  await classroom.server.start();
  await assertNotOn("Paused");
});

browserTest(
  "a Sudoku's solution is large, and stays in its card under a banner",
  async (classroom) => {
    const { host, screen } = await projectedRoom(classroom, "sudoku rounds=2", ["Ada"]);
    for (const command of ["START", "END"]) await host.send(command);
    await waitForText(screen, "The solution");
    await classroom.crash();
    await waitForText(screen, "Reconnecting");
    await assertFits(screen, async () => {
      const [card, grid] = [screen.locator(".answer"), screen.locator(".answer .sudoku-grid")];
      const [outer, inner] = [await card.boundingBox(), await grid.boundingBox()];
      assert(inner.y + inner.height <= outer.y + outer.height);
      assert(outer.y + outer.height <= screen.viewportSize().height);
      const size = (part) =>
        part.evaluate((it) => Number.parseFloat(getComputedStyle(it).fontSize));
      assert((await size(grid)) >= (await size(card)));
    });
  },
);
