/** What matters is on the screen of a small phone, either way up. */

import assert from "node:assert/strict";
import {
  browserTest,
  guess,
  PHONE,
  press,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { GRID, SOLUTION } from "./support/puzzle.js";
import { keptGame, takeHint, topCell } from "./support/solo.js";

const SMALL = { width: 320, height: 568 };
const LANDSCAPE = { width: 667, height: 375 };

async function openGame(classroom, viewport, ...commands) {
  const page = await classroom.open("/", { ...PHONE, viewport });
  await resumeWithCode(page, await keptGame(classroom, ...commands));
  await waitForText(page, "Give up");
  return page;
}

async function assertOnScreen(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    const isInside =
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert(isInside, `${selector} is at ${JSON.stringify(box)} in ${width}x${height}`);
  }
}

for (const viewport of [SMALL, LANDSCAPE]) {
  const size = `${viewport.width}x${viewport.height}`;

  browserTest(`a long game, its win and its review fit ${size}`, async (classroom) => {
    const page = await openGame(classroom, viewport, "NEW code=28945", ...Array(12).fill("89452"));
    await assertOnScreen(page, ".keypad", ".history tbody tr:last-child");
    await page.evaluate(() => scrollTo(0, 1000));
    await guess(page, "28945");
    await waitForText(page, "You solved it!");
    await assertOnScreen(page, "#status");
    await press(page, "Review");
    await waitForText(page, "mistakes");
    for (const table of [".move-table", ".history"]) {
      assert(await page.locator(table).evaluate((it) => it.scrollWidth <= it.clientWidth), table);
    }
    await press(page, "Play again");
    await waitForText(page, "0 tries");
    await assertOnScreen(page, "header", ".keypad");
  });

  browserTest(`a Sudoku fits ${size}, and a selected wrong cell is red`, async (classroom) => {
    const page = await openGame(
      classroom,
      viewport,
      `NEW sudoku grid=${GRID}`,
      "119",
      "129",
      "CHECK",
    );
    await assertOnScreen(page, ".board", ".keypad");
    await topCell(page, 1, "9, wrong").tap();
    const colours = await page
      .locator("td.wrong")
      .evaluateAll((cells) =>
        cells.map((cell) => `${getComputedStyle(cell).color} ${getComputedStyle(cell).background}`),
      );
    assert.equal(colours[0], colours[1]);
  });

  browserTest(`a hint and its cell are both on a screen of ${size}`, async (classroom) => {
    for (const moves of [["119"], []]) {
      const page = await openGame(classroom, viewport, `NEW sudoku grid=${GRID}`, ...moves);
      await (moves.length ? takeHint(page) : press(page, "Hint"));
      await assertOnScreen(page, ".hinted", ".coach-note");
    }
  });

  browserTest(`a Sudoku's status is one line at ${size}`, async (classroom) => {
    const blanks = ["11", "12", "13", "14", "15", "16", "17", "18", "19"];
    const wrong = blanks.map((cell, index) => `${cell}${(SOLUTION[index] % 9) + 1}`);
    const grid = `${".".repeat(9)}${SOLUTION.slice(9)}`;
    const moves = [...wrong.slice(1), "CHECK", "CHECK"];
    const page = await openGame(classroom, viewport, `NEW sudoku grid=${grid}`, ...moves);
    for (const [keys, status] of [
      ["", "8 cells wrong"],
      ["6", "Full, but not solved"],
    ]) {
      for (const key of keys) await press(page, key);
      await waitForText(page, status);
      const fits = await page.locator(".sudoku .split").evaluate((line) => {
        const size = Number.parseFloat(getComputedStyle(line).fontSize);
        return line.clientHeight < 2 * size && line.scrollWidth <= line.clientWidth;
      });
      assert(fits, status);
    }
  });
}

/** Runs in the page. Gives each word of a name that is on two lines, and each table that is too wide. */
function findTableFaults() {
  const faults = [];
  for (const table of document.querySelectorAll(".data-table")) {
    if (table.offsetWidth > table.parentElement.clientWidth) faults.push(table.textContent);
    for (const { firstChild: text } of table.querySelectorAll("bdi")) {
      for (const { 0: word, index } of text.data.matchAll(/[^\s-]+/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.push(word);
      }
    }
  }
  return faults;
}

browserTest("a phone's tables break no name in the middle of a word", async (classroom) => {
  const host = await classroom.host("rounds=3");
  const page = await classroom.phone(host.room, "Ada");
  const winner = await classroom.seat(host.room, "QuickBadger");
  const tied = [
    await classroom.seat(host.room, "Maximiliana-Wolfe"),
    await classroom.seat(host.room, "Alexandra Richardson"),
  ];
  for (const others of [tied, [...tied].reverse()]) {
    await host.send("START code=2894");
    for (const player of [winner, ...others]) await player.send("2894");
    await host.send("END");
  }
  const hostPage = await classroom.open("/host", PHONE);
  await resumeWithCode(hostPage, host.resume);
  for (const phone of [page, hostPage]) {
    await waitForText(phone.locator("#match-table"), "Tied 2nd");
    for (const viewport of [PHONE.viewport, SMALL]) {
      await phone.setViewportSize(viewport);
      assert.deepEqual(await phone.evaluate(findTableFaults), [], JSON.stringify(viewport));
    }
  }
});

browserTest("a new round starts at the top of the page", async (classroom) => {
  const host = await classroom.host("sudoku rounds=3");
  const page = await classroom.phone(host.room, "Ada Lovelace");
  await page.setViewportSize(SMALL);
  await page.locator("#round-card").scrollIntoViewIfNeeded();
  await host.send("START");
  await waitForText(page, "Round 1 of 3");
  await assertOnScreen(page, "header", ".keypad");
});
