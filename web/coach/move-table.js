/** The figures behind a review's chart, as a table that scrolls when the game was long. */

import { dataTable } from "../ui/data-table.js";
import { h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function moveTable(headings, rows) {
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h(
    "div",
    { class: "move-table", role: "region", "aria-label": "Move by move", tabindex: 0 },
    dataTable(headings, body),
  );
}
