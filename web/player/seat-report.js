/** Fetches all that a seat's view shows beside the standings. */

import { fetchTotals, hasResults } from "../match/totals.js";
import { isServerError } from "../net/errors.js";
import { hasBracket, hasClosed, ownRow } from "../net/standings.js";

/** @import { SendCommand } from "../net/messages.d.ts" */
/** @import { MatchTable, Opponent, Standings, StandingsRow, TeamTable } from "../protocol.d.ts" */

/**
 * @typedef {object} Report
 * @property {Standings} standings
 * @property {MatchTable} [totals] After a round.
 * @property {TeamTable} [teams] After a round.
 * @property {Opponent} [opponent] In a duel or a knockout.
 * @property {StandingsRow} [pair] The player's own row, if they have a game in a knockout.
 */

/** @typedef {Report & {totals: MatchTable}} Results */

export const MAX_LEADERS = 10;

/**
 * @param {SendCommand} request
 * @param {Standings} standings
 * @returns {Promise<Report | undefined>} Nothing if the room has moved on from these standings.
 */
export async function fetchReport(request, standings) {
  const isAfterRound = hasResults(standings);
  const [totals, teams, opponent] = await Promise.all([
    isAfterRound ? fetchTotals(request, standings, MAX_LEADERS) : undefined,
    isAfterRound && standings.teams ? request("TEAMS") : undefined,
    fetchOpponent(request, standings),
  ]);
  if (isAfterRound && !totals) return undefined;
  const row = ownRow(standings);
  return { standings, totals, teams, opponent, pair: row?.stake ? row : undefined };
}

/**
 * @param {SendCommand} request
 * @param {Standings} standings
 */
async function fetchOpponent(request, standings) {
  const isPaired = standings.codes === "players" || hasBracket(standings);
  if (!isPaired || hasClosed(standings) || ownRow(standings)?.state === "waiting") return undefined;
  return request("OPPONENT").catch((error) => {
    // Somebody who was let into a running round has chosen for nobody.
    if (!isServerError(error, "no-player")) throw error;
    return undefined;
  });
}
