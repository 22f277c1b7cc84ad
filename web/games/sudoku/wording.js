/** Puts the protocol's short forms for Sudoku's moves, cells and boxes into words. */

import { paragraphs } from "../../coach/paragraphs.js";
import { h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";

const CELL = /\br([1-9])c([1-9])\b/g;
const BOXES = [
  "top-left",
  "top",
  "top-right",
  "left",
  "centre",
  "right",
  "bottom-left",
  "bottom",
  "bottom-right",
];

/** @param {string} cell Such as "25". */
export const cellText = (cell) => `row ${cell[0]}, column ${cell[1]}`;

/** @param {string} move Such as "put 257" or "note 25 137". */
export function moveText(move) {
  const [verb, argument = "", digits] = move.split(" ");
  const cell = cellText(argument);
  if (verb === "put") return `Put ${argument[2]} in ${cell}`;
  if (verb === "erase") return `Erased ${cell}`;
  if (verb === "note") {
    return digits ? `Noted ${[...digits].join(", ")} in ${cell}` : `Cleared the notes in ${cell}`;
  }
  if (verb === "undo") return `Undid ${plural(Number(argument || 1), "move")}`;
  return { redo: "Redid a move", check: "Checked", hint: "Took a hint" }[verb] ?? "Gave up";
}

/**
 * The cells that the coach's reasoning names, as the protocol does.
 * @param {string[]} lines
 */
export const citedCells = (lines) =>
  new Set([...lines.join(" ").matchAll(CELL)].map(([, row, column]) => row + column));

/**
 * The coach's reasoning. The grid numbers its rows and columns, but not its boxes.
 * @param {string[]} lines
 */
export function coachParagraphs(lines) {
  const worded = lines.map((line) =>
    line.replace(/\bbox ([1-9])\b/g, (_, box) => `the ${BOXES[box - 1]} box`),
  );
  const [cell] = citedCells(lines);
  const key = cell
    ? [h("p", { class: "muted" }, `r${cell[0]}c${cell[1]} is ${cellText(cell)}.`)]
    : [];
  return [...paragraphs(worded), ...key];
}
