/** Fetches the table of a match. The server works it out, and the pages only show it. */

import { isCurrent } from "../net/standings.js";

/** @import { SendCommand } from "../net/messages.d.ts" */
/** @import { MatchTable, Standings } from "../protocol.d.ts" */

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
 * @returns {Promise<MatchTable | undefined>} Nothing if the room has moved on from these standings.
 */
export async function fetchTotals(send, standings, leaders) {
  // Everybody without points is tied, so one row more could bring thousands.
  const reply = await send(`TOTALS ${Math.min(leaders, standings.scorers)}`);
  return isCurrent(reply, standings) ? reply : undefined;
}
