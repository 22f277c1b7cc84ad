/** The table of a match, as the player's page and the host's show it. */

import { h } from "../ui/dom.js";
import { tableLabel } from "../ui/name-cell.js";
import { placeText } from "./describe.js";

/** @import { Totals } from "./totals.js" */

const COLUMNS = ["Place", "Name", "Solved", "Points"];

/**
 * Nothing if nobody has scored, as everybody would then be first.
 * @param {Totals} totals
 */
export function matchTable({ scorers, rows }) {
  if (!scorers) return "";
  const lines = rows.map((row) =>
    h(
      "tr",
      { class: Boolean(row.you) && "own-row" },
      h("td", {}, placeText(row.place, row.tied)),
      h("th", { scope: "row" }, ...tableLabel(row), row.you ? " (you)" : ""),
      h("td", {}, String(row.solved)),
      h("td", {}, String(row.points)),
    ),
  );
  return h(
    "table",
    { class: "data-table", "aria-label": "Match totals" },
    h("thead", {}, h("tr", {}, ...COLUMNS.map((column) => h("th", {}, column)))),
    h("tbody", {}, ...lines),
  );
}
