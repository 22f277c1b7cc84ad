/** A game of Sudoku: turns keys and taps into moves, and redraws the board from the server's. */

import { Advice } from "../coach/advice.js";
import { button, fill, h } from "../ui/dom.js";
import { announce, attempt } from "../ui/notices.js";
import { count } from "../ui/words.js";
import { cellName, DIGITS, Grid } from "./grid.js";
import { pad } from "./pad.js";

/** @import { Ask, Message } from "../net/wire.js" */
/** @import { Board } from "./grid.js" */

const KEYS = "Arrows move, 1 to 9 fill, Backspace erases, N switches notes, Z undoes, Y redoes.";

export class SudokuView {
  advice = new Advice(() => this.#send(() => "HINT"));
  #table;
  #grid;
  /** @type {Required<Board>} */
  #board;
  #tally = h("span");
  #verdict = h("span", { role: "status" });
  #notesKey = button("Notes", () => this.#switchNotes(), { "aria-pressed": "false" });
  #controls;
  #caption = h("p", { class: "hint" }, "This is the solution.");
  #isNoting = false;
  /** Moves go one at a time, because a note is worked out from the board that the last one left. */
  #queue = Promise.resolve();

  /**
   * @param {Message} game The message that started or resumed it.
   * @param {{move: Ask, look: Ask}} table
   */
  constructor(game, table) {
    this.#table = table;
    this.#board = readBoard(game, new Set());
    this.#grid = new Grid("Sudoku", this.#board);
    this.#grid.makePlayable();
    this.#controls = h(
      "div",
      { class: "entry" },
      h("p", { class: "spread" }, this.#tally, this.#verdict),
      pad(
        DIGITS,
        (digit) => this.#enter(digit),
        button("Erase", () => this.#erase()),
        this.#notesKey,
        button("Undo", () => this.#send(() => "UNDO")),
        button("Redo", () => this.#send(() => "REDO")),
        button("Check", () => this.#send(() => "CHECK"), { class: "check" }),
        this.advice.key,
      ),
      this.advice.element,
      h("p", { class: "hint" }, "A check takes a point off your score for each wrong cell."),
      h("p", { class: "hint keyboard" }, KEYS),
    );
    this.element = h("div", { class: "sudoku" }, this.#grid.element, this.#controls);
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.#drawTally(game.score ?? 0);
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
  #press(event) {
    const key = event.key.toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !"zy".includes(key);
    if (this.#controls.hidden || isShortcut) return;
    if (/^[1-9]$/.test(key)) this.#enter(key);
    else if (["backspace", "delete", "0"].includes(key)) this.#erase();
    else if (key === "n") this.#switchNotes();
    else if (key === "z") this.#send(() => (event.shiftKey ? "REDO" : "UNDO"));
    else if (key === "y") this.#send(() => "REDO");
    else return;
    event.preventDefault();
  }

  #switchNotes() {
    this.#isNoting = !this.#isNoting;
    this.#notesKey.setAttribute("aria-pressed", String(this.#isNoting));
    this.element.classList.toggle("noting", this.#isNoting);
    announce(this.#isNoting ? "Notes on" : "Notes off");
  }

  /** @param {string} digit */
  #enter(digit) {
    const index = this.#grid.selected;
    const cell = cellName(index);
    if (this.#isNoting) {
      this.#send(() => `NOTE ${cell} ${toggled(this.#board.notes.get(cell) ?? "", digit)}`);
      return;
    }
    // A winning move ends the game, so there may be no board left to ask for.
    const drawWin = () => {
      const { grid } = this.#board;
      this.end(grid.slice(0, index) + digit + grid.slice(index + 1));
    };
    this.#send(() => `PUT ${cell}${digit}`, drawWin);
  }

  #erase() {
    const cell = cellName(this.#grid.selected);
    this.#send(() => `ERASE ${cell}`);
  }

  /**
   * @param {() => string} command Called when the move's turn comes.
   * @param {() => void} [won]
   */
  #send(command, won) {
    const run = async () => {
      const reply = await this.#table.move(command());
      if (reply.word === "won") won?.();
      else this.#redraw(reply, await this.#table.look("SHOW"));
    };
    this.#queue = this.#queue.then(() => attempt(run));
  }

  /**
   * @param {Message} reply
   * @param {Message} shown
   */
  #redraw(reply, shown) {
    const before = this.#board;
    // What a check said of a cell holds until that cell changes.
    const stillWrong = [...before.grid]
      .flatMap((digit, index) => (digit === shown.grid[index] ? [cellName(index)] : []))
      .filter((cell) => before.wrong.has(cell));
    const wrong = reply.word === "checked" ? list(reply.wrong) : stillWrong;
    this.#board = readBoard(shown, new Set(wrong));
    // A hint outlasts notes, which are how a player follows its reasoning.
    if (shown.grid === before.grid) this.#board.hinted = before.hinted;
    else this.advice.clear();
    if (reply.word === "hint") this.#point(reply);
    this.#grid.draw(this.#board);
    this.#drawTally(shown.score);
    fill(this.#verdict, verdict(reply));
  }

  /** @param {Message} hint */
  #point({ row, column, digit, technique, lines }) {
    const cell = `${row}${column}`;
    const isMistake = technique === "mistake";
    if (isMistake) this.#board.wrong.add(cell);
    this.#board.hinted = cell;
    this.#grid.goTo(cell);
    const action = isMistake ? "Erase" : `Put ${digit} in`;
    this.advice.show(lines, `${action} row ${row}, column ${column}`);
  }

  /** @param {number} score */
  #drawTally(score) {
    const empty = [...this.#board.grid].filter((digit) => digit === ".").length;
    fill(this.#tally, `${empty} to fill · score ${score}`);
  }
}

/** @param {string | null | undefined} value */
const list = (value) => value?.split(",") ?? [];

/**
 * @param {string} notes
 * @param {string} digit
 */
const toggled = (notes, digit) =>
  notes.includes(digit) ? notes.replace(digit, "") : notes + digit;

/**
 * @param {Message} game A game that has just started has no `givens`, as its grid is just those.
 * @param {Set<string>} wrong
 */
function readBoard({ grid, givens = grid, notes }, wrong) {
  const pairs = list(notes).map((pair) => /** @type {[string, string]} */ (pair.split(":")));
  return { grid, givens, notes: new Map(pairs), wrong, hinted: "" };
}

/** @param {Message} reply */
function verdict({ word, errors, empty }) {
  if (word === "checked") return errors ? `${count(errors, "cell")} wrong` : "Right so far";
  return empty === 0 ? "Full, but not solved" : "";
}
