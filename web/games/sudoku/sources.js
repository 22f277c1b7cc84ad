/** The ways in which a host can choose a round's Sudoku. */

import { CommandError, ConnectionError, ignoreFailure } from "../../net/errors.js";
import { h } from "../../ui/dom.js";

/** @import { SendCommand } from "../../net/messages.d.ts" */

/** The list offers this many pages of `PUZZLES`. The name of any later puzzle can be typed. */
const PAGES_LISTED = 5;
let listsMade = 0;

/** @param {SendCommand} send */
function createNameField(send) {
  const list = h("datalist", { id: `puzzle-names-${listsMade++}` });
  const input = h("input", { list: list.id, spellcheck: "false", autocapitalize: "off" });
  async function fill() {
    for (let page = 1; page <= PAGES_LISTED; page++) {
      const { rows, pages } = await send(`PUZZLES ${page}`);
      list.append(...rows.map(({ name, level }) => new Option(`${name} (${level})`, name)));
      if (page >= pages) return;
    }
  }
  input.addEventListener("focus", () => fill().catch(ignoreFailure), { once: true });
  return /** @type {[HTMLInputElement, HTMLElement]} */ ([input, list]);
}

/**
 * Has the server turn pasted text into the 81 characters of a grid.
 * @param {string} body
 */
async function readGrid(body) {
  const answer = await fetch("/grid", { method: "POST", body })
    .then((response) => response.json())
    .catch(() => undefined);
  if (!answer) throw new ConnectionError();
  if (answer.problem) throw new CommandError(answer.problem);
  return answer.grid;
}

/** @param {import("../../ui/option-fields.js").Values} values */
function sharing({ codes, format }) {
  if (format === "knockout" && codes === "same") return "Each pair gets its own shuffle of it.";
  return codes === "each"
    ? "With “One each”, every player gets their own shuffle of it."
    : "Everybody gets it as it is.";
}

/** @type {import("../sources.js").Sources} */
export const sudokuSources = {
  label: "Puzzle",
  noun: "puzzle",
  randomOption: "level",
  list: [
    {
      name: "puzzle",
      choice: "From the server’s folder",
      label: "Name of the puzzle",
      createField: createNameField,
      advice: (values) => `Choose a name from the list, or type one. ${sharing(values)}`,
      read: async (text) => text.trim().replace(/\s+/g, "_"),
    },
    {
      name: "grid",
      choice: "A grid that I paste",
      label: "Your grid",
      createField: () => [h("textarea", { rows: 9, wrap: "off", spellcheck: "false" })],
      advice: (values) =>
        `Paste nine rows, with a dot or a 0 for each empty cell, or paste from a spreadsheet. ${sharing(values)}`,
      read: readGrid,
    },
  ],
};
