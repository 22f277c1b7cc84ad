/** A contest between programs, on the host's page and the projector. */

import { assertAccessible } from "./support/axe.js";
import { browserTest, createRoom, press, pressInDialog, waitForText } from "./support/classroom.js";
import { startRound } from "./support/start.js";

const CODES = Array.from({ length: 1000 }, (_, n) => String(n).padStart(3, "0")).filter(
  (code) => new Set(code).size === 3,
);

function score(code, guess) {
  const bulls = [...code].filter((digit, place) => guess[place] === digit).length;
  return [bulls, [...code].filter((digit) => guess.includes(digit)).length - bulls].join();
}

/** Waits for a round, and wins it. */
async function win(bot) {
  await bot.send("WAIT");
  for (let codes = CODES; codes.length; ) {
    const [guess] = codes;
    const { bulls, cows } = await bot.send(guess);
    codes = codes.filter((code) => code !== guess && score(code, guess) === `${bulls},${cows}`);
  }
}

browserTest("a contest shows who leads and who is failing, and runs again", async (classroom) => {
  const host = await classroom.open("/host");
  await host.getByLabel("Format").selectOption("contest");
  await host.getByLabel("Code length").selectOption("3");
  await host.getByLabel("Games for each program").selectOption("10");
  await host.getByLabel("Time for a move").selectOption("2");
  const room = await createRoom(host);
  const wall = await classroom.open(`/screen?room=${room}`);
  await waitForText(wall, "A contest for programs");
  const [ada, bob] = [await classroom.seat(room, "Ada"), await classroom.seat(room, "Bob")];
  await startRound(host, 1);
  await bob.send("WAIT");
  bob.type("112");
  for (let round = 1; round <= 10; round++) await win(ada);

  for (const page of [wall, host]) {
    await waitForText(page, /^Ada wins, with a mean of \d\.\d\d tries\.$/);
    const table = page.getByRole("table", { name: "Contest" });
    await waitForText(table.getByRole("row", { name: "Ada" }), /± \d\.\d\d/);
    await assertAccessible(page);
  }
  await waitForText(wall.getByRole("row", { name: "Bob" }), "Benched · 3 timeouts · 1 refused");
  await waitForText(host, 'Round 1, move 1: time ran out, because "112" was refused.');
  await press(host, "Manage Bob");
  await pressInDialog(host, "Let back in");
  await waitForText(wall, /^3 timeouts · 1 refused$/);
  await press(host, "Run it again");
  await waitForText(wall, "Round 1 of 10");
});

browserTest("a room changes to a contest and back with each one's defaults", async (classroom) => {
  const host = await classroom.open("/host");
  await createRoom(host);
  for (const [format, rounds] of [
    ["contest", "100 rounds"],
    ["race", "3 rounds"],
  ]) {
    await press(host, "Change game…");
    await host.getByRole("dialog").getByLabel("Format").selectOption(format);
    await pressInDialog(host, "Save");
    await waitForText(host.locator("#round-title"), rounds);
  }
});
