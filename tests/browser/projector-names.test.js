/** Whether everybody can find their own name on the projector, whatever the size of the class. */

import assert from "node:assert/strict";
import { browserTest, waitForText } from "./support/classroom.js";
import { fullNames, HARD_NAMES } from "./support/names.js";
import { assertFits, namesIn, PROJECTORS, resize } from "./support/projector.js";
import { GRID } from "./support/puzzle.js";

async function openClass(classroom, options, names) {
  const host = await classroom.host(options);
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const players = await Promise.all(names.map((name) => classroom.seat(host.room, name)));
  await waitForText(screen, `${names.length} players`);
  return { host, screen, players };
}

/** At every size, the names within an element are these, in any order. */
const assertShowsAll = (screen, selector, names) =>
  assertFits(screen, async () => {
    assert.deepEqual((await namesIn(screen, selector)).sort(), names.toSorted());
  });

async function solveInTurn(players, moves) {
  for (const player of players) for (const move of moves) await player.send(move);
}

browserTest("a class of 30 is on the wall at once, with every name whole", async (classroom) => {
  const names = [...HARD_NAMES, ...fullNames(24)];
  const { host, screen, players } = await openClass(classroom, "code=2894 rounds=2", names);
  await assertShowsAll(screen, "#lobby-grid", names);

  await host.send("START");
  await solveInTurn(players.slice(0, 12), ["1234", "2894"]);
  await host.send("PAUSE");
  await waitForText(screen, "The host has stopped the clock");
  await assertShowsAll(screen, ".lane", names);

  await host.send("END");
  await waitForText(screen, "Round 1 winners");
  await assertShowsAll(screen, ".podium", names.slice(0, 3));
  await assertShowsAll(screen, ".leaders", names.slice(0, 5));

  await host.send(`START sudoku grid=${GRID}`);
  await solveInTurn(players.slice(0, 12), ["115", "123", "134"]);
  await waitForText(screen, "Round 2 of 2");
  await waitForText(screen, "12 of 30 solved");
  await assertShowsAll(screen, ".lane", names);

  await host.send("END");
  await waitForText(screen, "Match winners");
  await assertShowsAll(screen, "#results li", names.slice(0, 8));
});

browserTest("a winner whose name is too long for a step is still legible", async (classroom) => {
  const names = ["Wolfeschlegelsteinha", "Ada"];
  const { host, screen, players } = await openClass(classroom, "code=2894", names);
  await host.send("START");
  await solveInTurn(players, ["2894"]);
  await waitForText(screen, "Round 1 winners");
  await assertShowsAll(screen, ".winners li", names);
});

browserTest("names that would look alike are told apart", async (classroom) => {
  // The server refuses look-alikes from other scripts, and allows these.
  const names = ["Ann Lee", "Ann__Lee", "Ian", "lan", "Oscar", "0scar"];
  const { screen } = await openClass(classroom, "", names);
  const cells = await screen.locator("#lobby-grid li").allTextContents();
  const numbers = cells.map((text) => text.match(/#\d$/)?.[0] ?? text);
  assert.deepEqual(numbers.sort(), ["#1", "#1", "#2", "#2", "Ann Lee", "Ann__Lee"]);
  await assertFits(screen);
});

browserTest("among 200 players the leaders stay while the rest take turns", async (classroom) => {
  const names = fullNames(200);
  const { host, screen, players } = await openClass(classroom, "code=2894 rounds=2", names);
  await assertFits(screen);
  await host.send("START");
  await solveInTurn(players.slice(100, 103), ["2894"]);
  await host.send("END");
  await host.send("START code=1357");
  await solveInTurn(players.slice(-60), ["1357"]);
  await waitForText(screen, "60 of 200 solved");
  await assertFits(screen);

  // The page turns by a timer that the test can fire.
  await screen.addInitScript(() => {
    const { setInterval } = window;
    const turns = [];
    window.turnPage = () => turns.map((turn) => turn());
    window.setInterval = (run, ms) => (ms === 7000 ? turns.push(run) : setInterval(run, ms));
  });
  await screen.reload();
  await waitForText(screen, "of 200 solved");
  for (const size of PROJECTORS) {
    await resize(screen, size);
    const seen = new Set();
    for (let page = 0; page < 8; page++) {
      const shown = await namesIn(screen, ".lane");
      assert.deepEqual(shown.slice(0, 5), names.slice(-60, -55));
      assert.deepEqual(await namesIn(screen, "#match-leaders"), names.slice(100, 103));
      for (const name of shown) seen.add(name);
      await screen.evaluate(() => window.turnPage());
    }
    assert.deepEqual([...seen].sort(), names.toSorted());
  }
});
