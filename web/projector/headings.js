/** The words at the top of the projector, which depend on who plays whom. */

import { isChoosing, isInRound } from "../net/standings.js";
import { plural, roundText } from "../ui/format.js";

/** @import { Standings } from "../protocol.d.ts" */
/** @import { Knockout } from "./knockout.js" */

/** By the number of pairs. @type {Record<number, string>} */
const STAGES = { 1: "Final", 2: "Semi-finals", 3: "Quarter-finals", 4: "Quarter-finals" };

/**
 * @param {number} pairs How many title pairs the round has, with any bye.
 * @param {number} round
 */
export const stageName = (pairs, round) => STAGES[pairs] ?? `Round ${round}`;

/**
 * What the lobby says is to be played.
 * @param {Standings} standings
 */
export function planText(standings) {
  const { format, teams, codes } = standings;
  return [
    format === "knockout" ? "Knockout" : roundText(standings),
    teams && plural(teams, "team"),
    codes === "players" && "Players choose the codes",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Standings} standings
 * @param {Knockout} [knockout]
 */
export function titleText(standings, knockout) {
  const { format, state, match_round, match_rounds } = standings;
  if (format !== "knockout") return roundText(standings);
  if (state === "over") return "Knockout results";
  const stage =
    knockout && knockout.standings.match_round === match_round && STAGES[knockout.latest.length];
  if (state === "between") return stage ? `${stage} over` : `After round ${match_round}`;
  return stage || `Round ${match_round} of ${match_rounds}`;
}

/**
 * How the round stands.
 * @param {Standings} standings
 */
export function tallyText(standings) {
  const { format, state, solvers, dealt, unbeaten, players } = standings;
  if (format === "knockout")
    return state === "over" ? plural(players, "player") : `${unbeaten} unbeaten`;
  return isChoosing(standings) ? plural(dealt, "player") : `${solvers} of ${dealt} solved`;
}

/**
 * Empty unless codes are being chosen.
 * @param {Standings} standings
 */
export function choosingText({ choosing }) {
  if (choosing === undefined) return "";
  return `Choosing codes · ${plural(choosing, "player")} still to choose`;
}

/**
 * The line under a bracket. It says why a round goes on when every pair on the wall is decided.
 * @param {Knockout} knockout
 */
export function bracketNote({ standings, latest }) {
  if (!isInRound(standings)) return "The unbeaten are paired at random for the next round.";
  const games = latest.filter(({ second }) => second !== null);
  const decided = games.filter(({ winner }) => winner !== null).length;
  const names = new Set(games.flatMap(({ first, second }) => [first, second]));
  const others = standings.rows.filter(
    (row) =>
      row.opponent &&
      !names.has(row.name) &&
      ["playing", "away"].includes(row.state) &&
      !row.outcome,
  );
  return [
    latest.length > 1 && `${decided} of ${plural(games.length, "pair")} decided`,
    others.length > 0 && "Those who are out are playing for places",
  ]
    .filter(Boolean)
    .join(" · ");
}
