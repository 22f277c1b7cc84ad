/** A game of Sudoku: turns keys and taps into moves, and redraws the board from the server's. */

import { HintPanel } from "../../coach/hint-panel.js";
import { button, h, setChildren } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { keypad } from "../../ui/keypad.js";
import { announce, reportErrors } from "../../ui/notices.js";
import { cellName, DIGITS, SudokuGrid } from "./grid.js";

/** @import { Message } from "../../net/protocol.js" */
/** @import { Commands } from "../interface.js" */
/** @import { Board } from "./grid.js" */

const KEYBOARD_HELP =
  "Arrows move, 1 to 9 fill, Backspace erases, N switches notes, Z undoes, Y redoes.";

export class SudokuView {
  #hintPanel = new HintPanel(() => this.#queueMove(() => "HINT"));
  hintButton = this.#hintPanel.button;
  #commands;
  #grid;
  /** @type {Required<Board>} */
  #board;
  #counter = h("span");
  #checkResult = h("span", { role: "status" });
  #notesButton = button("Notes", () => this.#toggleNotes(), { "aria-pressed": "false" });
  #controls;
  #caption = h("p", { class: "muted" }, "This is the solution.");
  #isNotesMode = false;
  /** Moves go one at a time, because a note is worked out from the board that the last one left. */
  #queue = Promise.resolve();
  /**
   * The replies to CHECK and HINT for the entries as they stand. Asking again would be charged again.
   * @type {Map<string, Message>}
   */
  #answers = new Map();

  /**
   * @param {Message} game The message that started or resumed it.
   * @param {Commands} commands
   */
  constructor(game, commands) {
    this.#commands = commands;
    this.#board = readBoard(game);
    this.#grid = new SudokuGrid("Sudoku", this.#board);
    this.#grid.makePlayable();
    this.#controls = h(
      "div",
      { class: "game-controls" },
      h("p", { class: "split" }, this.#counter, this.#checkResult),
      keypad(
        DIGITS,
        (digit) => this.#enter(digit),
        button("Erase", () => this.#erase()),
        this.#notesButton,
        button("Undo", () => this.#queueMove(() => "UNDO")),
        button("Redo", () => this.#queueMove(() => "REDO")),
        button("Check", () => this.#queueMove(() => "CHECK"), { class: "check" }),
        this.hintButton,
      ),
      this.#hintPanel.element,
      h("p", { class: "muted" }, "A check takes a point off your score for each wrong cell."),
      h("p", { class: "muted keyboard-help" }, KEYBOARD_HELP),
    );
    this.element = h("div", { class: "game-layout sudoku" }, this.#grid.element, this.#controls);
    this.element.addEventListener("keydown", (event) => this.#onKeyDown(event));
    this.#drawCounter(game.score ?? 0);
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#grid.focus(options);
  }

  /** @param {string} [solution] */
  end(solution) {
    this.#controls.hidden = true;
    if (!solution) return;
    this.#grid.draw({ grid: solution, givens: this.#board.givens });
    this.element.append(this.#caption);
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const key = event.key.toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !"zy".includes(key);
    if (this.#controls.hidden || isShortcut) return;
    if (/^[1-9]$/.test(key)) this.#enter(key);
    else if (["backspace", "delete", "0"].includes(key)) this.#erase();
    else if (key === "n") this.#toggleNotes();
    else if (key === "z") this.#queueMove(() => (event.shiftKey ? "REDO" : "UNDO"));
    else if (key === "y") this.#queueMove(() => "REDO");
    else return;
    event.preventDefault();
  }

  #toggleNotes() {
    this.#isNotesMode = !this.#isNotesMode;
    this.#notesButton.setAttribute("aria-pressed", String(this.#isNotesMode));
    this.element.classList.toggle("notes-mode", this.#isNotesMode);
    announce(this.#isNotesMode ? "Notes on" : "Notes off");
  }

  /** @param {string} digit */
  #enter(digit) {
    const index = this.#grid.selected;
    const cell = cellName(index);
    if (this.#isNotesMode) {
      this.#queueMove(() => `NOTE ${cell} ${toggled(this.#board.notes.get(cell) ?? "", digit)}`);
      return;
    }
    // A winning move ends the game, so there may be no board left to ask for.
    const drawWin = () => {
      const { grid } = this.#board;
      this.end(grid.slice(0, index) + digit + grid.slice(index + 1));
    };
    this.#queueMove(() => `PUT ${cell}${digit}`, drawWin);
  }

  #erase() {
    const cell = cellName(this.#grid.selected);
    this.#queueMove(() => `ERASE ${cell}`);
  }

  /**
   * @param {() => string} command Called when the move's turn comes.
   * @param {() => void} [won]
   */
  #queueMove(command, won) {
    const run = async () => {
      if (this.#controls.hidden) return;
      const line = command();
      const answer = this.#answers.get(line);
      if (answer) return this.#showReply(answer);
      const reply = await this.#commands.move(line);
      if (line === "CHECK" || line === "HINT") this.#answers.set(line, reply);
      else if (reply.word !== "noted") this.#answers.clear();
      if (reply.word === "won") won?.();
      else this.#redraw(reply, await this.#commands.query("SHOW"));
    };
    this.#queue = this.#queue.then(() => reportErrors(run));
  }

  /**
   * @param {Message} reply
   * @param {Message} shown
   */
  #redraw(reply, shown) {
    const before = this.#board;
    this.#board = readBoard(shown);
    // Keep the hint when only notes changed, as a player uses notes to follow its reasoning.
    if (shown.grid === before.grid) this.#board.hinted = before.hinted;
    else this.#hintPanel.clear();
    this.#drawCounter(shown.score);
    this.#showReply(reply);
  }

  /** @param {Message} reply */
  #showReply(reply) {
    if (reply.word === "hint") this.#showHint(reply);
    this.#grid.draw(this.#board);
    setChildren(this.#checkResult, checkResult(reply));
  }

  /** @param {Message} hint */
  #showHint({ row, column, digit, technique, lines }) {
    const cell = `${row}${column}`;
    this.#board.hinted = cell;
    this.#grid.goTo(cell);
    const action = technique === "mistake" ? "Erase" : `Put ${digit} in`;
    this.#hintPanel.show(lines, `${action} row ${row}, column ${column}`);
  }

  /** @param {number} score */
  #drawCounter(score) {
    const empty = [...this.#board.grid].filter((digit) => digit === ".").length;
    setChildren(this.#counter, `${empty} to fill · score ${score}`);
  }
}

/** @param {string | null | undefined} value */
const splitList = (value) => value?.split(",") ?? [];

/**
 * @param {string} notes
 * @param {string} digit
 */
const toggled = (notes, digit) =>
  notes.includes(digit) ? notes.replace(digit, "") : notes + digit;

/** @param {Message} game One that has just started has no `givens`, as its grid holds only givens. */
function readBoard({ grid, givens = grid, notes, wrong }) {
  const pairs = splitList(notes).map((pair) => /** @type {[string, string]} */ (pair.split(":")));
  return { grid, givens, notes: new Map(pairs), wrong: new Set(splitList(wrong)), hinted: "" };
}

/** @param {Message} reply */
function checkResult({ word, errors, empty }) {
  if (errors) return `${plural(errors, "cell")} wrong`;
  if (word === "checked") return "Right so far";
  return empty === 0 ? "Full, but not solved" : "";
}
