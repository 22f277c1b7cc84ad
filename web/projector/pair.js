/** One pair of a knockout. A mark or a word, and never a colour alone, says who won. */

import { progressText } from "../games/describe.js";
import { isChoosing } from "../net/standings.js";
import { h } from "../ui/dom.js";
import { fullLabelWidth, wallLabel } from "./labels.js";

/** @import { Standings } from "../protocol.d.ts" */
/** @import { Side } from "./knockout.js" */

/** In ems: a pair's height with its gap, and its width apart from the names. */
export const PAIR_CELL = { width: 7.6, height: 3 };
/** The same width, for a pair that shows only names. */
export const BRIEF_WIDTH = 2.6;
/** A result of more letters than this needs a wider cell, by this many ems for each. */
const RESULT = { letters: 10, width: 0.45 };
const REMOVED = "Removed player";
const REMOVED_WIDTH = 8;

const MARKS = {
  won: { sign: "✓", spoken: "Won" },
  bye: { sign: "✓", spoken: "Goes through" },
  lost: { sign: "✗", spoken: "Lost" },
};

/** @param {Side} side */
export const sideLabel = ({ player }) => (player ? wallLabel(player) : [h("i", {}, REMOVED)]);

/** @param {Side} side */
const labelWidth = ({ isEmpty, player }) =>
  isEmpty ? 0 : player ? fullLabelWidth(player) : REMOVED_WIDTH;

/**
 * The room that the wider of a pair's labels takes, in ems.
 * @param {Side[]} sides
 */
export const namesWidth = (sides) => Math.max(...sides.map(labelWidth));

/**
 * The same, with room for a result that is longer than usual.
 * @param {Side[]} sides
 */
export function sidesWidth(sides) {
  const extra = (/** @type {Side} */ { result }) =>
    Math.max(0, (result?.length ?? 0) - RESULT.letters) * RESULT.width;
  return Math.max(...sides.map((side) => labelWidth(side) + extra(side)));
}

/** @param {Side} side */
export function outcomeMark({ outcome }) {
  if (!outcome) return h("b", { class: "outcome-mark" });
  const { sign, spoken } = MARKS[outcome];
  return h("b", { class: "outcome-mark", role: "img", "aria-label": spoken }, sign);
}

/**
 * How a player's game stands, in one phrase for each thing that there is to say.
 * @param {Side} side
 * @param {Standings} standings
 */
export function gamePhrases({ row, result }, standings) {
  if (result) return [result];
  if (!row) return [];
  const progress = isChoosing(standings) ? [] : [progressText(row, standings)];
  if (row.solved) return ["solved", ...progress];
  if (row.state === "away") return ["offline", ...progress];
  return row.state === "done" ? ["unsolved", ...progress] : progress;
}

/**
 * @param {Side[]} sides
 * @param {Standings} standings
 * @param {boolean} isBrief Whether to show only the names, and who won.
 */
export function pairCard(sides, standings, isBrief = false) {
  const isBye = sides[0].outcome === "bye";
  const lines = sides.map((side) => {
    if (side.isEmpty) return h("li", { class: "no-opponent" }, isBye ? "No opponent" : "");
    const [status = ""] = isBrief ? [] : gamePhrases(side, standings);
    return h(
      "li",
      { "data-outcome": side.outcome ?? false },
      outcomeMark(side),
      ...sideLabel(side),
      h("span", { class: "progress-text" }, status),
    );
  });
  return h("li", { class: "pair" }, h("ul", {}, ...lines));
}
