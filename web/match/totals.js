/** Fetches the table of a match. The server works it out, and the pages only show it. */

import { isCurrent } from "../net/protocol.js";

/** @import { SendCommand, Standings, StandingsRow } from "../net/protocol.js" */

/**
 * @typedef {object} TotalsRow
 * @property {number} seat Tells apart two players who used one name.
 * @property {string} name
 * @property {number} place
 * @property {true | null} tied
 * @property {number} points
 * @property {number} solved A count of rounds.
 * @property {StandingsRow["state"]} state
 * @property {true | null} you
 * @property {true | null} bot
 */

/**
 * @typedef {object} Totals
 * @property {Standings["state"]} state
 * @property {number} match
 * @property {number} match_round
 * @property {number} match_rounds
 * @property {number} scorers How many players have any points.
 * @property {TotalsRow[]} rows Best first.
 */

/**
 * Whether the room is showing how a round or a match ended.
 * @param {Standings} standings
 */
export const hasResults = ({ state }) => ["between", "over", "closed"].includes(state);

/**
 * The leaders, whoever ties with the last of them, and the asker's own row.
 * @param {SendCommand} send
 * @param {Standings} standings
 * @param {number} leaders
 * @returns {Promise<Totals | undefined>} Nothing if the room has moved on from these standings.
 */
export async function fetchTotals(send, standings, leaders) {
  // Everybody without points is tied, so one row more could bring thousands.
  const reply = await send(`TOTALS ${Math.min(leaders, standings.scorers)}`);
  if (!isCurrent(reply, standings)) return undefined;
  const { state, match, match_round, match_rounds, scorers, rows = [] } = reply;
  return { state, match, match_round, match_rounds, scorers, rows };
}
