/** A game of Bulls & Cows on the wall, as far as the class has gone over it. */

import { h } from "../../ui/dom.js";
import { tiles } from "./tiles.js";

/** @import { BullsFigure, SlideRow } from "../../protocol.d.ts" */

const HEADINGS = ["Try", "Guess", "Bulls", "Cows", "Still fit", "Coach", "Rating"];

/** @param {SlideRow} row */
function guessRow(row) {
  const hidden = [row.bulls, row.cows, row.after, row.coach].map((it) => String(it ?? "?"));
  const cells = [String(row.try), tiles(row.guess), ...hidden, row.verdict ?? ""];
  return h(
    "tr",
    { class: row.verdict === "mistake" && "is-mistake" },
    ...cells.map((cell) => h("td", {}, cell)),
  );
}

/** @param {BullsFigure} figure */
export function bullsFigure({ rows }) {
  const table = h(
    "table",
    { class: "guess-figure" },
    h("thead", {}, h("tr", {}, ...HEADINGS.map((it) => h("th", {}, it)))),
    h("tbody", {}, ...rows.map(guessRow)),
  );
  return { picture: table, key: [] };
}
