/** A game of Sudoku: turns keys and taps into moves, and shows each before the server answers. */

import { HintPanel } from "../../coach/hint-panel.js";
import { button, h, setChildren } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { keypad } from "../../ui/keypad.js";
import { announce } from "../../ui/notices.js";
import { editCommand, edited, readBoard, readCells } from "./board.js";
import { acceptsCost, costNote, costWarning } from "./cost.js";
import { cellName, DIGITS, lineNumbers, SudokuGrid } from "./grid.js";
import { cellText, citedCells, coachParagraphs } from "./wording.js";

/** @import { Dealt, Resumed } from "../../net/messages.d.ts" */
/** @import { Draft } from "../../places/draft.js" */
/** @import { SudokuHint } from "../../protocol.d.ts" */
/** @import { About, Move, MoveReply, Play, SavedMove } from "../interface.d.ts" */
/** @import { Edit, PlayedBoard } from "./board.js" */
/** @import { Sudoku } from "./index.js" */

/** @typedef {Pick<SudokuHint, "row" | "column" | "digit" | "technique"> & {lines?: string[]}} Hint */

const keyboardHelp = () =>
  h(
    "p",
    { class: "muted keyboard-help" },
    "Arrows move, 1 to 9 fill, Backspace erases. N notes, C check, ",
    h("span", { class: "with-hints" }, "H hint, "),
    "Z undo, Y redo.",
  );

/** @param {string} grid */
const countEmpty = (grid) => [...grid].filter((digit) => digit === ".").length;

