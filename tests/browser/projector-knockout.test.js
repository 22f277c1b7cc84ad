/** A knockout on the projector: its bracket, its final and its champion. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { dropWhile, proxied } from "./support/bad-network.js";
import { browserTest, waitForText } from "./support/classroom.js";
import { fullNames, HARD_NAMES } from "./support/names.js";
import {
  assertFits,
  namesIn,
  PROJECTORS,
  projectedRoom,
  resize,
  shownName,
} from "./support/projector.js";

const knockout = (classroom, names, options = "") =>
  projectedRoom(classroom, `${options} format=knockout`, names);

const waitForTitle = (screen, name) =>
  screen.getByRole("heading", { level: 1, name, exact: true }).waitFor();

/** The title pairs of the latest round. */
async function titlePairs(host) {
  const { rows, match_round } = await host.send("BRACKET");
  return rows.filter((row) => row.title && row.match_round === match_round);
}

/** A player's line in the latest round of the tree that has started. */
const lineOf = (screen, name) =>
  screen
    .locator(".tree-round:not(.to-come) .pair li")
    .filter({ hasText: shownName(name) })
    .last();

/** Ends a round after one move, since a round with none would be void. */
async function endRound({ host, players }) {
  const { rows } = await host.send("STANDINGS");
  const { name } = rows.find(({ state }) => state === "playing");
  await players.get(name).send("1234");
  await host.send("END");
}

async function playRounds(room, count) {
  for (let round = 0; round < count; round++) {
    await room.host.send("START");
    await endRound(room);
  }
}

/** Starts a round with `codes=players`, in which every code is 2894. */
async function startWithKnownCodes({ host, players }) {
  await host.send("START");
  for (const player of players.values()) await player.send("SECRET 2894");
}

/** Runs in the page. Each pair of each round, with where its middle is drawn. */
const readTree = () =>
  [...document.querySelectorAll(".tree-round:not(.to-come)")].map((round) =>
    [...round.querySelectorAll(".pair ul")].map((pair) => {
      const { top, bottom } = pair.getBoundingClientRect();
      return {
        middle: (top + bottom) / 2,
        names: [...pair.querySelectorAll("bdi")].map((name) => name.textContent),
        winner: pair.querySelector("[data-outcome=won] bdi, [data-outcome=bye] bdi")?.textContent,
      };
    }),
  );

/** Each pair is drawn between the pairs that its players won, with no other pair between those. */
async function assertIsTree(screen, sizes) {
  const rounds = await screen.evaluate(readTree);
  assert.deepEqual(
    rounds.map(({ length }) => length),
    sizes,
  );
  for (const [index, before] of rounds.slice(0, -1).entries()) {
    for (const { names, middle } of rounds[index + 1]) {
      const sources = names.map((name) => before.find(({ winner }) => winner === name).middle);
      const [top, bottom] = [sources[0] - 1, sources.at(-1) + 1];
      assert(top <= middle && middle <= bottom, `${names} are not beside their earlier pairs`);
      const between = before.filter((pair) => top <= pair.middle && pair.middle <= bottom);
      assert.equal(between.length, names.length);
    }
  }
}

browserTest("a bracket of 8 is live, and says who won and why", async (classroom) => {
  const room = await knockout(classroom, fullNames(8), "codes=players");
  const { host, players, screen } = room;
  await waitForText(screen, "Knockout · Players choose the codes");
  await startWithKnownCodes(room);
  await waitForTitle(screen, "Quarter-finals");
  const [{ first, second }] = await titlePairs(host);
  await players.get(second).send("1234");
  await waitForText(lineOf(screen, second), "1 try");
  await players.get(second).send("2894");
  await waitForText(lineOf(screen, second), "solved");
  await players.get(first).send("2894");
  await waitForText(lineOf(screen, first), /✓.*1 try/);
  await waitForText(lineOf(screen, second), /✗.*2 tries/);
  await waitForText(screen, "7 unbeaten");
  await waitForText(screen, "1 of 4 pairs decided");
  await assertFits(screen, () => assertIsTree(screen, [4]));
  assert.equal(await screen.locator(".to-come .pair").count(), 3);
  assert.deepEqual(await namesIn(screen, ".to-come"), [shownName(first)]);
  await assertAccessible(screen);

  await host.send("END");
  await waitForTitle(screen, "Quarter-finals over");
  assert.equal(await screen.getByText("by lot").count(), 3);
  assert.doesNotMatch(await screen.locator("main").innerText(), /winners|of 8 solved/);
  await startWithKnownCodes(room);
  await waitForTitle(screen, "Semi-finals");
  await waitForText(screen, "Those who are out are playing for places");
  await assertFits(screen, () => assertIsTree(screen, [4, 2]));
});

