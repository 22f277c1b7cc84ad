/** Stands in for the view of a game that the server has and the pages do not. */

import { h } from "../ui/dom.js";

/** @import { GameView } from "../games/interface.d.ts" */

const INSTRUCTIONS = "You can play it from a terminal, with your resume code.";

/**
 * @param {string} id The game's name in the protocol.
 * @returns {GameView}
 */
export function terminalOnlyView(id) {
  const heading = h("h2", { tabindex: -1 }, `The game “${id}” has no page`);
  const element = h("div", { class: "card stack" }, heading, h("p", {}, INSTRUCTIONS));
  return { element, focus: (options) => heading.focus(options), end: () => element.remove() };
}
