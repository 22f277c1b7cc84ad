/** Checks pages with axe, in both colour schemes. */

import assert from "node:assert/strict";
import axe from "axe-core";

export async function assertAccessible(...pages) {
  for (const page of pages) {
    if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      // Preloading would fetch the style sheets again, and only the colours differ in the dark.
      const options = {
        preload: false,
        ...(colorScheme === "dark" && { runOnly: ["color-contrast"] }),
      };
      const { violations } = await page.evaluate((options) => window.axe.run(options), options);
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      assert.deepEqual(faults, [], `${page.url()} in ${colorScheme}`);
    }
  }
}
