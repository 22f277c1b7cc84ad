/** A Sudoku board as the server gives it, and as it will be once a move has been made. */

/** @import { SudokuDescription, SudokuIntro } from "../../protocol.d.ts" */

/**
 * @typedef {object} PlayedBoard
 * @property {string} grid
 * @property {string} givens
 * @property {Map<string, string>} notes
 * @property {Set<string>} wrong
 * @property {number} score
 */

/**
 * A change to one cell: a digit to put, a note to switch on or off, or neither to erase.
 * @typedef {{cell: string, digit?: string, note?: string}} Edit
 */

/** @param {string} cell */
export const cellIndex = (cell) => (Number(cell[0]) - 1) * 9 + Number(cell[1]) - 1;

/** @param {string | null | undefined} value */
const splitList = (value) => value?.split(",") ?? [];

/** @param {string | null | undefined} value Such as "25,31". */
export const readCells = (value) => new Set(splitList(value));

/**
 * A game that has just started has no `givens`, because its grid holds nothing else.
 * @param {Pick<SudokuIntro, "grid"> & Partial<SudokuDescription>} game
 * @returns {PlayedBoard}
 */
export function readBoard({ grid, givens = grid, notes, wrong, score = 0 }) {
  const pairs = splitList(notes).map((pair) => /** @type {[string, string]} */ (pair.split(":")));
  return { grid, givens, notes: new Map(pairs), wrong: readCells(wrong), score };
}

/**
 * @param {PlayedBoard} board
 * @param {Edit} edit
 * @returns {PlayedBoard}
 */
export function edited(board, { cell, digit, note }) {
  const index = cellIndex(cell);
  const before = board.grid[index];
  if (board.givens[index] !== "." || (note && before !== ".")) return board;
  const notes = new Map(board.notes);
  if (note) return { ...board, notes: notes.set(cell, toggledNotes(board, cell, note)) };
  const wrong = new Set(board.wrong);
  notes.delete(cell);
  if (digit !== before) wrong.delete(cell);
  const grid = board.grid.slice(0, index) + (digit ?? ".") + board.grid.slice(index + 1);
  return { ...board, grid, notes, wrong };
}

/**
 * @param {PlayedBoard} board
 * @param {Edit} edit
 */
export function editCommand(board, { cell, digit, note }) {
  if (note) return `NOTE ${cell} ${toggledNotes(board, cell, note)}`.trim();
  return digit ? `PUT ${cell}${digit}` : `ERASE ${cell}`;
}

/**
 * @param {PlayedBoard} board
 * @param {string} cell
 * @param {string} note
 */
function toggledNotes(board, cell, note) {
  const notes = board.notes.get(cell) ?? "";
  return notes.includes(note) ? notes.replace(note, "") : [...notes, note].sort().join("");
}
