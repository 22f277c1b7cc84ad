/** The lines that a player's status has in every format. */

import { hasClosed } from "../net/standings.js";
import { h } from "../ui/dom.js";
import { ordinal } from "../ui/format.js";

/** @import { Ending, Standings, TotalRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */

/** @type {Record<Ending, string>} */
const ENDINGS = {
  solved: "You solved it!",
  "out-of-tries": "You ran out of tries",
  "gave-up": "You gave up",
  "time-up": "You ran out of time",
  stopped: "Not solved this time",
};

/** @param {Ending} ending */
export const endingText = (ending) => ENDINGS[ending];

/**
 * The headline for a player who has no game to be told of.
 * @param {Standings} standings
 */
export const noGameText = (standings) =>
  hasClosed(standings) ? "You were not in this round" : "You’re in!";

/** @param {Child[]} children */
export const line = (...children) => h("span", { class: "line" }, ...children);

/** @param {GamePanel} panel */
export function answerLines({ game, answer }) {
  const answerLine = answer && game?.player.answerLine?.(answer);
  return answerLine ? [line(...answerLine)] : [];
}

/** @param {TotalRow} row */
export const finalPlace = ({ place, tied }) =>
  `You ${tied ? "tied for" : "finished"} ${ordinal(place)} overall`;