browserTest("a bracket of 30 is drawn whole from the start", async (classroom) => {
  const room = await knockout(classroom, fullNames(30));
  const { host, screen } = room;
  await host.send("START");
  await waitForText(screen, "0 of 14 pairs decided");
  await assertFits(screen, async () => {
    assert.deepEqual(new Set(await namesIn(screen, "#bracket")), new Set(fullNames(30)));
  });
  await resize(screen, PROJECTORS[0]);
  assert.equal(await screen.locator("#tree .pair").count(), 31);
  await endRound(room);
  await playRounds(room, 3);
  await waitForTitle(screen, "Semi-finals over");
  await assertFits(screen);
  await resize(screen, PROJECTORS[0]);
  await assertIsTree(screen, [8, 4, 2]);
});

browserTest("a bracket of 200 shows every pair in pages, and every place", async (classroom) => {
  const room = await knockout(classroom, fullNames(200));
  const { host, screen } = room;
  await host.send("START");
  await waitForText(screen, "0 of 72 pairs decided");
  await waitForText(screen, "200 unbeaten");
  await assertFits(screen);
  await resize(screen, PROJECTORS[0]);
  const seen = new Set();
  while (seen.size < 200) {
    const range = await screen.locator("#pair-grid .page-range").textContent();
    assert.match(range, /^\d+–\d+ of 128 pairs$/);
    for (const name of await namesIn(screen, "#bracket")) seen.add(name);
    if (seen.size < 200)
      await screen.getByText(range, { exact: true }).waitFor({ state: "hidden" });
  }
  await endRound(room);
  await playRounds(room, 5);
  await waitForTitle(screen, "Quarter-finals over");
  await assertFits(screen);
  await playRounds(room, 2);
  await waitForText(screen, "is the champion");
  await waitForText(screen.locator("#places"), /–\d+ of 200$/);
  await assertFits(screen);
});

browserTest(
  "byes and forfeits are in words, and a removed name is not shown",
  async (classroom) => {
    const room = await knockout(classroom, fullNames(7));
    const { host, players, screen } = room;
    await host.send("START");
    const [bye, left, removed] = await titlePairs(host);
    await waitForText(lineOf(screen, bye.first), /✓.*bye/);
    await players.get(left.first).send("LEAVE");
    await waitForText(lineOf(screen, left.first), /✗.*forfeit/);
    await waitForText(lineOf(screen, left.second), /✓.*walkover/);
    await host.send(`KICK ${removed.first}`);
    await waitForText(lineOf(screen, "Removed player"), /✗.*forfeit/);
    await assertAccessible(screen);

    await endRound(room);
    await players.get(left.second).send("LEAVE");
    await host.send("START");
    await waitForTitle(screen, "Semi-finals");
    await waitForText(lineOf(screen, left.first), "Left");
    await waitForText(lineOf(screen, left.second), /Left.*forfeit/);
    assert(!(await namesIn(screen, "main")).includes(shownName(removed.first)));
    await assertFits(screen, () => assertIsTree(screen, [4, 2]));
  },
);

browserTest("hard names stay whole, and stay text, through a knockout", async (classroom) => {
  const names = [...HARD_NAMES, "<b>Bo</b>", "<img/src=x>"];
  const room = await knockout(classroom, names);
  const { host, screen } = room;
  for (const title of ["Quarter-finals", "Semi-finals", "Final"]) {
    await host.send("START");
    await waitForTitle(screen, title);
    await assertFits(screen);
    await endRound(room);
  }
  await waitForText(screen, "is the champion");
  await assertFits(screen);
  await resize(screen, PROJECTORS[0]);
  assert.deepEqual(
    await namesIn(screen, ":is(#champion-podium, #places)").then((it) => it.sort()),
    names.sort(),
  );
});

