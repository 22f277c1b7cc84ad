/** What the projector shows before play begins: a countdown, a held match, or codes being chosen. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, waitForText } from "./support/classroom.js";
import { assertFits, projectedRoom } from "./support/projector.js";

const figure = (screen, seconds) =>
  screen.locator("#countdown-figure").filter({ hasText: seconds, visible: true });

/** A match that runs by itself, whose first round Ada has just won. */
async function afterOneRound(classroom, auto) {
  const room = await projectedRoom(classroom, `code=2894 rounds=3 auto=${auto}`, ["Ada"]);
  await room.host.send("START");
  await room.players.get("Ada").send("2894");
  return room;
}

browserTest("a countdown fills the wall, until the round starts", async (classroom) => {
  const { host, screen } = await projectedRoom(classroom, "", ["Ada"]);
  await host.send("COUNTDOWN");
  const { height } = await figure(screen, "3").boundingBox();
  assert(height > screen.viewportSize().height / 2);
  await figure(screen, "2").waitFor();
  await figure(screen, "1").waitFor();
  await waitForText(screen, "0 of 1 solved");
  assert.equal(await screen.locator("#countdown").isVisible(), false);
});

browserTest("a countdown that a restart calls off does not stay up", async (classroom) => {
  const { host, screen } = await projectedRoom(classroom, "", ["Ada"]);
  await host.send("COUNTDOWN");
  await waitForText(screen, "Get ready");
  await classroom.crash();
  await waitForText(screen, "Reconnecting");
  assert.equal(await screen.locator("#countdown").isVisible(), false);
});

browserTest("the wait for the next round counts down beside the results", async (classroom) => {
  const { screen } = await afterOneRound(classroom, 7);
  await waitForText(screen, "Round 1 winners");
  await waitForText(screen, "Next round in 5 seconds");
  await figure(screen, "2").waitFor();
  await waitForText(screen, "Round 2 of 3");
  assert.equal(await screen.getByText("Next round in").isVisible(), false);
});

browserTest("a short wait leaves the results uncovered", async (classroom) => {
  const { screen } = await afterOneRound(classroom, 3);
  await waitForText(screen, "Next round in 2 seconds");
  assert.equal(await screen.locator("#countdown").isVisible(), false);
});

browserTest("a match that is held says why, and one with no players waits", async (classroom) => {
  const { host, players, screen } = await afterOneRound(classroom, 600);
  await waitForText(screen, /Next round in\s\d+ seconds/);
  await assertFits(screen);
  await assertAccessible(screen);
  await host.send("PAUSE");
  await waitForText(screen, "The match is on hold.");
  await waitForText(screen, "Round 1 winners");
  await assertFits(screen);
  await host.send("CONTINUE");
  await waitForText(screen, /Next round in\s\d+ seconds/);

  await classroom.crash();
  await classroom.server.start();
  const [hostAgain, ada] = [await classroom.terminal(), await classroom.terminal()];
  await hostAgain.send(`RESUME ${host.resume}`);
  await waitForText(screen, /interrupted, so the match is on hold.*when the host is ready/);
  await hostAgain.send("CONTINUE");
  await waitForText(screen, "Waiting for players.");
  await ada.send(`RESUME ${players.get("Ada").resume}`);
  await hostAgain.send("LEAVE");
  await waitForText(screen, "Get ready for round 2: Bulls & Cows");
  await waitForText(screen, /Next round in\s\d+ seconds/);
});

browserTest("while codes are chosen, the wall counts who has yet to choose", async (classroom) => {
  const { host, players, screen } = await projectedRoom(classroom, "codes=players", ["Ada", "Bob"]);
  await host.send("START");
  await waitForText(screen, "Choosing codes · 2 players still to choose");
  await waitForText(screen.getByRole("timer"), /^0:[12]\d$/);
  await players.get("Ada").send("SECRET 2894");
  await waitForText(screen, "1 player still to choose");
  await host.send("PAUSE");
  await screen.reload();
  await waitForText(screen, "1 player still to choose");
  assert.doesNotMatch(await screen.locator("#lanes").textContent(), /tries|2894/);
  await assertFits(screen);
  await assertAccessible(screen);
  await host.send("CONTINUE");
  await players.get("Bob").send("SECRET 1234");
  await waitForText(screen, "0 of 2 solved");
  await waitForText(screen.getByRole("timer"), /^(5:00|4:\d\d)$/);
  assert.equal(await screen.getByText("Choosing codes").isVisible(), false);
});
