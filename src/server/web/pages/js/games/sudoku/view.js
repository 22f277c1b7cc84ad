/** A game of Sudoku: turns keys and taps into moves, and shows each before the server answers. */

import { HintPanel } from "../../coach/hint-panel.js";
import { button, h, setChildren } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { keypad } from "../../ui/keypad.js";
import { announce } from "../../ui/notices.js";
import { editCommand, edited, readBoard } from "./board.js";
import { cellName, DIGITS, lineNumbers, SudokuGrid } from "./grid.js";
import { cellText, citedCells, coachParagraphs } from "./wording.js";

/** @import { Message } from "../../net/protocol.js" */
/** @import { Play } from "../interface.js" */
/** @import { Edit, PlayedBoard } from "./board.js" */

const KEYBOARD_HELP =
  "Arrows move, 1 to 9 fill, Backspace erases. N notes, C check, H hint, Z undo, Y redo.";

export class SudokuView {
  #hintPanel = new HintPanel(() => this.#ask("HINT"));
  hintButton = this.#hintPanel.button;
  #play;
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
   * The replies to CHECK and HINT for the entries as they stand. Asking again would be charged again.
   * @type {Map<string, Message>}
   */
  #answers = new Map();

  /**
   * @param {Message} game The message that started or resumed it.
   * @param {Play} play
   */
  constructor(game, play) {
    this.#play = play;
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
        button("Erase", () => this.#edit({})),
        this.#notesButton,
        button("Undo", () => this.#step("UNDO")),
        button("Redo", () => this.#step("REDO")),
        button("Check", () => this.#ask("CHECK"), { class: "check" }),
        this.hintButton,
      ),
      this.#hintPanel.element,
      h("p", { class: "muted" }, "A check takes a point off your score for each wrong cell."),
      h("p", { class: "muted keyboard-help" }, KEYBOARD_HELP),
    );
    const board = h("div", { class: "board" }, ...lineNumbers(), this.#grid.element);
    this.element = h("div", { class: "game-layout sudoku" }, board, this.#controls);
    if (game.last_move === "check") this.#showAnswer("CHECK", game);
    if (game.last_move === "hint") this.#ask("HINT", "HINT again");
    this.#draw();
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#grid.focus(options);
  }

  /** @param {Message} resumed */
  resume(resumed) {
    this.#setBoard(readBoard(resumed));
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
    else if (key === "c") this.#ask("CHECK");
    else if (key === "h" && !this.hintButton.hidden) this.#ask("HINT");
    else if (key === "z") this.#step(event.shiftKey ? "REDO" : "UNDO");
    else if (key === "y") this.#step("REDO");
    else if (!this.#grid.moveByKey(event.key)) return;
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

  /**
   * @param {"CHECK" | "HINT"} question
   * @param {string} line
   */
  #ask(question, line = question) {
    this.#send(
      () => (this.#answers.has(question) ? undefined : line),
      (reply) => {
        const answer = reply ?? this.#answers.get(question);
        if (answer) this.#showAnswer(question, answer);
      },
    );
  }

  /**
   * @param {() => string | undefined} line
   * @param {(reply?: Message, shown?: Message) => void} [onDone]
   */
  #send(line, onDone) {
    this.#play({
      line,
      query: "SHOW",
      onDone: (reply, shown) => {
        if (shown?.grid) this.#setBoard(readBoard(shown));
        onDone?.(reply, shown);
        this.#draw();
      },
    });
  }

  /** @param {PlayedBoard} board */
  #setBoard(board) {
    // Keep the hint when only notes changed, as a player uses notes to follow its reasoning.
    if (board.grid !== this.#board.grid) {
      this.#answers.clear();
      this.#hintMarks = {};
      this.#hintPanel.clear();
      setChildren(this.#checkResult, board.grid.includes(".") ? "" : "Full, but not solved");
    }
    this.#board = board;
  }

  /**
   * @param {"CHECK" | "HINT"} question
   * @param {Message} answer For a check whose reply was lost, the resumed game.
   */
  #showAnswer(question, answer) {
    this.#answers.set(question, answer);
    const errors = answer.wrong?.split(",").length;
    if (errors) setChildren(this.#checkResult, `${plural(errors, "cell")} wrong`);
    else if (question === "CHECK") setChildren(this.#checkResult, "Right so far");
    if (question === "HINT") this.#showHint(answer);
  }

  /** @param {Message} hint */
  #showHint({ row, column, digit, technique, lines }) {
    const cell = `${row}${column}`;
    this.#hintMarks = { hinted: cell, cited: citedCells(lines) };
    this.#grid.goTo(cell);
    const action = technique === "mistake" ? "Erase" : `Put ${digit} in`;
    this.#hintPanel.show(coachParagraphs(lines), `${action} ${cellText(cell)}`);
  }

  #draw() {
    const board = this.#edits.reduce(edited, this.#board);
    const empty = [...board.grid].filter((digit) => digit === ".").length;
    setChildren(this.#counter, `${empty} to fill · score ${board.score}`);
    if (this.#solution) this.#grid.draw({ grid: this.#solution, givens: board.givens });
    else this.#grid.draw({ ...board, ...this.#hintMarks });
  }
}
