/** Shows a list that is too long for the wall a page at a time. */

export const PAGE_MS = 7000;

/**
 * Splits the rows into as few pages as will hold them, of even size, and gives one.
 * @template Row
 * @param {Row[]} rows
 * @param {number} capacity The most rows on a page.
 * @param {number} turns How many times the page has been turned. The first follows the last.
 */
export function pageOf(rows, capacity, turns) {
  const pages = Math.ceil(rows.length / capacity) || 1;
  const size = Math.ceil(rows.length / pages);
  const first = (turns % pages) * size;
  return { pages, size, first, shown: rows.slice(first, first + size) };
}
