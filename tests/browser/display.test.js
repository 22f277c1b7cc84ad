/** Whether the pages can be read: from the back row, in either colour scheme, by screen reader. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { guess, lesson, press, see, typeCode } from "./support/classroom.js";

const PROJECTORS = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];
/** The least height of a name, as a share of the screen's. */
const LEGIBLE = 1 / 48;

async function assertFits(screen) {
  for (const size of PROJECTORS) {
    await screen.setViewportSize(size);
    const { width, height, smallest } = await screen.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      height: document.documentElement.scrollHeight,
      smallest: Math.min(
        ...[...document.querySelectorAll("bdi")].map((name) =>
          Number.parseFloat(getComputedStyle(name).fontSize),
        ),
      ),
    }));
    assert.deepEqual({ width, height }, size);
    assert(smallest >= height * LEGIBLE, `names are ${smallest}px at ${width}x${height}`);
  }
}

for (const size of [5, 200]) {
  lesson(`the projector holds ${size} players without scrolling`, async (classroom) => {
    const host = await classroom.host("code=2894 rounds=2");
    const screen = await classroom.open(`/screen?room=${host.room}`);
    const names = Array.from({ length: size }, (_, n) => `Wilhelmina_Moore_${n}`);
    const players = await Promise.all(names.map((name) => classroom.seat(host.room, name)));
    await see(screen, `${size} players`);
    await assertFits(screen);

    await host.ask("START");
    await Promise.all(players.slice(1).map((player) => player.ask("2894")));
    await see(screen, `${size - 1} of ${size} solved`);
    await assertFits(screen);

    await host.ask("END");
    await see(screen, "Round 1 winners");
    await assertFits(screen);
  });
}

lesson("axe finds no fault in any view, light or dark", async (classroom) => {
  const home = await classroom.open("/");
  const host = await classroom.open("/host");
  await see(host, "Set up a match");
  await assertAccessible(home, host);
  await press(home, "Play solo: Sudoku");
  await see(home, "to fill");

  const { room, resume } = await classroom.host("code=2894");
  await typeCode(host, resume);
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.phone(room, "Ada");
  await see(screen, "Ada");
  await assertAccessible(home, screen);

  await press(host, "Start round 1");
  await guess(ada, "4698");
  await see(screen, "1 try");
  await assertAccessible(ada, host, screen);

  await guess(ada, "2894");
  await see(screen, "Round 1 winners");
  await assertAccessible(ada, screen);
});
