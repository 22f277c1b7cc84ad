/** A game of Sudoku: turns keys and taps into moves, and shows each before the server answers. */

import { HintPanel } from "../../coach/hint-panel.js";
import { button, h, setChildren } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { keypad } from "../../ui/keypad.js";
import { announce } from "../../ui/notices.js";
import { editCommand, edited, readBoard, readCells } from "./board.js";
import { Findings, readHint } from "./findings.js";
import { cellName, DIGITS, lineNumbers, SudokuGrid } from "./grid.js";
import { cellText, citedCells, coachParagraphs } from "./wording.js";

/** @import { AnyOf, Dealt, Resumed } from "../../net/messages.d.ts" */
/** @import { Draft } from "../../places/draft.js" */
/** @import { About, Move, MoveReply, Play } from "../interface.d.ts" */
/** @import { Edit, PlayedBoard } from "./board.js" */
/** @import { Hint } from "./findings.js" */
/** @import { Sudoku } from "./index.js" */

const KEYBOARD_HELP =
  "Arrows move, 1 to 9 fill, Backspace erases. N notes, C check, H hint, Z undo, Y redo.";

/** @param {About<Sudoku, Dealt>} game */
const endsWithCheck = ({ last_move }) => last_move === "check" || last_move === "hint";

export class SudokuView {
  #hintPanel = new HintPanel(() => this.#hint());
  hintButton = this.#hintPanel.button;
  #play;
  #draft;
  #findings;
  #grid;
  /** As the server last gave it. */
  #board;
  /** The edits that are shown, and not yet answered. @type {Edit[]} */
  #edits = [];
  /** @type {{hinted?: string, cited?: Set<string>}} */
  #hintMarks = {};
  #counter = h("span");
  #checkResult = h("span", { role: "status" });
  #notesButton = button("Notes", () => this.#toggleNotes(), { "aria-pressed": "false" });
  #controls;
  #caption = h("p", { class: "muted" }, "This is the solution.");
  #isNotesMode = false;
  /** @type {string | undefined} */
  #solution;

