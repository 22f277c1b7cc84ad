/** A player's name in a table, where a narrow screen must not break it in the middle of a word. */

import { playerLabel } from "./bots.js";
import { setCssVariables } from "./dom.js";
import { widestWord } from "./name-width.js";

/** @import { StandingsRow, TotalRow } from "../protocol.d.ts" */
/** @import { Labelled } from "./bots.js" */

/** Names are measured in large type, and small type is a little wider in proportion. */
const SLACK = 1.05;

/**
 * As `playerLabel`, with the measure from which the style sheet sizes the name, and a mark on
 * the reader's own.
 * @param {Labelled & Partial<Pick<StandingsRow | TotalRow, "you">>} player
 */
export function tableLabel(player) {
  const [name, ...badges] = playerLabel(player);
  const width = widestWord(name.textContent ?? "") * SLACK;
  return [setCssVariables(name, { "word-ems": width }), ...badges, player.you ? " (you)" : ""];
}
