/** Draws a Sudoku grid, and moves a selection around it by pointer or arrow keys. */

import { h, setChildren } from "../../ui/dom.js";

/**
 * @typedef {object} Board
 * @property {string} grid
 * @property {string} givens
 * @property {Map<string, string>} [notes] The noted digits, by cell.
 * @property {Set<string>} [wrong] The cells that a check or a hint has charged for.
 * @property {string} [hinted] The cell that the coach is pointing at.
 * @property {Set<string>} [cited] The cells that the coach's reasoning names.
 * @property {Set<string>} [unsent] The cells whose latest change the server does not have yet.
 */

export const DIGITS = "123456789";
const SIDE = DIGITS.length;

/** @type {Record<string, [down: number, across: number]>} */
const KEY_MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -SIDE],
  End: [0, SIDE],
};

/** @param {number} index */
const position = (index) => [Math.floor(index / SIDE), index % SIDE];

/**
 * A cell as the protocol names it, such as "25".
 * @param {number} index
 */
export const cellName = (index) => position(index).reduce((name, n) => name + DIGITS[n], "");

/** The numbers of the columns and the rows, by which the coach names cells. */
export const lineNumbers = () =>
  ["columns", "rows"].map((lines) =>
    h(
      "div",
      { class: `numbers ${lines}`, "aria-hidden": "true" },
      ...[...DIGITS].map((digit) => h("span", {}, digit)),
    ),
  );

export class SudokuGrid {
  #cells = Array.from({ length: SIDE * SIDE }, () => h("td"));
  /** The index of the selected cell, in a grid that is being played. @type {number | undefined} */
  #selected;
  #board;
  /** @type {(index: number) => void} */
  #onSelect = () => {};

  /**
   * @param {string} label
   * @param {Board} board
   */
  constructor(label, board) {
    this.#board = board;
    const rows = [...DIGITS].map((_, row) =>
      h("tr", {}, ...this.#cells.slice(row * SIDE, (row + 1) * SIDE)),
    );
    this.element = h(
      "table",
      { class: "sudoku-grid", "aria-label": label },
      h("tbody", {}, ...rows),
    );
    this.draw(board);
  }

  get selected() {
    return this.#selected ?? 0;
  }

  /**
   * Makes the grid one tab stop with a selected cell.
   * @param {(index: number) => void} onSelect
   * @param {number} [selected] By default the first that is empty.
   */
  makePlayable(onSelect, selected = Math.max(0, this.#board.grid.indexOf("."))) {
    this.#onSelect = onSelect;
    this.element.setAttribute("role", "grid");
    this.#cells.forEach((cell, index) => {
      cell.addEventListener("focus", () => this.#select(index));
    });
    this.#select(selected);
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#cells[this.selected].focus(options);
  }

  /**
   * Selects a cell, takes the focus there, and scrolls no further than it must to show it.
   * @param {string} name
   */
  goTo(name) {
    this.#select(this.#cells.findIndex((_, index) => cellName(index) === name));
    this.focus({ preventScroll: true });
    this.#cells[this.selected].scrollIntoView({ block: "nearest" });
  }

  /** @param {Board} board */
  draw(board) {
    this.#board = board;
    this.#cells.forEach((cell, index) => {
      this.#drawContent(cell, index);
      if (this.#selected !== undefined) this.#drawSelection(cell, index);
    });
  }

  /**
   * @param {HTMLElement} cell
   * @param {number} index
   */
  #drawContent(cell, index) {
    const name = cellName(index);
    const digit = this.#board.grid[index].replace(".", "");
    const notes = [...(this.#board.notes?.get(name) ?? "")];
    const isGiven = this.#board.givens[index] !== ".";
    const isWrong = this.#board.wrong?.has(name) ?? false;
    const isHinted = this.#board.hinted === name;
    const noted = [...DIGITS].map((note) => h("span", {}, notes.includes(note) ? note : ""));
    setChildren(cell, notes.length ? h("span", { class: "notes" }, ...noted) : digit);
    cell.classList.toggle("given", isGiven);
    cell.classList.toggle("wrong", isWrong);
    cell.classList.toggle("hinted", isHinted);
    cell.classList.toggle("cited", this.#board.cited?.has(name) ?? false);
    const isUnsent = this.#board.unsent?.has(name) ?? false;
    cell.classList.toggle("unsent", isUnsent);
    cell.title = isUnsent ? "Not sent yet" : "";
    const facts = [
      `Row ${name[0]}, column ${name[1]}: ${digit || "empty"}`,
      isGiven && "given",
      isWrong && "wrong",
      isHinted && "hinted",
      notes.length && `notes ${notes.join(" ")}`,
    ];
    cell.setAttribute("aria-label", facts.filter(Boolean).join(", "));
  }

  /**
   * @param {HTMLElement} cell
   * @param {number} index
   */
  #drawSelection(cell, index) {
    const { grid, givens } = this.#board;
    const [row, column] = position(index);
    const [selectedRow, selectedColumn] = position(this.selected);
    cell.tabIndex = index === this.selected ? 0 : -1;
    cell.setAttribute("aria-selected", String(index === this.selected));
    cell.setAttribute("aria-readonly", String(givens[index] !== "."));
    cell.classList.toggle("same-line", row === selectedRow || column === selectedColumn);
    cell.classList.toggle("same-digit", grid[index] !== "." && grid[index] === grid[this.selected]);
  }

  /** @param {number} index */
  #select(index) {
    this.#selected = index;
    this.#onSelect(index);
    this.draw(this.#board);
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it is one that moves the selection.
   */
  moveByKey(key) {
    const step = KEY_MOVES[key];
    if (!step) return false;
    const [row, column] = position(this.selected).map((n, axis) =>
      Math.min(SIDE - 1, Math.max(0, n + step[axis])),
    );
    this.#cells[row * SIDE + column].focus();
    return true;
  }
}
