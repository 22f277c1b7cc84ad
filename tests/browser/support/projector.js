/** Checks that the projector's page can be read whole, from the back row. */

import assert from "node:assert/strict";

export const PROJECTORS = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];
/** The least height of a name, as a share of the screen's. */
const LEGIBLE = 1 / 48;

/** Resolves once the page has been laid out for the new size. */
export async function resize(screen, size) {
  await screen.setViewportSize(size);
  await screen.evaluate(
    () =>
      new Promise((resolve) => {
        // An observer reports once at first, after those that the page made earlier.
        const observer = new ResizeObserver(() => resolve(observer.disconnect()));
        observer.observe(document.body);
      }),
  );
}

/** Runs in the page. It goes by where the letters are drawn, not by how the page fits them. */
function findFaults(legible) {
  const faults = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  const lineBoxes = (node, start, end) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()];
  };
  for (const name of document.querySelectorAll("bdi")) {
    if (!name.getClientRects().length) continue;
    const [text, node] = [name.textContent, name.firstChild];
    const size = Number.parseFloat(getComputedStyle(name).fontSize);
    if (size < innerHeight * legible) faults.push(`${text} is ${size}px`);
    const own = name.getBoundingClientRect();
    const place = name.closest("li, p, h2").getBoundingClientRect();
    const cell = (name.closest("li") ?? name.closest("div")).getBoundingClientRect();
    const isInside = lineBoxes(node, 0, text.length).every(
      ({ left, right }) =>
        left >= Math.max(own.left, place.left) - 1 && right <= Math.min(own.right, place.right) + 1,
    );
    if (!isInside || own.top < cell.top - 1 || own.bottom > cell.bottom + 1) {
      faults.push(`${text} is cut off`);
    }
    // A line may break at any script's hyphen, and anywhere in Chinese or Japanese.
    for (const { 0: word, index } of text.matchAll(/[^\s\p{Pd}\p{sc=Han}]+/gu)) {
      const tops = lineBoxes(node, index, index + word.length).map(({ top }) => top);
      if (Math.max(...tops) - Math.min(...tops) > size / 2) faults.push(`${word} is broken`);
    }
  }
  return faults;
}

/** At every size, nothing scrolls, each name is whole and legible, and `check` passes. */
export async function assertFits(screen, check = async () => {}) {
  for (const size of PROJECTORS) {
    await resize(screen, size);
    assert.deepEqual(await screen.evaluate(findFaults, LEGIBLE), [], JSON.stringify(size));
    await check(size);
  }
}

/** The names that can be seen within an element. */
export const namesIn = (screen, selector) =>
  screen.locator(`${selector} bdi`).filter({ visible: true }).allTextContents();

/** Opens a room with a terminal for each name, by name, and shows it on a projector. */
export async function projectedRoom(classroom, options, names) {
  const host = await classroom.host(options);
  const players = new Map();
  for (const name of names) {
    const player = await classroom.seat(host.room, name);
    players.set(player.name, player);
  }
  const screen = await classroom.open(`/screen?room=${host.room}`);
  await screen.getByRole("heading", { name: `${names.length} player` }).waitFor();
  return { host, players, screen };
}

/** A name from the server, as the projector writes it. */
export const shownName = (name) => name.replaceAll("_", " ");
