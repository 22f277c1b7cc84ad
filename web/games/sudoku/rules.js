/** The rules of Sudoku, with a worked example. */

import { h } from "../../ui/dom.js";

const PARAGRAPHS = [
  "Fill the grid so that each row, each column and each bold box holds 1 to 9 once. Choose a cell, then a digit.",
  "Example: a row holds 5 3 4 6 7 8 9 and has two gaps, so they take 1 and 2. If one gap’s column already has a 1, that gap is 2, and the other is 1.",
  "Notes are small digits to remind you of what might fit. Check marks your wrong cells, and takes a point off your score for each, every time.",
];

export const sudokuRules = () => PARAGRAPHS.map((text) => h("p", {}, text));
