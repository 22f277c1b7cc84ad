/** Teams on the projector: in the lobby, in the lanes and on the podium. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, waitForText } from "./support/classroom.js";
import { fullNames, HARD_NAMES } from "./support/names.js";
import { assertFits, namesIn, projectedRoom, shownName } from "./support/projector.js";
import { GRID } from "./support/puzzle.js";

const card = (team) => `#team-lobby > [data-team="${team}"]`;
const score = (screen, team) => screen.locator(`#team-scores > [data-team="${team}"]`);

/** No card of the results is outside its panel, and nothing is outside its card. */
async function assertNoOverlap(screen) {
  const spilled = await screen.evaluate(() =>
    [...document.querySelectorAll("#results, #results .card, .winners, .podium div")]
      .filter((part) => part.scrollHeight > part.clientHeight + 1)
      .map((part) => part.className || part.id),
  );
  assert.deepEqual(spilled, []);
}

browserTest("the lobby groups players by team, and follows a move", async (classroom) => {
  const names = [...HARD_NAMES, "<b>Bo</b>", "Ada"];
  const { host, players, screen } = await projectedRoom(classroom, "teams=2", names);
  await waitForText(screen, "2 teams");
  await waitForText(screen.locator(card("Whales")), "4 players");
  for (const team of ["Foxes", "Whales"]) {
    const members = [...players.values()].filter((player) => player.team === team);
    assert.deepEqual(
      await namesIn(screen, card(team)),
      members.map(({ name }) => shownName(name)),
    );
  }
  await host.send("TEAM Ada Foxes");
  await waitForText(screen.locator(card("Foxes")), "Ada");
  await waitForText(screen.locator(card("Foxes")), "5 players");
  await assertFits(screen);
  await assertAccessible(screen);
  await host.send("SETTINGS teams=none");
  await waitForText(screen.locator("#lobby-grid"), "Ada");
  assert.equal(await screen.locator(".team-badge").count(), 0);
});

browserTest(
  "lanes name each team, and its points are live through a restart",
  async (classroom) => {
    const options = "teams=2 rounds=2 codes=same code=2894";
    const room = await projectedRoom(classroom, options, ["Ada", "Bob", "Cy", "Di"]);
    const { host, players, screen } = room;
    await host.send("START");
    const { team } = await players.get("Ada").send("WAIT");
    await waitForText(screen.locator(".lane").filter({ hasText: "Ada" }), team);
    await players.get("Ada").send("2894");
    await waitForText(score(screen, team), "1 of 2 solved");
    await assertAccessible(screen);
    await host.send("END");
    await waitForText(score(screen, team), `1st${team}2`);

    await classroom.crash();
    await classroom.server.start();
    const hostAgain = await classroom.terminal();
    await hostAgain.send(`RESUME ${host.resume}`);
    const other = team === "Foxes" ? "Whales" : "Foxes";
    await hostAgain.send(`TEAM Ada ${other}`);
    await hostAgain.send("START");
    await waitForText(screen.locator(".lane").filter({ hasText: "Ada" }), other);
    await waitForText(score(screen, team), `1st${team}2`);
    await hostAgain.send("END");
    await waitForText(screen, `${team} win`);
    await waitForText(screen.locator('#podium [data-position="1"]'), new RegExp(`${team}Cy`));
    await assertAccessible(screen);
  },
);

for (const [count, teams, game, moves] of [
  [8, 2, "code=2894", ["2894"]],
  [30, 4, "code=2894", ["2894"]],
  [200, 12, `sudoku grid=${GRID}`, ["115", "123", "134"]],
]) {
  browserTest(`${count} players in ${teams} teams fit at every stage`, async (classroom) => {
    const options = `${game} teams=${teams} rounds=2 codes=same auto=600`;
    const { host, players, screen } = await projectedRoom(classroom, options, fullNames(count));
    await screen
      .locator("#team-lobby > li")
      .nth(teams - 1)
      .waitFor();
    await assertFits(screen, async () => {
      if (count > 30) await waitForText(screen.locator(card("Foxes")), /^\d+–\d+ of 17$/);
      else assert.equal((await namesIn(screen, "#team-lobby")).length, count);
    });
    for (const result of ["Round 1 winners", "Best players"]) {
      await host.send(`START ${game}`);
      for (const player of [...players.values()].slice(1)) {
        for (const move of moves) await player.send(move);
      }
      await waitForText(screen, `${count - 1} of ${count} solved`);
      await screen.locator(".lane.solved .team-badge").first().waitFor();
      await assertFits(screen);
      await host.send("END");
      await waitForText(screen, result);
      await assertFits(screen, () => assertNoOverlap(screen));
    }
    assert.equal(await screen.locator("#team-scores li").count(), teams);
    assert.notDeepEqual(await namesIn(screen, "#podium"), []);
  });
}

browserTest("teams that tie share a step, and with no points none wins", async (classroom) => {
  const options = "teams=12 codes=same code=2894";
  const { host, players, screen } = await projectedRoom(classroom, options, fullNames(24));
  await host.send("START");
  await host.send("END");
  await waitForText(screen, "Nobody scored, so no team wins.");

  await host.send("START code=2894");
  const seats = (await host.send("STANDINGS")).rows;
  const teams = [...new Set(seats.map(({ team }) => team))];
  const byTeam = teams.map((team) => seats.filter((seat) => seat.team === team));
  // Solving in this order gives every team the same sum.
  const order = [...byTeam.map(([one]) => one), ...byTeam.map(([, two]) => two).reverse()];
  for (const { name } of order) await players.get(name).send("2894");
  await waitForText(screen, "12 teams tie for first");
  assert.equal(await screen.locator('#podium [data-position="1"] .team-badge').count(), 12);
  await assertFits(screen, () => assertNoOverlap(screen));
});