export class SudokuView {
  #hintPanel = new HintPanel(() => this.#hint());
  hintButton = this.#hintPanel.button;
  #play;
  #draft;
  /** The hint on show, and the grid that it is for. @type {{grid: string, hint: Hint} | undefined} */
  #hinted;
  /** Whether a check or a hint is on its way, so that a second press does not pay twice. */
  #isAsking = false;
  #playing = new AbortController();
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
      costNote(),
      keyboardHelp(),
    );
    const board = h("div", { class: "board" }, ...lineNumbers(), this.#grid.element);
    this.element = h("div", { class: "game-layout sudoku" }, board, this.#controls);
    this.#setNotesMode(Boolean(saved.isNotesMode));
    this.#restoreAnswers(game, saved.findings?.hinted, saved.selected !== undefined);
    this.#draw();
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#grid.focus(options);
  }

  /** @param {About<Sudoku, Resumed>} resumed */
  resume(resumed) {
    this.#setBoard(readBoard(resumed));
    this.#draw();
  }

  /** @param {SavedMove} saved */
  replay({ step, cell, digit, note }) {
    if (step === "UNDO" || step === "REDO") this.#step(step);
    else if (cell) this.#edit({ digit, note }, cell);
  }

  progressText() {
    const [left, blanks] = [this.#board.grid, this.#board.givens].map(countEmpty);
    return `${blanks - left} of ${blanks} filled`;
  }

  /** @param {string} [solution] */
  end(solution) {
    this.#playing.abort();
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
  #edit(change, cell = cellName(this.#grid.selected)) {
    const edit = { ...change, cell };
    this.#edits.push(edit);
    this.#draw();
    this.#send({
      saved: edit,
      line: () => editCommand(this.#board, edit),
      onDone: (reply, shown) => {
        this.#edits.shift();
        // A resumed board has the edit already.
        if (reply && !shown && reply.word !== "resumed") this.#setBoard(edited(this.#board, edit));
        if (reply?.word === "won") this.end(this.#board.grid);
      },
    });
  }

  /** @param {"UNDO" | "REDO"} step */
  #step(step) {
    this.#send({ saved: { step }, awaited: step === "UNDO" ? "Undo" : "Redo", line: () => step });
  }

  #check() {
    this.#ask("Check", (reply) => {
      if (reply.word === "checked") this.#board.wrong = readCells(reply.wrong);
      this.#showCheck();
    });
  }

  #hint() {
    // The hint that is on show is not asked for again, because each request counts as a hint.
    if (this.#hinted && !this.#edits.length) return this.#takeHint(this.#hinted.hint);
    this.#ask("Hint", (reply) => {
      if (reply.word !== "hint") return;
      this.#board.wrong = readCells(reply.wrong);
      this.#takeHint(reply);
    });
  }

  /**
   * Asks the server for a check or a hint, once the player knows what it may cost.
   * @param {"Check" | "Hint"} action
   * @param {(reply: MoveReply<Sudoku>) => void} onReply
   */
  async #ask(action, onReply) {
    if (this.#isAsking) return;
    const board = this.#edits.reduce(edited, this.#board);
    const warning = costWarning(action, board, Boolean(this.#draft.read().knowsHintCost));
    if (warning && !(await acceptsCost(action, warning, this.#playing.signal))) return;
    if (warning && action === "Hint") this.#draft.save({ knowsHintCost: true });
    this.#isAsking = true;
    this.#send({
      awaited: action,
      line: () => action.toUpperCase(),
      onDone: (reply) => {
        this.#isAsking = false;
        if (reply) onReply(reply);
      },
    });
  }

  /** @param {Hint} hint One that is for the board as it is now. */
  #takeHint({ row, column, digit, technique, lines }, keepsSelection = false) {
    const hint = { row, column, digit, technique, lines };
    this.#keepHint({ grid: this.#board.grid, hint });
    if (this.#board.wrong.size) this.#showCheck();
    this.#showHint(hint);
    this.#draw();
    // This comes last, so that a screen too short for both shows the cell and the hint's start.
    if (!keepsSelection) this.#grid.goTo(`${row}${column}`);
  }

  /** @param {{grid: string, hint: Hint} | undefined} hinted */
  #keepHint(hinted) {
    this.#hinted = hinted;
    this.#draft.save({ findings: { hinted } });
  }

  /**
   * Shows again what the latest check or hint said, at no cost.
   * @param {About<Sudoku, Dealt>} game
   * @param {{grid: string, hint: Hint} | undefined} hinted What this tab showed before a reload.
   * @param {boolean} keepsSelection
   */
  #restoreAnswers({ last_move }, hinted, keepsSelection) {
    if (last_move === "check") this.#showCheck();
    if (last_move === "hint") {
      this.#send({
        line: () => "HINT again",
        onDone: (reply) => reply?.word === "hint" && this.#takeHint(reply, keepsSelection),
      });
    } else if (hinted?.grid === this.#board.grid) this.#takeHint(hinted.hint, true);
  }

  /** @param {Move<Sudoku>} move */
  #send(move) {
    this.#play({
      ...move,
      query: "SHOW",
      onDone: (reply, shown) => {
        if (shown?.word === "board") this.#setBoard(readBoard(shown));
        move.onDone?.(reply, shown);
        this.#draw();
      },
    });
  }

  /** @param {PlayedBoard} board */
  #setBoard(board) {
    // Keep the hint when only notes changed, as a player uses notes to follow its reasoning.
    if (board.grid !== this.#board.grid) {
      this.#hintMarks = {};
      this.#keepHint(undefined);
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
  #showHint({ row, column, digit, technique, lines = [] }) {
    const cell = `${row}${column}`;
    this.#hintMarks = { hinted: cell, cited: citedCells(lines) };
    const action = technique === "mistake" ? "Erase" : `Put ${digit} in`;
    this.#hintPanel.show(coachParagraphs(lines), `${action} ${cellText(cell)}`);
  }

  #draw() {
    const board = this.#edits.reduce(edited, this.#board);
    const empty = countEmpty(board.grid);
    const unsent = new Set(this.#edits.map(({ cell }) => cell));
    // A full grid's longer status needs the room.
    const label = empty ? `${empty} to fill · score` : "Score";
    setChildren(this.#counter, `${label} ${board.score}`);
    if (this.#solution) this.#grid.draw({ grid: this.#solution, givens: board.givens });
    else this.#grid.draw({ ...board, ...this.#hintMarks, unsent });
  }
}
