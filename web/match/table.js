/** The table of a match, as the player's page and the host's show it. */

import { hasBracket } from "../net/standings.js";
import { dataTable, rankedRow } from "../ui/data-table.js";
import { tableLabel } from "../ui/name-cell.js";
import { placeText } from "./describe.js";

/** @import { MatchTable, Standings } from "../protocol.d.ts" */

/**
 * @typedef {object} Layout
 * @property {Record<string, "solved" | "points">} figures The field under each heading.
 * @property {string} label
 * @property {string} [caption]
 */

/** @type {Layout} */
const RACE = { figures: { Solved: "solved", Points: "points" }, label: "Match totals" };
/** @type {Layout} */
const KNOCKOUT = {
  figures: { Points: "points" },
  label: "Knockout places",
  caption: "The longer you stay unbeaten, the higher you finish.",
};

/**
 * Draws nothing until somebody has scored, because until then everybody is tied for first.
 * @param {MatchTable} totals
 * @param {Standings} standings
 */
export function matchTable({ scorers, rows }, standings) {
  if (!scorers) return "";
  const { figures, ...about } = hasBracket(standings) ? KNOCKOUT : RACE;
  const lines = rows.map((row) => {
    const cells = Object.values(figures).map((field) => String(row[field]));
    return rankedRow(row, placeText(row.place, row.tied), tableLabel(row), ...cells);
  });
  return dataTable(["Place", "Name", ...Object.keys(figures)], lines, about);
}
