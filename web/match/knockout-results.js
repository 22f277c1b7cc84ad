/** Where a knockout stands, as every page shows it. */

import { hasClosed } from "../net/standings.js";
import { isolatedName } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { Standings } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */

/**
 * The champion, or how many could still become it.
 * @param {Standings} standings
 * @returns {Child[]}
 */
export function knockoutVerdict(standings) {
  const { state, winner, walkover, unbeaten = 0 } = standings;
  if (winner) return [isolatedName(winner), ` is the champion${byWalkover(walkover)}.`];
  if (state === "over") return ["The knockout has no champion."];
  const [one, many] = hasClosed(standings) ? ["was", "were"] : ["is", "are"];
  return [`${plural(unbeaten, `player ${one}`, `players ${many}`)} still unbeaten.`];
}

/** @param {boolean} [walkover] Whether the champion's opponent in the final had gone. */
export const byWalkover = (walkover) => (walkover ? ", by a walkover" : "");

/**
 * Makes a sentence of the server's words for what decided a pair, as it says them to a player.
 * @param {string} why
 */
export const whySentence = (why) => `${why[0].toUpperCase()}${why.slice(1)}.`;
