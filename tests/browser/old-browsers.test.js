/**
 * The pages use nothing newer than Safari 15.4, Chrome 100 and Firefox 100, and nothing that needs
 * HTTPS. The target in tsconfig.json rules out newer built-ins, and this covers what it cannot see.
 */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const PAGES = new URL("../../web/", import.meta.url);

const TOO_NEW = {
  css: [
    /&|:has\(|:modal|:user-(in)?valid|:dir\(|:nth-child\([^)]* of /,
    /@(container|scope|property|starting-style)|\dcq[whib]|\dr?lh\b|subgrid/,
    /\b(color-mix|light-dark|oklch|oklab|round|mod|pow|sqrt|hypot)\(/,
    /@media[^{]*[<>]/,
    /^\s*(text-wrap|field-sizing|translate|scale|rotate):|overflow(-[xy])?: clip/m,
    /(?<!-webkit-user-select: \w+;\s*)(?<!-)user-select/,
    /(?<!@supports \(height: 100svh\)[^}]*)(?<!@supports \(height: \d*)\d[sdl]v[wh]/,
  ],
  js: [
    /\(\?<[=!]|\bstatic \{|\bwith \{ type/,
    /\.(requestSubmit|checkVisibility|showPopover|startViewTransition|canParse)\(/,
    /AbortSignal\.(timeout|any)|requestIdleCallback|Intl\.Segmenter|adoptedStyleSheets/,
    /randomUUID|crypto\.subtle|navigator\.(clipboard|locks|share|wakeLock|serviceWorker)/,
  ],
  html: [/\s(popover|inert)\b|<search\b|importmap/],
};

for (const [extension, patterns] of Object.entries(TOO_NEW)) {
  test(`the pages' ${extension} works in the oldest browsers`, () => {
    const files = readdirSync(PAGES, { recursive: true }).filter((name) =>
      name.endsWith(`.${extension}`),
    );
    assert(files.length > 0);
    const faults = files.flatMap((name) => {
      const text = readFileSync(new URL(name, PAGES), "utf8").replace(/\/\*[\s\S]*?\*\//g, "");
      return patterns
        .flatMap((pattern) => text.match(pattern)?.[0] ?? [])
        .map((it) => `${name}: ${it}`);
    });
    assert.deepEqual(faults, []);
  });
}
