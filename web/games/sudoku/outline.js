/** A finalist's Sudoku on the projector: which cells are filled, and never with what. */

import { svg } from "../../ui/dom.js";

/** @import { Outline } from "../interface.d.ts" */
/** @import { Sudoku } from "./index.js" */

/** In the drawing's own units, with a cell one unit wide. */
export const SIDE = 9;
const KEY_HEIGHT = 0.9;

/**
 * @param {string} mark `#` for a given, `o` for an entry, and `.` for an empty cell.
 * @param {number} x
 * @param {number} y
 */
function cell(mark, x, y) {
  const square = svg("rect", { class: mark === "#" && "is-given", x, y, width: 1, height: 1 });
  if (mark !== "o") return [square];
  return [square, svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.33 })];
}

/** @param {number} index */
export const box = (index) =>
  svg("rect", {
    class: "is-box",
    x: (index % 3) * 3,
    y: Math.floor(index / 3) * 3,
    width: 3,
    height: 3,
  });

function key() {
  const y = SIDE + 0.55;
  return svg(
    "g",
    { class: "outline-key" },
    svg("rect", { class: "is-given", x: 1.4, y: y - 0.25, width: 0.5, height: 0.5 }),
    svg("text", { x: 2.1, y: y + 0.17 }, "given"),
    svg("circle", { cx: 4.9, cy: y, r: 0.25 }),
    svg("text", { x: 5.35, y: y + 0.17 }, "filled in"),
  );
}

/** @type {Outline<Sudoku>} */
export const sudokuOutline = {
  draw(board, _setup, size) {
    const marks = [...(board ?? ".".repeat(SIDE * SIDE))];
    const count = (/** @type {string} */ wanted) => marks.filter((mark) => mark === wanted).length;
    const hasKey = size === "large";
    return svg(
      "svg",
      {
        class: "sudoku-outline",
        viewBox: `-0.1 -0.1 ${SIDE + 0.2} ${SIDE + 0.2 + (hasKey ? KEY_HEIGHT : 0)}`,
        role: "img",
        "aria-label": `${count("o")} filled in, ${count(".")} empty.`,
      },
      ...marks.flatMap((mark, index) => cell(mark, index % SIDE, Math.floor(index / SIDE))),
      ...Array.from({ length: SIDE }, (_, index) => box(index)),
      hasKey ? key() : "",
    );
  },
};
