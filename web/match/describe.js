/** Puts a match's table into words, the same way on every page. */

import { isolatedName } from "../ui/dom.js";
import { ordinal, plural } from "../ui/format.js";

/** @import { MatchTable } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */

const MAX_TIED_NAMES = 3;

/**
 * @param {number} place
 * @param {boolean | null} isTied
 */
export const placeText = (place, isTied) => `${isTied ? "Tied " : ""}${ordinal(place)}`;

/**
 * Who has won the match, or who leads it.
 * @param {MatchTable} totals
 * @returns {Child[]}
 */
export function verdict({ state, match_round, match_rounds, scorers, rows }) {
  const isOver = state !== "between" && match_round === match_rounds;
  const first = rows.filter((row) => row.place === 1);
  if (!scorers || !first.length) {
    return [state === "between" ? "Nobody has scored yet." : "Nobody scored, so nobody wins."];
  }
  const points = plural(first[0].points, "point");
  if (first.length === 1) {
    return [isolatedName(first[0].name), ` ${isOver ? "wins" : "leads"} with ${points}.`];
  }
  const names = first.length > MAX_TIED_NAMES ? [`${first.length} players`] : nameList(first);
  return [...names, ` ${isOver ? "tie for first" : "are tied for the lead"} with ${points}.`];
}

/** @param {{name: string}[]} players */
function nameList(players) {
  const separator = (/** @type {number} */ index) => (index < players.length - 1 ? ", " : " and ");
  return players.flatMap(({ name }, index) => [separator(index), isolatedName(name)]).slice(1);
}
