/** A player's name in a table, where a narrow screen must not break it in the middle of a word. */

import { playerLabel } from "./bots.js";
import { setCssVariables } from "./dom.js";
import { widestWord } from "./name-width.js";

/** @import { Labelled } from "./bots.js" */

/** Small type is a little wider than its share of the type that is measured. */
const SLACK = 1.05;

/**
 * As `playerLabel`, with the measure from which the style sheet sizes the name.
 * @param {Labelled} player
 */
export function tableLabel(player) {
  const [name, ...badges] = playerLabel(player);
  const width = widestWord(name.textContent ?? "") * SLACK;
  return [setCssVariables(name, { "word-ems": width }), ...badges];
}
