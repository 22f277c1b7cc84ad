/** A double tap costs or changes something once. */

import assert from "node:assert/strict";
import {
  browserTest,
  endRound,
  guess,
  PHONE,
  press,
  pressInDialog,
  resumeWithCode,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { giveUp, keptGame, takeHint, topCell, wiredPhone } from "./support/solo.js";
import { startRound } from "./support/start.js";
import { wiredHost } from "./support/wired-host.js";

const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });

/** Taps twice before the reply, and once more after it. */
async function tapThrice(page, wire, name, answer) {
  const held = wire.hold(name.toUpperCase());
  await buttonNamed(page, name).dblclick();
  (await held)();
  await waitForText(page, answer);
  await press(page, name);
}

for (const isRace of [false, true]) {
  const title = `Check and Hint are charged once ${isRace ? "in a race" : "in a solo Sudoku"}`;
  browserTest(title, async (classroom) => {
    const { page, wire } = await wiredPhone(classroom);
    if (isRace) {
      const host = await classroom.host(`sudoku grid=${GRID} hints=on`);
      await page.getByLabel("Room code").fill(host.room);
      await press(page, "Join");
      await waitForText(page, "You’re in!");
      await host.send("START");
    } else await resumeWithCode(page, await keptGame(classroom, `NEW sudoku grid=${GRID}`));
    await press(page, "9");
    await tapThrice(page, wire, "Check", "1 cell wrong");
    await pressInDialog(page, "Cancel");
    await press(page, "7");
    await takeHint(page);
    await waitForText(page, "Erase row 1, column 1");
    await buttonNamed(page, "Hint").dblclick();
    await press(page, "8");
    await topCell(page, 1, "8").waitFor();
    await waitForText(page, "score -2");
    assert.deepEqual([wire.count("CHECK"), wire.count("HINT")], [1, 1]);

    await press(page, "Check");
    await waitForText(page, "score -3");
  });
}

browserTest("a Bulls & Cows hint counts once for each guess", async (classroom) => {
  const { page, wire } = await wiredPhone(classroom);
  await resumeWithCode(page, await keptGame(classroom, "NEW code=2894"));
  await tapThrice(page, wire, "Hint", /^Try \d+$/);
  await guess(page, "1123");
  await waitForText(page, "must be different");
  await press(page, "Hint");
  await page.getByLabel("different digits").fill("");
  await guess(page, "4698");
  await waitForClue(page, "4698", 1, 2);
  await tapThrice(page, wire, "Hint", /^Try \d+$/);
  await guess(page, "2894");
  await waitForText(page, "You used 2 hints.");
});

browserTest(
  "a second press of Guess is ignored, but a short guess is refused",
  async (classroom) => {
    const { page, wire } = await wiredPhone(classroom);
    await resumeWithCode(page, await keptGame(classroom, "NEW code=2894"));
    await waitForText(page, "0 tries");
    await page.keyboard.type("4698");
    await buttonNamed(page, "Guess").dblclick();
    await page.keyboard.type("1357\n\n");
    await waitForClue(page, "1357", 0, 0);
    assert.equal(await page.locator("#toast").textContent(), "");
    await guess(page, "12");
    await waitForText(page, "and you typed 2.");
    assert.equal(wire.count("GUESS"), 2);
  },
);

/** Double-clicks a button, with the first click's answer on show before the second. */
async function doubleClickAround(page, name, answer) {
  await buttonNamed(page, name).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await waitForText(page, answer);
  }
}

browserTest(
  "a host's double click acts once, though the reply comes between",
  async (classroom) => {
    const { host, wire } = await wiredHost(classroom, "");
    await doubleClickAround(host, "Add a bot…", "human pace");
    await doubleClickAround(host, "Easy", "easy bot");
    await doubleClickAround(host, "Lock room", "Unlock room");
    await doubleClickAround(host, "Start round 1", "Round 1 of 1");
    await doubleClickAround(host, "Add a minute", /^(5:[45]\d|6:00)$/);
    await doubleClickAround(host, "Pause", "The clock is stopped");
    const polls = /^(MODE|PEEK|RESUME|WATCH|PLAYERS|SETTINGS|STANDINGS|PING)\b/;
    assert.deepEqual(
      wire.sent.filter((line) => !polls.test(line)),
      ["BOT Easy", "LOCK", "COUNTDOWN", "EXTEND 60", "PAUSE"],
    );
  },
);

browserTest("a double tap acts once on a phone that does not count taps", async (classroom) => {
  const { host, wire } = await wiredHost(classroom, "", PHONE);
  // Events are stamped when they are made, so these two are close however slow the machine is.
  const taps = await host.evaluateHandle(() =>
    [0, 1].map(() => new MouseEvent("click", { bubbles: true, detail: 1 })),
  );
  const lock = host.locator("#lock");
  for (const index of [0, 1]) {
    await lock.dispatchEvent("pointerdown", { pointerType: "touch" });
    await lock.evaluate(
      (button, [taps, index]) => button.dispatchEvent(taps[index]),
      [taps, index],
    );
    await waitForText(host, "Unlock room");
  }
  await lock.press("Enter");
  await waitForText(host, /^Lock room$/);
  assert.deepEqual([wire.count("LOCK"), wire.count("UNLOCK")], [1, 1]);
});

browserTest("a question about one round does not outlive it", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "rounds=2");
  const ada = await classroom.phone(room, "Ada");
  await startRound(host, 1);
  await press(ada, "Give up");
  await endRound(host);
  await ada.getByRole("dialog").waitFor({ state: "detached" });

  await startRound(host, 2);
  await waitForText(ada, "20 tries left");
  await press(host, "End round");
  await giveUp(ada);
  await host.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(wire.count("END"), 1);
});
