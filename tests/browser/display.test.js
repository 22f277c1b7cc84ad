/** Whether the pages can be read: from the back row, in either colour scheme, by screen reader. */

import { assertAccessible } from "./support/axe.js";
import { browserTest, guess, press, resumeWithCode, waitForText } from "./support/classroom.js";
import { assertFits } from "./support/projector.js";
import { startRound } from "./support/start.js";

for (const size of [2, 200]) {
  browserTest(`the projector holds ${size} players without scrolling`, async (classroom) => {
    const host = await classroom.host("code=2894 rounds=2");
    const screen = await classroom.open(`/screen?room=${host.room}`);
    const names = Array.from({ length: size }, (_, n) => `Wilhelmina_Moore_${n}`);
    const players = await Promise.all(names.map((name) => classroom.seat(host.room, name)));
    await waitForText(screen, `${size} players`);
    await assertFits(screen);

    await host.send("START");
    await Promise.all(players.slice(1).map((player) => player.send("2894")));
    await waitForText(screen, `${size - 1} of ${size} solved`);
    await assertFits(screen);

    await host.send("END");
    await waitForText(screen, "Round 1 winners");
    await assertFits(screen);
  });
}

browserTest("axe finds no fault in any view, light or dark", async (classroom) => {
  const home = await classroom.open("/");
  const host = await classroom.open("/host");
  await waitForText(host, "Set up a match");
  await assertAccessible(home, host);
  await press(home, "Play solo: Sudoku");
  await waitForText(home, "to fill");

  const { room, resume } = await classroom.host("code=2894");
  await resumeWithCode(host, resume);
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.phone(room, "Ada");
  await waitForText(screen, "Ada");
  await assertAccessible(home, screen);

  await startRound(host, 1);
  await guess(ada, "4698");
  await waitForText(screen, "1 try");
  await assertAccessible(ada, host, screen);

  await guess(ada, "2894");
  await waitForText(screen, "Round 1 winners");
  await assertAccessible(ada, screen);
});
