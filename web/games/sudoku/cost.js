/** Tells a player what a check or a hint will cost, before they pay it. */

import { showDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";

/** @import { PlayedBoard } from "./board.js" */

const COST = "a point off your score for every wrong cell.";

/** The style sheet shows the sentence that fits whether hints are allowed. */
export const costNote = () =>
  h(
    "p",
    { class: "muted" },
    h("span", { class: "with-hints" }, `Check and Hint each take ${COST}`),
    h("span", { class: "without-hints" }, `Check takes ${COST}`),
  );

const FIRST_HINT =
  "If any of your digits is wrong, the hint marks it, and takes a point off your score for each. Otherwise it is free.";

/**
 * The warning that is due, if the cost could surprise the player.
 * @param {"Check" | "Hint"} action
 * @param {PlayedBoard} board
 * @param {boolean} knowsHintCost Whether they have been warned about a hint in this game.
 */
export function costWarning(action, { grid, givens, wrong }, knowsHintCost) {
  if (wrong.size) {
    const marked = `${plural(wrong.size, "cell is", "cells are")} still marked wrong.`;
    return `${marked} You would lose ${plural(wrong.size, "point")} again, and one more for each other wrong cell.`;
  }
  return action === "Hint" && !knowsHintCost && grid !== givens ? FIRST_HINT : undefined;
}

/**
 * @param {"Check" | "Hint"} action
 * @param {string} warning
 * @param {AbortSignal} signal
 */
export async function acceptsCost(action, warning, signal) {
  const question = action === "Check" ? "Check again?" : "Take a hint?";
  return Boolean(
    await showDialog(question, [h("p", {}, warning)], { [action]: "primary" }, signal),
  );
}