browserTest("a final of Bulls & Cows shows scores and no guesses", async (classroom) => {
  const room = await knockout(classroom, ["Ada", "Bob"], "codes=players");
  const { host, players, screen } = room;
  await startWithKnownCodes(room);
  const board = (name) => screen.locator("#final .finalist").filter({ hasText: name });
  await players.get("Ada").send("2849");
  await players.get("Bob").send("1234");
  await board("Ada").getByLabel("Try 1: 2 bulls, 2 cows.").waitFor();
  await board("Bob").getByLabel("Try 1: 1 bull, 1 cow.").waitFor();
  assert.doesNotMatch(await screen.locator("#bracket").innerHTML(), /2849|1234|2894/);
  await assertFits(screen, async () => {
    const [first, second] = await screen.evaluate(() =>
      [...document.querySelectorAll("#final svg")].map((it) => it.getBoundingClientRect().toJSON()),
    );
    assert.equal(first.top, second.top);
    assert(first.right <= second.left);
  });
  await assertAccessible(screen);

  await players.get("Ada").send("2894");
  await players.get("Bob").send("GIVEUP");
  await waitForText(screen, "Ada is the champion");
  await waitForText(screen.locator("#final-result"), /2 tries/);
  assert.deepEqual(await namesIn(screen, "#champion-podium"), ["Ada", "Bob"]);
  await assertFits(screen);
  await assertAccessible(screen);
  await host.send("CLOSE");
  await waitForText(screen, "The room has closed.");
  await waitForText(screen, "Ada is the champion");
});

browserTest("a final of Sudoku shows which cells are filled, and no digits", async (classroom) => {
  const { host, players, screen } = await knockout(classroom, ["Ada", "Bob"], "sudoku");
  await host.send("START");
  const { grid } = await players.get("Ada").send("WAIT");
  const index = grid.indexOf(".");
  const [row, column] = [Math.floor(index / 9), index % 9];
  await players.get("Ada").send(`PUT ${row + 1}${column + 1}5`);
  const board = (name) => screen.locator(".finalist").filter({ hasText: name }).locator("svg");
  await board("Ada")
    .locator(`circle[cx="${column + 0.5}"][cy="${row + 0.5}"]`)
    .waitFor();
  assert.match(await board("Bob").getAttribute("aria-label"), /^0 filled in/);
  assert.equal(await board("Ada").locator("> .is-given").count(), grid.replaceAll(".", "").length);
  assert.doesNotMatch(await board("Ada").textContent(), /\d/);
  await assertFits(screen);
});

browserTest("the bracket catches up after a drop and after a restart", async (classroom) => {
  const room = await knockout(classroom, fullNames(8));
  const { host, players, screen } = room;
  const wall = await proxied(classroom, `/screen?room=${host.room}`, {});
  await host.send("START");
  await waitForTitle(wall.page, "Quarter-finals");
  await dropWhile(wall, async () => {
    await endRound(room);
    await host.send("START");
  });
  await waitForTitle(wall.page, "Semi-finals");
  await assertIsTree(wall.page, [4, 2]);

  await classroom.crash();
  await waitForText(screen, "Reconnecting");
  await classroom.server.start();
  await waitForText(screen, "The server was interrupted");
  await assertFits(screen, () => assertIsTree(screen, [4, 2]));
  const hostAgain = await classroom.terminal();
  await hostAgain.send(`RESUME ${host.resume}`);
  const player = await classroom.terminal();
  await player.send(`RESUME ${[...players.values()][0].resume}`);
  for (const line of ["CONTINUE", "START"]) {
    await hostAgain.send(line);
    await player.send("1234");
    await hostAgain.send("END");
  }
  const { winner } = await hostAgain.send("TOTALS");
  await waitForText(screen, `${shownName(winner)} is the champion`);
});

browserTest("a race can follow a knockout, and a knockout can be cut short", async (classroom) => {
  const room = await knockout(classroom, ["Ada", "Bob", "Cy"]);
  const { host, players, screen } = room;
  await playRounds(room, 1);
  await waitForTitle(screen, "Semi-finals over");
  const [bye, { winner }] = await titlePairs(host);
  await players.get(bye.first).send("LEAVE");
  await host.send("START");
  await waitForText(screen, "Every pair is decided");
  await host.send("END");
  await waitForText(screen, `${winner} is the champion, by a walkover`);

  await host.send("START format=race");
  await waitForText(screen, "0 of 2 solved");
  assert.equal((await namesIn(screen, "main")).length, 2);
  await host.send("END");
  await classroom.seat(host.room, "Di");
  const ed = await classroom.seat(host.room, "Ed");
  await host.send("START format=knockout");
  await waitForText(screen, "0 of 2 pairs decided");
  await ed.send("1234");
  await host.send("CLOSE");
  await waitForText(screen, "The match ended early");
  await waitForText(screen, "2 unbeaten");
});
