/** A Sudoku's solution on the wall, with a ring round each cell that was most often wrong. */

import { h, svg } from "../../ui/dom.js";
import { box, SIDE } from "./outline.js";

/** @import { SudokuFigure, WrongCellRow } from "../../protocol.d.ts" */

/** @param {WrongCellRow} cell */
const ring = ({ row, column }) => svg("circle", { cx: column - 0.5, cy: row - 0.5, r: 0.45 });

/** @param {WrongCellRow} cell */
const keyLine = ({ row, column, digit, players, entered }) =>
  h(
    "li",
    {},
    h("b", {}, `Row ${row}, column ${column}`),
    players > 1
      ? ` is ${digit}, but ${players} of you got it wrong, most often with ${entered}.`
      : ` is ${digit}. One of you put ${entered}.`,
  );

/** @param {SudokuFigure} figure */
export function sudokuFigure({ grid, solution, rows }) {
  const cells = [...solution].map((digit, index) => {
    const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
    return {
      square: svg("rect", { class: grid[index] !== "." && "is-given", x, y, width: 1, height: 1 }),
      digit: svg("text", { x: x + 0.5, y: y + 0.75 }, digit),
    };
  });
  const picture = svg(
    "svg",
    {
      class: "sudoku-outline sudoku-figure",
      viewBox: `-0.1 -0.1 ${SIDE + 0.2} ${SIDE + 0.2}`,
      role: "img",
      "aria-label": "The solution",
    },
    ...cells.map((it) => it.square),
    ...Array.from({ length: SIDE }, (_, index) => box(index)),
    ...rows.map(ring),
    ...cells.map((it) => it.digit),
  );
  return { picture, key: rows.length ? [h("ul", {}, ...rows.map(keyLine))] : [] };
}
