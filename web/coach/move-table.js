/** The figures behind a review's chart, as a table. */

import { dataTable } from "../ui/data-table.js";
import { h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function moveTable(headings, rows) {
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("div", { class: "move-table" }, dataTable(headings, body, { label: "Move by move" }));
}
