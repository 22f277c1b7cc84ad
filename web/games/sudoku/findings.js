/** What checks and hints have already shown, so that no point is spent to learn it again. */

import { cellIndex } from "./board.js";
import { cellName } from "./grid.js";
import { cellText } from "./wording.js";

/** @import { SudokuHint, Words } from "../../protocol.d.ts" */
/** @import { PlayedBoard } from "./board.js" */

/**
 * The fields of a reply to `HINT` that are shown, and that the tab keeps through a reload.
 * @typedef {Pick<SudokuHint, "row" | "column" | "digit" | "technique"> & {lines: string[]}} Hint
 */

/**
 * @param {SudokuHint & Words} reply
 * @returns {Hint}
 */
export function readHint({ row, column, digit, technique, lines = [] }) {
  return { row, column, digit, technique, lines };
}

export class Findings {
  /** A grid of the digits that have been found right. The board marks those found wrong. */
  #right;
  /** The latest hint, and the grid that it is for. @type {{grid: string, hint: Hint} | undefined} */
  #hinted;

  /** @param {{right?: string, hinted?: {grid: string, hint: Hint}}} [saved] As `toJSON` gave it. */
  constructor({ right = ".".repeat(81), hinted } = {}) {
    this.#right = right;
    this.#hinted = hinted;
  }

  toJSON() {
    return { right: this.#right, hinted: this.#hinted };
  }

  /**
   * A hint counts as a check too, as it marks every wrong cell.
   * @param {PlayedBoard} board As the check left it.
   */
  addCheck({ grid, wrong }) {
    this.#right = [...grid]
      .map((digit, index) =>
        digit === "." || wrong.has(cellName(index)) ? this.#right[index] : digit,
      )
      .join("");
  }

  /**
   * @param {PlayedBoard} board
   * @param {Hint} hint
   */
  addHint({ grid }, hint) {
    this.#hinted = { grid, hint };
  }

  /**
   * Whether every entry is known to be right or marked wrong, so that a check would add nothing.
   * @param {PlayedBoard} board
   */
  isChecked({ grid, givens, wrong }) {
    return [...grid].every(
      (digit, index) =>
        [".", givens[index], this.#right[index]].includes(digit) || wrong.has(cellName(index)),
    );
  }

  /**
   * The hint for this board, if it can be given without asking.
   * @param {PlayedBoard} board
   * @returns {Hint | undefined}
   */
  hintFor({ grid, wrong }) {
    const [cell] = wrong;
    if (cell) return eraseHint(cell, Number(grid[cellIndex(cell)]));
    const hint = this.#hinted?.grid === grid ? this.#hinted.hint : undefined;
    // A wrong digit that was erased and put back has lost its mark, which only the server restores.
    return hint?.technique === "mistake" ? undefined : hint;
  }
}

/**
 * @param {string} cell
 * @param {number} digit
 * @returns {Hint}
 */
function eraseHint(cell, digit) {
  const [row, column] = [...cell].map(Number);
  const lines = [`The ${digit} at ${cellText(cell)} is marked wrong.`];
  return { row, column, digit, technique: "mistake", lines };
}
