/** Where a knockout stands, as the player's page and the host's show it. */

import { findGame } from "../games/index.js";
import { h, isolatedName } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { tableLabel } from "../ui/name-cell.js";
import { placeText } from "./describe.js";

/** @import { Standings } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Totals } from "./totals.js" */

const COLUMNS = ["Place", "Name", "Points"];

/**
 * The champion, or how many could still become it.
 * @param {Standings} standings
 * @returns {Child[]}
 */
export function knockoutVerdict({ state, winner, unbeaten }) {
  if (winner) return [isolatedName(winner), " is the champion."];
  if (state === "over") return ["The knockout has no champion."];
  const verb = state === "closed" ? "was" : "is";
  const verbs = state === "closed" ? "were" : "are";
  return [`${plural(unbeaten, `player ${verb}`, `players ${verbs}`)} still unbeaten.`];
}

/**
 * Why a pair was won, as the end of a sentence.
 * @param {string} reason
 * @param {string} game
 * @param {[winner: string, loser: string]} pronouns
 */
export function pairReason(reason, game, [winner, loser]) {
  const { better = "did better", nearer = "came nearer" } = findGame(game)?.pairWins ?? {};
  /** @type {Record<string, string | undefined>} */
  const texts = {
    solved: `${winner} solved it, and ${loser} did not`,
    tries: `both solved it, and ${winner} ${better}`,
    time: `both solved it, and ${winner} did so first`,
    nearer: `neither solved it, and ${winner} ${nearer}`,
    lot: "neither solved it or was nearer, so lots were drawn",
    forfeit: `${loser} left the room`,
  };
  return texts[reason] ?? `${winner} did better`;
}

/**
 * The places. They go by how long a player stayed unbeaten, and only then by points.
 * @param {Totals} totals
 */
export function knockoutTable({ scorers, rows }) {
  if (!scorers) return "";
  const lines = rows.map((row) =>
    h(
      "tr",
      { class: Boolean(row.you) && "own-row" },
      h("td", {}, placeText(row.place, row.tied)),
      h("th", { scope: "row" }, ...tableLabel(row), row.you ? " (you)" : ""),
      h("td", {}, String(row.points)),
    ),
  );
  return h(
    "table",
    { class: "data-table", "aria-label": "Knockout places" },
    h("caption", { class: "muted" }, "Places go by how long each stayed unbeaten, then by points."),
    h("thead", {}, h("tr", {}, ...COLUMNS.map((column) => h("th", {}, column)))),
    h("tbody", {}, ...lines),
  );
}
