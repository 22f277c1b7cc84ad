/** One pair of a knockout. A mark or a word, and never a colour alone, says who won. */

import { progressText } from "../games/describe.js";
import { findGame } from "../games/index.js";
import { isChoosing } from "../net/standings.js";
import { h } from "../ui/dom.js";
import { fullLabelWidth, wallLabel } from "./labels.js";

/** @import { Reason, Standings } from "../protocol.d.ts" */
/** @import { Side } from "./knockout.js" */

/** In ems: a pair's height with its gap, and its width apart from the names. */
export const PAIR_CELL = { width: 7.6, height: 3 };
/** The same width, for a pair that says no more than "bye" or "forfeit". */
export const BRIEF_WIDTH = 5;
const REMOVED = "Removed player";
const REMOVED_WIDTH = 8;

/** @type {Record<Exclude<Reason, "tries">, string>} */
const WINNING_REASONS = {
  solved: "solved it",
  time: "faster",
  nearer: "nearer",
  lot: "by lot",
  forfeit: "by forfeit",
};

const MARKS = {
  won: { sign: "✓", spoken: "Won" },
  bye: { sign: "✓", spoken: "Goes through" },
  lost: { sign: "✗", spoken: "Lost" },
};

/** @param {Side} side */
export const sideLabel = ({ player }) => (player ? wallLabel(player) : [h("i", {}, REMOVED)]);

/**
 * The room that the wider of a pair's labels takes, in ems.
 * @param {Side[]} sides
 */
export const sidesWidth = (sides) =>
  Math.max(...sides.map(({ player }) => (player ? fullLabelWidth(player) : REMOVED_WIDTH)));

/** @param {Side} side */
export function outcomeMark({ outcome }) {
  if (!outcome) return h("b", { class: "outcome-mark" });
  const { sign, spoken } = MARKS[outcome];
  return h("b", { class: "outcome-mark", role: "img", "aria-label": spoken }, sign);
}

/**
 * @param {Side} side One that has won.
 * @param {Standings} standings
 */
export function winningReason({ reason }, { game }) {
  if (reason === "tries") return findGame(game)?.projector.outline.betterResult ?? "better result";
  return reason ? WINNING_REASONS[reason] : "";
}

/**
 * How a player's game stands, in one phrase for each thing that there is to say.
 * @param {Side} side
 * @param {Standings} standings
 */
export function gamePhrases({ row, outcome }, standings) {
  if (!row || outcome === "bye") return [];
  const progress = isChoosing(standings) ? [] : [progressText(row, standings)];
  if (row.solved) return ["solved", ...progress];
  if (outcome) return progress;
  if (row.state === "away") return ["offline", ...progress];
  return row.state === "done" ? ["unsolved", ...progress] : progress;
}

/**
 * A bye or a forfeit, which is all that the bracket says of an earlier round.
 * @param {Side} side
 */
function briefStatus({ outcome, reason }) {
  if (outcome === "bye") return "bye";
  return outcome === "lost" && reason === "forfeit" ? "forfeit" : "";
}

/**
 * @param {Side} side
 * @param {Standings} standings
 */
function fullStatus(side, standings) {
  if (side.outcome === "won") return winningReason(side, standings);
  const phrases = gamePhrases(side, standings);
  return briefStatus(side) || ((side.outcome ? phrases.slice(-1) : phrases)[0] ?? "");
}

/**
 * @param {Side[]} sides
 * @param {Standings} standings
 * @param {boolean} isBrief
 */
export function pairCard(sides, standings, isBrief = false) {
  const lines = sides.map((side) => {
    const status = isBrief ? briefStatus(side) : fullStatus(side, standings);
    return h(
      "li",
      { "data-outcome": side.outcome ?? false },
      outcomeMark(side),
      ...sideLabel(side),
      h("span", { class: "progress-text" }, status),
    );
  });
  if (sides.length === 1) lines.push(h("li", { class: "no-opponent" }, "No opponent"));
  return h("li", { class: "pair" }, h("ul", {}, ...lines));
}
