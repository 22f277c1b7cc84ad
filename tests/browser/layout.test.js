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
import { GRID } from "./support/puzzle.js";
import { keptGame, topCell } from "./support/solo.js";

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
}

browserTest("a new round starts at the top of the page", async (classroom) => {
  const host = await classroom.host("sudoku rounds=3");
  const page = await classroom.phone(host.room, "Ada Lovelace");
  await page.setViewportSize(SMALL);
  await page.locator("#round-card").scrollIntoViewIfNeeded();
  await host.send("START");
  await waitForText(page, "Round 1 of 3");
  await assertOnScreen(page, "header", ".keypad");
});
