/** Where a knockout stands, as the player's page and the host's show it. */

import { findGame } from "../games/index.js";
import { isolatedName } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { Reason, Standings } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */

/**
 * The champion, or how many could still become it.
 * @param {Standings} standings
 * @returns {Child[]}
 */
export function knockoutVerdict({ state, winner, unbeaten = 0 }) {
  if (winner) return [isolatedName(winner), " is the champion."];
  if (state === "over") return ["The knockout has no champion."];
  const [one, many] = state === "closed" ? ["was", "were"] : ["is", "are"];
  return [`${plural(unbeaten, `player ${one}`, `players ${many}`)} still unbeaten.`];
}

/**
 * Why a pair was won, as the end of a sentence.
 * @param {Reason | null} reason
 * @param {string} game
 * @param {[winner: string, loser: string]} pronouns
 */
export function pairReason(reason, game, [winner, loser]) {
  const { better = "did better", nearer = "came nearer" } = findGame(game)?.pairWins ?? {};
  /** @type {Record<Reason, string>} */
  const texts = {
    solved: `${winner} solved it, and ${loser} did not`,
    tries: `both solved it, and ${winner} ${better}`,
    time: `both solved it, and ${winner} did so first`,
    nearer: `neither solved it, and ${winner} ${nearer}`,
    lot: "neither solved it or was nearer, so lots were drawn",
    forfeit: `${loser} left the room`,
  };
  return (reason && texts[reason]) ?? `${winner} did better`;
}
