/** The words at the top of the projector, which depend on who plays whom. */

import { hasBracket, hasClosed, isChoosing, isContest, isInRound } from "../net/standings.js";
import { plural, roundText } from "../ui/format.js";

/** @import { Stake, Standings } from "../protocol.d.ts" */
/** @import { Knockout } from "./knockout.js" */

/** @type {Partial<Record<Stake, string>>} */
const STAGES = { final: "Final", "semi-final": "Semi-finals", "quarter-final": "Quarter-finals" };

/** @param {{stake?: Stake | null, match_round: number}} round */
export const stageName = ({ stake, match_round }) =>
  (stake && STAGES[stake]) ?? `Round ${match_round}`;

/**
 * What the lobby says is to be played.
 * @param {Standings} standings
 */
export function planText(standings) {
  const { format, teams, next_teams, codes } = standings;
  if (next_teams) return plural(next_teams, "team");
  return [
    format === "knockout" ? "Knockout" : roundText(standings),
    teams && plural(teams, "team"),
    codes === "players" && "Players choose the codes",
    isContest(standings) && "A contest for programs: add /bots to the address to get one",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Standings} standings */
export function titleText(standings) {
  const { stake, state, match_round, match_rounds } = standings;
  if (!hasBracket(standings)) return roundText(standings);
  if (state === "over") return "Knockout results";
  const stage = stake && STAGES[stake];
  if (state === "between") return stage ? `${stage} over` : `After round ${match_round}`;
  return stage || `Round ${match_round} of ${match_rounds}`;
}

/**
 * How the round stands.
 * @param {Standings} standings
 */
export function tallyText(standings) {
  const { state, solvers, dealt, unbeaten, players } = standings;
  if (isContest(standings)) return plural(players, "program");
  if (hasBracket(standings))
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
  if (hasClosed(standings)) return "";
  if (!isInRound(standings)) return "Whoever won moves on, and the others play for the places.";
  const games = latest.filter(({ second }) => second !== null);
  const decided = games.filter(({ winner }) => winner !== null).length;
  const { undecided = 0 } = standings;
  if (!undecided) return "";
  return [
    latest.length > 1 && `${decided} of ${plural(games.length, "pair")} decided`,
    undecided > games.length - decided && "Those who are out are playing for places",
  ]
    .filter(Boolean)
    .join(" · ");
}
