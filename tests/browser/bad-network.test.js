/** A slow, silent or dropped connection shows itself, and changes nothing else. */

import assert from "node:assert/strict";
import {
  dropWhile,
  proxied,
  proxiedGame,
  proxiedSeat,
  waitForNoBanner,
} from "./support/bad-network.js";
import { browserTest, guess, press, waitForClue, waitForText } from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { topCell } from "./support/solo.js";

browserTest(
  "a drop leaves Notes, the selection, a hint and the layout alone",
  async (classroom) => {
    const seat = await proxiedSeat(classroom, `sudoku grid=${GRID} hints=on`);
    await seat.host.send("START");
    for (const game of [seat, await proxiedGame(classroom, `NEW sudoku grid=${GRID}`)]) {
      const { page, proxy } = game;
      await press(page, "Hint");
      await waitForText(page, /^Put \d in row 1/);
      await topCell(page, 3, "empty").tap();
      await press(page, "Notes");
      const box = await page.getByRole("grid").boundingBox();
      await dropWhile(game, async () => {
        assert.deepEqual(await page.getByRole("grid").boundingBox(), box);
        await press(page, "7");
        await topCell(page, 3, "empty, notes 7").waitFor();
      });
      await press(page, "2");
      await waitForText(page, /^Put \d in row 1/);
      await press(page, "Check");
      await waitForText(page, "Right so far");
      await page.reload();
      await topCell(page, 3, "empty, notes 2 7").waitFor();
      assert.equal(proxy.count("NOTE"), 2);
    }
  },
);

browserTest("a drop leaves a half-typed guess and an open review alone", async (classroom) => {
  const game = await proxiedGame(classroom, "NEW code=2894");
  const { page } = game;
  await page.keyboard.type("28");
  await dropWhile(game);
  await page.keyboard.type("94\n");
  await press(page, "Review");
  await waitForText(page, "From 5040 codes to 1");
  await dropWhile(game);
  assert(await page.getByText("From 5040 codes to 1").isVisible());
});

browserTest("a player left waiting is offered a bot, through a drop", async (classroom) => {
  const race = await proxied(classroom, "/");
  const { page, proxy } = race;
  await press(page, "Race anyone");
  await waitForText(page, "Waiting for an opponent");
  assert(await page.getByLabel("Easy bot").isHidden());
  await waitForText(page, "Nobody has come yet.");
  await dropWhile(race);
  proxy.loseReply("BOT");
  await press(page, "Easy bot");
  await waitForText(page, "20 tries left");
  await waitForText(page.getByRole("row", { name: "easy bot" }), /^Bot$/);
  assert.equal(proxy.count("BOT"), 1);
});

browserTest("a silent network shows, stops the clock, and is replaced", async (classroom) => {
  const { page, proxy, host } = await proxiedSeat(classroom, "code=2894");
  await page.clock.install();
  await page.reload();
  await host.send("START");
  await waitForText(page, "20 tries left");
  proxy.silence();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 200);
  await page.clock.runFor(2800);
  assert(await page.getByText("No answer").isVisible());
  await page.clock.runFor(200);
  const time = await page.getByRole("timer").textContent();
  await guess(page, "4698");
  await waitForText(page, "Sending…");
  proxy.restore();
  await page.clock.runFor(3000);
  assert.equal(await page.getByRole("timer").textContent(), time);
  await page.clock.resume();
  await waitForClue(page, "4698", 1, 2);
  await waitForText(page, "19 tries left");
  await waitForNoBanner(page);
});

browserTest(
  "a network that takes three seconds to answer keeps its connection",
  async (classroom) => {
    const { page, proxy } = await proxiedGame(classroom, "NEW code=2894");
    proxy.delayMs = 1500;
    await guess(page, "4698");
    await guess(page, "2894");
    await waitForText(page, "In 2 tries.");
    await waitForNoBanner(page);
    assert.equal(proxy.webSockets, 1);
  },
);

browserTest("a slow hint is told from a dead network", async (classroom) => {
  const { page, proxy } = await proxiedGame(classroom, "NEW code=2894");
  const held = proxy.holdCommand("HINT");
  await press(page, "Hint");
  await held;
  await waitForText(page, "Waiting for Hint…");
  for (let probe = 0; probe < 4; probe++) {
    await page.waitForResponse("/where");
    assert.equal(await page.locator("#banner").textContent(), "Waiting for Hint…");
  }
  proxy.silence();
  await waitForText(page, "No answer");
});

browserTest("a Sudoku digit shows at once, and takes one round trip", async (classroom) => {
  const { page, proxy } = await proxiedGame(classroom, `NEW sudoku grid=${GRID}`);
  const held = proxy.holdCommand("PUT");
  const shown = proxy.holdCommand("SHOW");
  await press(page, "5");
  await topCell(page, 1, "5").waitFor();
  await waitForText(page, "2 to fill");
  await held;
  await shown;
  // SHOW has been sent, though PUT has not been answered.
  const lines = proxy.sent.filter((line) => line !== "PING");
  assert.deepEqual(lines.slice(-2), ["PUT 115", "SHOW"]);
});

browserTest("a digit that meets a pause is made once the round goes on", async (classroom) => {
  const seat = await proxiedSeat(classroom, `sudoku grid=${GRID}`);
  const { page, host } = seat;
  await host.send("START");
  await waitForText(page, "3 to fill");
  await dropWhile(seat, async () => {
    await press(page, "9");
    await host.send("PAUSE");
  });
  await waitForText(page, "The host has stopped the clock");
  await waitForText(page, "1 move not sent yet");
  await page.keyboard.type("5");
  await host.send("CONTINUE");
  await press(page, "Check");
  await topCell(page, 1, "9, wrong").waitFor();
});

browserTest("a guess that is slow to arrive does not land in the next round", async (classroom) => {
  const { page, proxy, host } = await proxiedSeat(classroom, "rounds=2");
  await host.send("START");
  const held = proxy.holdCommand("GUESS");
  await guess(page, "1234");
  const release = await held;
  await host.send("END");
  await host.send("START code=2894");
  release();
  await waitForText(page, /Round 2/);
  await guess(page, "2894");
  await waitForText(page, /overall/);
  assert.equal((await host.send("STANDINGS")).rows[0].tries, 1);
});
