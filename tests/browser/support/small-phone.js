/** The smallest phone that the pages are made for. */

import assert from "node:assert/strict";
import { join, PHONE, waitForText } from "./classroom.js";

export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

export async function smallPhone(classroom, room, name) {
  const page = await classroom.open(`/?room=${room}`, SMALL_PHONE);
  await join(page, name);
  await waitForText(page, "You’re in!");
  return page;
}

/** Checks that the page does not scroll sideways, and that these parts need no scrolling at all. */
export async function assertFits(page, ...selectors) {
  const { width, height } = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    const isInside = box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert(isInside, `${selector} is at ${JSON.stringify(box)}`);
  }
}
