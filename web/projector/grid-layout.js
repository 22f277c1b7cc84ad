/** Chooses the columns, rows and text size that show a grid of names best. */

const MAX_COLUMNS = 5;
/** Fewer rows than this would make each one absurdly tall. */
const MIN_ROWS = 5;
/** How much taller a row is when even one column is too narrow, so that its name has to wrap. */
const TWO_LINES = 1.4;

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{columns: number, rows: number, fontSize: number}} Layout
 */

/**
 * @typedef {object} TextSizes In pixels.
 * @property {number} largest
 * @property {number} smallest The least that is accepted to get everybody on one page.
 * @property {number} paged The least that is used once there are several pages anyway.
 */

/**
 * All the cells on one page if they can be read there, or else as many as can be.
 * @param {number} count
 * @param {Size} area In pixels.
 * @param {Size} cell In ems, with its gap.
 * @param {TextSizes} text
 * @returns {Layout}
 */
export function chooseLayout(count, area, cell, text) {
  /** @type {(columns: number, rows: number) => Layout} */
  const layout = (columns, rows) => ({
    columns,
    rows,
    fontSize: Math.min(
      text.largest,
      area.width / columns / cell.width,
      area.height / rows / cell.height,
    ),
  });
  const [best] = Array.from({ length: MAX_COLUMNS }, (_, index) =>
    layout(index + 1, Math.max(MIN_ROWS, Math.ceil(count / (index + 1)))),
  ).sort((a, b) => b.fontSize - a.fontSize);
  if (best.fontSize >= text.smallest) return best;
  const columns = Math.min(MAX_COLUMNS, Math.floor(area.width / cell.width / text.paged));
  const rowHeight = cell.height * text.paged * (columns ? 1 : TWO_LINES);
  const page = layout(
    Math.max(1, columns),
    Math.max(MIN_ROWS, Math.floor(area.height / rowHeight)),
  );
  return page.columns * page.rows < count ? page : best;
}
