/** The tables of the player's page and the host's. */

import { h } from "./dom.js";

/** @import { StandingsRow, TeamRow, TotalRow } from "../protocol.d.ts" */
/** @import { Child } from "./dom.js" */

/**
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 * @param {{label?: string, caption?: string}} about Only a screen reader is given the label.
 */
export function dataTable(columns, rows, { label, caption } = {}) {
  return h(
    "table",
    { class: "data-table", "aria-label": label ?? false },
    caption ? h("caption", { class: "muted" }, caption) : "",
    h("thead", {}, h("tr", {}, ...columns.map((column) => h("th", { scope: "col" }, column)))),
    h("tbody", {}, ...rows),
  );
}

/**
 * The row of a player or a team, which is highlighted if it is the reader's own.
 * @param {Pick<StandingsRow | TotalRow | TeamRow, "you">} entrant
 * @param {string} place
 * @param {Child[]} name
 * @param {Child[]} figures One for each further column.
 */
export function rankedRow({ you }, place, name, ...figures) {
  return h(
    "tr",
    { class: Boolean(you) && "own-row" },
    h("td", {}, place),
    h("th", { scope: "row" }, ...name),
    ...figures.map((figure) => h("td", {}, figure)),
  );
}
