/** Choosing a code for another player, and watching their guesses at it. */

import { h } from "../../ui/dom.js";
import { CodeEntry } from "./code-entry.js";
import { clueHeadings, clueRow, scoreText } from "./marks.js";
import { tiles } from "./tiles.js";

/** @import { DuelPart } from "../interface.d.ts" */
/** @import { Bulls } from "./index.js" */

/** @type {DuelPart<Bulls>} */
export const bullsDuel = {
  createChooser({ digits }, choose, draft) {
    /** @type {CodeEntry} */
    const entry = new CodeEntry({
      name: "secret",
      verb: "Choose",
      digits,
      draft,
      submit: async (code) => (await choose(code)) || entry.putBack(code),
    });
    return {
      element: h("div", { class: "game-layout bulls" }, entry.form),
      focus: (options) => entry.focus(options),
      onKeyDown: (event) => entry.onKeyDown(event),
      confirm: () => entry.submitIfWhole(),
      unconfirmed: () => entry.untriedCode,
    };
  },
  answerFigure: tiles,
  moveText: (clue) => `${clue.guess}: ${scoreText(clue)}`,
  moveTable: (rows) =>
    h("table", { class: "data-table clues" }, clueHeadings(), h("tbody", {}, ...rows.map(clueRow))),
};
