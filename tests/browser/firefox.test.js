/** A whole lesson in a stock Firefox, played only from what the pages show. */

import assert from "node:assert/strict";
import { readFile, watch } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { choose, Firefox, press, type, waitForText } from "./support/firefox.js";
import { Server } from "./support/server.js";

const TEST_MS = 240_000;
const PHONE = { width: 390, height: 800 };
const CODES = Array.from({ length: 1000 }, (_, n) => String(n).padStart(3, "0")).filter(
  (code) => new Set(code).size === 3,
);

/** The bulls and then the cows, as two digits. */
function score(guess, code) {
  const bulls = [...guess].filter((digit, place) => code[place] === digit).length;
  return `${bulls}${[...guess].filter((digit) => code.includes(digit)).length - bulls}`;
}

/** Waits for the row of a guess: its number, its digits, and then the clue. */
async function readClue(pupil, guess) {
  const clue = await pupil.waitForFunction(
    (pattern) =>
      [...document.querySelectorAll("tr")]
        .map((row) => row.textContent.replace(/\D/g, "").match(pattern)?.[1])
        .find(Boolean),
    { polling: "mutation" },
    `^\\d${guess}(\\d\\d)$`,
  );
  return clue.jsonValue();
}

async function tryCode(pupil, guess) {
  await pupil.keyboard.type(`${guess}\n`);
  return readClue(pupil, guess);
}

/** Guesses codes that fit the clues until one is right, and gives it. */
async function solve(pupil, codes = CODES) {
  const [guess] = codes;
  const clue = await tryCode(pupil, guess);
  const fitting = codes.filter((code) => score(guess, code) === clue);
  return clue === "30" ? guess : solve(pupil, fitting);
}

async function joinRoom(firefox, url, name) {
  const pupil = await firefox.open(url, PHONE);
  await type(pupil, "Your name", name);
  await press(pupil, "Join");
  await waitForText(pupil, /You’re in!/);
  return pupil;
}

/** The text of the file that a button saves. */
async function download(firefox, page, button) {
  const changes = watch(firefox.downloads);
  const saved = (async () => {
    // Firefox makes and moves several files, some of them empty, before the finished one.
    for await (const { filename } of changes) {
      if (!/^bullpen-.*\.csv$/.test(filename)) continue;
      const text = await readFile(join(firefox.downloads, filename), "utf8").catch(() => "");
      if (text) return text;
    }
  })();
  await press(page, button);
  return saved;
}

test("a class plays both games in Firefox", { timeout: TEST_MS }, async (context) => {
  const [server, firefox] = [new Server(), new Firefox()];
  await server.start();
  context.after(() => Promise.all([firefox.end(), server.remove()]));
  await firefox.start();

  const teacher = await firefox.open(`${server.url}/host`);
  await choose(teacher, "Code length", "3");
  await choose(teacher, "Rounds", "2");
  await press(teacher, "Create room");
  const [, room] = await waitForText(teacher, /Room\s+([A-Z\d]{6,})/);
  const screen = await firefox.open(`${server.url}/screen?room=${room}`);
  const ada = await joinRoom(firefox, `${server.url}/?room=${room}`, "Ada Richardson");
  const bob = await joinRoom(firefox, `${server.url}/?room=${room}`, "Bob");
  await waitForText(screen, /2 players.*\s+.*3 digits.*\s+Ada Richardson\s+Bob/);

  await press(teacher, "Start round 1");
  for (const pupil of [ada, bob]) await waitForText(pupil, /20 tries left/);
  const code = await solve(ada);
  await waitForText(screen, /1 of 2 solved/);
  // Bob takes one try more than Ada did.
  const [, adaTries] = await waitForText(screen, /Ada Richardson\s+✓ (\d+) tr/);
  const misses = CODES.filter((other) => other !== code).slice(0, Number(adaTries));
  for (const miss of misses) await tryCode(bob, miss);
  await bob.reload();
  assert.equal(await readClue(bob, misses[0]), score(misses[0], code));
  for (const key of [...code, "Guess"]) await press(bob, key);
  await waitForText(screen, /Round 1 winners\s+Ada Richardson\s+1\s.*\s+\+2 points\s+Bob\s+2\s/);

  await press(teacher, "Change game…");
  await choose(teacher, "Game", "sudoku");
  await press(teacher, "Save");
  await press(teacher, "Start round 2");
  await ada.locator('[role="grid"] [aria-label$=": empty"]').click();
  await press(ada, "5");
  await waitForText(screen, /Ada Richardson\s+1 filled/);

  await press(teacher, "End round");
  await press(teacher, "End round", "dialog");
  await waitForText(screen, /Match winners\s+Ada Richardson wins with 2 points/);
  await waitForText(bob, /You finished 2nd overall/);
  const totals = await download(firefox, teacher, "Download totals CSV");
  assert.match(totals, /Ada.Richardson,2,.*\r\n.*Bob,1,/);
  assert.deepEqual(firefox.errors, []);
});
