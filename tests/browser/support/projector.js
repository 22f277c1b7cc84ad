/** Checks that the projector's page can be read whole, from the back row. */

import assert from "node:assert/strict";

const PROJECTORS = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];
/** The least height of a name, as a share of the screen's. */
const LEGIBLE = 1 / 48;

export async function assertFits(screen) {
  for (const size of PROJECTORS) {
    await screen.setViewportSize(size);
    const { width, height, smallest } = await screen.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      height: document.documentElement.scrollHeight,
      smallest: Math.min(
        ...[...document.querySelectorAll("bdi")].map((name) =>
          Number.parseFloat(getComputedStyle(name).fontSize),
        ),
      ),
    }));
    assert.deepEqual({ width, height }, size);
    assert(smallest >= height * LEGIBLE, `names are ${smallest}px at ${width}x${height}`);
  }
}