  /**
   * @param {About<Sudoku, Dealt>} game
   * @param {Play<Sudoku>} play
   * @param {Draft} draft
   */
  constructor(game, play, draft) {
    const saved = draft.read();
    this.#play = play;
    this.#draft = draft;
    this.#findings = new Findings(saved.findings);
    this.#board = readBoard(game);
    this.#grid = new SudokuGrid("Sudoku", this.#board);
    this.#grid.makePlayable((selected) => draft.save({ selected }), saved.selected);
    this.#controls = h(
      "div",
      { class: "game-controls" },
      h("p", { class: "split progress" }, this.#counter, this.#checkResult),
      keypad(
        DIGITS,
        (digit) => this.#enter(digit),
        button("Erase", () => this.#edit({})),
        this.#notesButton,
        button("Undo", () => this.#step("UNDO")),
        button("Redo", () => this.#step("REDO")),
        button("Check", () => this.#check(), { class: "check" }),
        this.hintButton,
      ),
      this.#hintPanel.element,
      h("p", { class: "muted" }, "A check takes a point off your score for each wrong cell."),
      h("p", { class: "muted keyboard-help" }, KEYBOARD_HELP),
    );
    const board = h("div", { class: "board" }, ...lineNumbers(), this.#grid.element);
    this.element = h("div", { class: "game-layout sudoku" }, board, this.#controls);
    this.#setNotesMode(Boolean(saved.isNotesMode));
    this.#restoreAnswers(game, saved.selected !== undefined);
    this.#draw();
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#grid.focus(options);
  }

  /** @param {About<Sudoku, Resumed>} resumed */
  resume(resumed) {
    this.#setBoard(readBoard(resumed));
    if (endsWithCheck(resumed)) this.#learn(resumed);
    this.#draw();
  }

  /** @param {string} [solution] */
  end(solution) {
    this.#controls.hidden = true;
    this.#solution ??= solution;
    this.#draw();
    if (this.#solution) this.#grid.element.after(this.#caption);
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey || event.altKey) && !"zy".includes(key)) return;
    if (event.repeat && "nch".includes(key)) return;
    if (/^[1-9]$/.test(key)) this.#enter(key);
    else if (["backspace", "delete", "0"].includes(key)) this.#edit({});
    else if (key === "n") this.#toggleNotes();
    else if (key === "c") this.#check();
    else if (key === "h" && !this.hintButton.hidden) this.#hint();
    else if (key === "z") this.#step(event.shiftKey ? "REDO" : "UNDO");
    else if (key === "y") this.#step("REDO");
    else if (!this.#grid.moveByKey(event.key)) return;
    event.preventDefault();
  }

  #toggleNotes() {
    this.#setNotesMode(!this.#isNotesMode);
    announce(this.#isNotesMode ? "Notes on" : "Notes off");
  }

  /** @param {boolean} isNotesMode */
  #setNotesMode(isNotesMode) {
    this.#isNotesMode = isNotesMode;
    this.#draft.save({ isNotesMode });
    this.#notesButton.setAttribute("aria-pressed", String(isNotesMode));
    this.element.classList.toggle("notes-mode", isNotesMode);
  }

  /** @param {string} digit */
  #enter(digit) {
    this.#edit(this.#isNotesMode ? { note: digit } : { digit });
  }

  /** @param {Omit<Edit, "cell">} change */
  #edit(change) {
    const edit = { ...change, cell: cellName(this.#grid.selected) };
    this.#edits.push(edit);
    this.#draw();
    this.#send(
      () => editCommand(this.#board, edit),
      (reply, shown) => {
        this.#edits.shift();
        // A resumed board has the edit already.
        if (reply && !shown && reply.word !== "resumed") this.#setBoard(edited(this.#board, edit));
        if (reply?.word === "won") this.end(this.#board.grid);
      },
    );
  }

  /** @param {"UNDO" | "REDO"} line */
  #step(line) {
    this.#send(() => line);
  }

  #check() {
    this.#send(
      () => (this.#findings.isChecked(this.#board) ? undefined : "CHECK"),
      (reply) => {
        if (reply) this.#learn(reply);
        if (this.#findings.isChecked(this.#board)) this.#showCheck();
      },
    );
  }

  #hint({ line = "HINT", keepsSelection = false } = {}) {
    this.#send(
      () => (this.#findings.hintFor(this.#board) ? undefined : line),
      (reply) => {
        if (reply) this.#learn(reply);
        const hint = reply?.word === "hint" ? readHint(reply) : this.#findings.hintFor(this.#board);
        if (!hint) return;
        if (this.#board.wrong.size) this.#showCheck();
        this.#showHint(hint);
        // This comes last, so that a screen too short for both shows the cell and the hint's start.
        if (!keepsSelection) this.#grid.goTo(`${hint.row}${hint.column}`);
      },
    );
  }

  /**
   * Shows again what the latest check or hint said, at no cost.
   * @param {About<Sudoku, Dealt>} game
   * @param {boolean} keepsSelection
   */
  #restoreAnswers(game, keepsSelection) {
    if (endsWithCheck(game)) this.#learn(game);
    if (game.last_move === "check") this.#showCheck();
    const hadHint = !this.#board.wrong.size && this.#findings.hintFor(this.#board);
    if (game.last_move === "hint" || hadHint) this.#hint({ line: "HINT again", keepsSelection });
  }

  /**
   * @param {AnyOf<MoveReply<Sudoku> | About<Sudoku, Dealt>>} answer The reply to a check or a hint,
   *   or a game that resumed just after one.
   */
  #learn(answer) {
    this.#board = { ...this.#board, wrong: readCells(answer.wrong) };
    this.#findings.addCheck(this.#board);
    if (answer.word === "hint") this.#findings.addHint(this.#board, readHint(answer));
    this.#draft.save({ findings: this.#findings });
  }

  /**
   * @param {() => string | undefined} line
   * @param {Move<Sudoku>["onDone"]} [onDone]
   */
  #send(line, onDone) {
    this.#play({
      line,
      query: "SHOW",
      onDone: (reply, shown) => {
        if (shown?.word === "board") this.#setBoard(readBoard(shown));
        onDone?.(reply, shown);
        this.#draw();
      },
    });
  }

  /** @param {PlayedBoard} board */
  #setBoard(board) {
    // Keep the hint when only notes changed, as a player uses notes to follow its reasoning.
    if (board.grid !== this.#board.grid) {
      this.#hintMarks = {};
      this.#hintPanel.clear();
      setChildren(this.#checkResult, board.grid.includes(".") ? "" : "Full, but not solved");
    }
    this.#board = board;
  }

  #showCheck() {
    const errors = this.#board.wrong.size;
    setChildren(this.#checkResult, errors ? `${plural(errors, "cell")} wrong` : "Right so far");
  }

  /** @param {Hint} hint */
  #showHint({ row, column, digit, technique, lines }) {
    const cell = `${row}${column}`;
    this.#hintMarks = { hinted: cell, cited: citedCells(lines) };
    const action = technique === "mistake" ? "Erase" : `Put ${digit} in`;
    this.#hintPanel.show(coachParagraphs(lines), `${action} ${cellText(cell)}`);
  }

  #draw() {
    const board = this.#edits.reduce(edited, this.#board);
    const empty = [...board.grid].filter((digit) => digit === ".").length;
    // A full grid's longer status needs the room.
    const label = empty ? `${empty} to fill · score` : "Score";
    setChildren(this.#counter, `${label} ${board.score}`);
    if (this.#solution) this.#grid.draw({ grid: this.#solution, givens: board.givens });
    else this.#grid.draw({ ...board, ...this.#hintMarks });
  }
}
