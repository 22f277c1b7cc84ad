/** The player's page can be read when it is zoomed, in forced colours and on a small phone. */

import assert from "node:assert/strict";
import { browserTest, guess, press, resumeWithCode, waitForText } from "./support/classroom.js";
import { smallPhone } from "./support/small-phone.js";
import { keptGame, resumeOnPhone } from "./support/solo.js";

const styleOf = (locator, name) => locator.evaluate((it, name) => getComputedStyle(it)[name], name);

browserTest(
  "a Sudoku grows with the zoom, and shows its marks in forced colours",
  async (classroom) => {
    const page = await classroom.open("/", { forcedColors: "active" });
    await resumeWithCode(page, await keptGame(classroom, "NEW puzzle=puzzle1"));
    const { width } = await page.getByRole("grid").boundingBox();
    // At 200%, a window has half as many CSS pixels each way.
    await page.setViewportSize({ width: 640, height: 360 });
    assert.equal((await page.getByRole("grid").boundingBox()).width, width);

    const notes = page.getByRole("button", { name: "Notes" });
    const whenOff = await styleOf(notes, "backgroundColor");
    await notes.click();
    assert.notEqual(await styleOf(notes, "backgroundColor"), whenOff);
    await press(page, "Hint");
    const [hinted, plain] = [".hinted", "td:not(.cited, .hinted)"].map((it) =>
      page.locator(it).first(),
    );
    const isMarked = async (cell) => (await styleOf(cell, "forcedColorAdjust")) === "none";
    assert.deepEqual([await isMarked(hinted), await isMarked(plain)], [true, false]);
  },
);

browserTest("a review's table has no scrolling of its own", async (classroom) => {
  const guesses = Array(11).fill("0123");
  const page = await resumeOnPhone(
    classroom,
    await keptGame(classroom, "NEW code=2894", ...guesses),
  );
  await guess(page, "2894");
  await press(page, "Review");
  await waitForText(page.locator(".move-table"), "Won");
  assert(await page.locator(".move-table").evaluate((it) => it.scrollHeight <= it.clientHeight));
});

browserTest(
  "a short guess is named clear of the clock, and a name stays legible",
  async (classroom) => {
    const host = await classroom.host("seconds=1200");
    const page = await smallPhone(classroom, host.room, "W".repeat(20));
    await host.send("START");
    await guess(page, "123");
    await waitForText(page, "The code has 4 digits, and you typed 3.");
    const [notice, clock] = await Promise.all(
      ["#toast > div", "#clock"].map((it) => page.locator(it).boundingBox()),
    );
    assert(notice.x + notice.width <= clock.x);
    assert.equal(await page.locator("#guess").inputValue(), "123");
    assert(Number.parseFloat(await styleOf(page.locator("#leaders bdi"), "fontSize")) > 12);
  },
);
