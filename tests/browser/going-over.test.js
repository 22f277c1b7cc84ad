/** Going over a round on the wall, and keeping all but the top five off it. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, endRound, press, pressInDialog, waitForText } from "./support/classroom.js";
import { assertFits, namesIn, projectedRoom } from "./support/projector.js";
import { assertFits as assertFitsPhone, SMALL_PHONE } from "./support/small-phone.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

/** Every part of the slide is on the screen. */
const assertSlideFits = (wall) =>
  assertFits(wall, async ({ width, height }) => {
    for (const part of await wall.locator("#slide :is(p, li, table, svg)").all()) {
      const box = await part.boundingBox();
      assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${width}x${height}`);
    }
  });

browserTest("a host on a phone steps through a mistake on the wall", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "code=28941", SMALL_PHONE);
  const [ada, bob] = [await classroom.seat(room, "Ada"), await classroom.seat(room, "Bob")];
  const wall = await classroom.open(`/screen?room=${room}`);
  await startRound(host, 1);
  await waitForText(wall, "0 of 2 solved");
  for (const guess of ["12345", "28941"]) await ada.send(guess);
  for (const guess of "28914 35671 12345 13579 24680 98765 43210 10293 84756".split(" ")) {
    await bob.send(guess);
  }
  await endRound(host);

  await press(host, "Go over the round");
  await waitForText(wall, "One of you made a guess that an earlier clue had ruled out.");
  await assertSlideFits(wall);
  await press(host, "Typical mistake");
  await waitForText(wall, "Could 35671 be the code?");
  assert.match(await wall.locator("#slide tr").last().textContent(), /^235671\?{4}$/);
  wire.loseReply("WALL");
  await press(host, "Next");
  await waitForText(wall, "Try 1 had ruled it out.");
  await wall.reload();
  await waitForText(wall, "Try 1 had ruled it out.");
  await waitForText(host, "Step 4 of 18.");
  assert.deepEqual(await namesIn(wall, "main"), []);
  await assertFitsPhone(host);
  await assertAccessible(host);
  await press(host, "Show the name");
  await waitForText(wall, "Bob");

  await press(host, "Another game…");
  await host.getByRole("dialog").getByLabel("Player").selectOption("Bob");
  await pressInDialog(host, "Put on the wall");
  await waitForText(host, "Step 1 of 18.");
  for (let step = 2; step <= 18; step++) {
    await host.locator("#wall-next:not(.busy)").press("Enter");
    await waitForText(host, `Step ${step} of 18.`);
  }
  await waitForText(wall, "The game ended here.");
  await assertSlideFits(wall);
  await assertAccessible(wall);
  await press(host, "Back to the results");
  await waitForText(wall, "Ada wins");
});

browserTest("a Sudoku's wrong cells are ringed until the next round starts", async (classroom) => {
  const { host, players, screen } = await projectedRoom(classroom, "sudoku codes=each", ["Ada"]);
  const ada = players.get("Ada");
  await host.send("START");
  const { grid } = await ada.send("WAIT");
  for (const { index } of grid.matchAll(/\./g)) {
    await ada.send(`${Math.floor(index / 9) + 1}${(index % 9) + 1}1`);
  }
  await host.send("END");
  await host.send("WALL summary");
  await waitForText(screen, "One of you entered a wrong digit.");
  assert.equal(await screen.locator("#slide circle").count(), 5);
  await assertSlideFits(screen);
  await host.send("START");
  await waitForText(screen, "0 of 1 solved");
  assert.equal(await screen.locator("#slide circle").count(), 0);
});

for (const format of ["race", "knockout"]) {
  browserTest(`the wall of a ${format} shows only the top five`, async (classroom) => {
    const names = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
    const { host, players, screen } = await projectedRoom(classroom, `format=${format}`, names);
    await host.send("WALL top");
    for (let round = 0; round < (format === "race" ? 1 : 3); round++) {
      await host.send("START digits=3 codes=players");
      for (const player of players.values()) await player.send("SECRET 123");
      for (const player of players.values()) await player.send("123");
    }
    await waitForText(screen, "Ada wins");
    const shown = new Set(await namesIn(screen, "main"));
    assert.ok(shown.size <= 5 && !shown.has("Hal"), [...shown].join());
    await host.send("WALL all");
    await waitForText(screen, "Hal");
  });
}
