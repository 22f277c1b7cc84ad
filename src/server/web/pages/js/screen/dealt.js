/** Tells who is in the latest round from the standings, which count every seat. */

/** @import { Standings, StandingsRow } from "../net/protocol.js" */

/**
 * How many of the standings' players were dealt into the round.
 * @param {Standings} standings
 */
export function dealtCount({ players, solvers, rows }) {
  const waitingRank = rows.find(({ state }) => state === "waiting")?.rank;
  // An offline seat is `away` whether it was dealt in or not. Those that were not share a rank
  // below everybody's, while players who have not solved it tie, unless they have a grid.
  const isOutside = (/** @type {StandingsRow} */ { state, rank, filled }) =>
    rank === waitingRank || (state === "away" && filled === null && rank > solvers + 1);
  return players - rows.filter(isOutside).length;
}
