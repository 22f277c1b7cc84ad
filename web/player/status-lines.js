/** The lines that a player's status has in every format. */

import { h } from "../ui/dom.js";
import { ordinal } from "../ui/format.js";

/** @import { TotalRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */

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
