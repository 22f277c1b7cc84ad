/** A game of Bulls & Cows: the guesses so far, and a keypad for the next. */

import { HintPanel } from "../../coach/hint-panel.js";
import { paragraphs } from "../../coach/paragraphs.js";
import { h, setChildren } from "../../ui/dom.js";
import { triesText } from "../../ui/format.js";
import { announce } from "../../ui/notices.js";
import { CodeEntry } from "./code-entry.js";
import { clueHeadings, clueRow, marks, scoreText } from "./marks.js";
import { bullsExample } from "./rules.js";
import { tiles } from "./tiles.js";

/** @import { Dealt, Resumed } from "../../net/messages.d.ts" */
/** @import { Draft } from "../../places/draft.js" */
/** @import { Guess } from "../../protocol.d.ts" */
/** @import { About, MoveReply, Play, SavedMove } from "../interface.d.ts" */
/** @import { Bulls } from "./index.js" */

export class BullsView {
  #hintPanel = new HintPanel(() => this.#hint());
  hintButton = this.#hintPanel.button;
  #clues = h("tbody");
  /** The guesses that have no clue yet. */
  #unanswered = h("tfoot");
  #example = bullsExample();
  #counter = h("span");
  #entry;
  #play;
  #limit;
  /**
   * The hint since the last guess, kept because the server counts each request.
   * @type {Extract<MoveReply<Bulls>, {word: "hint"}> | undefined}
   */
  #lastHint;
  #isAsking = false;

  /**
   * @param {About<Bulls, Dealt>} game
   * @param {Play<Bulls>} play
   * @param {Draft} draft
   */
  constructor({ digits, limit, rows = [], last_move }, play, draft) {
    this.#play = play;
    this.#limit = limit;
    this.#entry = new CodeEntry({
      name: "guess",
      verb: "Guess",
      digits,
      draft,
      submit: (guess) => this.#guess(guess),
      note: this.#counter,
      extraKey: this.hintButton,
    });
    this.element = h(
      "div",
      { class: "game-layout bulls" },
      h(
        "div",
        { class: "history card", role: "region", "aria-label": "Your guesses", tabindex: 0 },
        h(
          "div",
          {},
          h("table", {}, clueHeadings(), this.#clues, this.#unanswered),
          h(
            "p",
            { class: "legend" },
            h("span", {}, marks("bull", 1), "Bull: right digit, right place"),
            h("span", {}, marks("cow", 1), "Cow: right digit, wrong place"),
          ),
          this.#example,
          this.#hintPanel.element,
        ),
      ),
      this.#entry.form,
    );
    this.#addClues(rows);
    if (last_move === "hint") this.#askForHint({ line: "HINT again" });
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#entry.focus(options);
  }

  /** @param {About<Bulls, Resumed>} resumed */
  resume({ rows }) {
    this.#addClues(rows.slice(this.#clues.rows.length));
  }

  /** @param {SavedMove} saved */
  replay({ guess }) {
    if (guess) this.#guess(guess);
  }

  progressText() {
    return triesText(this.#clues.rows.length);
  }

  end() {
    this.#entry.form.hidden = this.#example.hidden = true;
    this.element.classList.add("ended");
    this.#hintPanel.clear();
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "h" && !this.hintButton.hidden) {
      event.preventDefault();
      this.#hint();
    }
    this.#entry.onKeyDown(event);
  }

  #hint() {
    if (this.#lastHint && !this.#unanswered.rows.length) this.#showHint();
    else if (!this.#isAsking) this.#askForHint({ line: "HINT", awaited: "Hint" });
  }

  /** @param {{line: string, awaited?: string}} request */
  #askForHint({ line, awaited }) {
    this.#isAsking = true;
    this.#play({
      awaited,
      line: () => (this.#lastHint ? undefined : line),
      onDone: (reply) => {
        this.#isAsking = false;
        if (reply?.word === "hint") this.#lastHint ??= reply;
        this.#showHint();
      },
    });
  }

  #showHint() {
    if (!this.#lastHint || this.#entry.form.hidden) return;
    const { lines = [], guess } = this.#lastHint;
    this.#hintPanel.show(paragraphs(lines), "Try ", tiles(guess));
  }

  /** @param {string} guess */
  #guess(guess) {
    const waiting = h("td", { colspan: 2, class: "muted" }, "Sending…");
    const row = h("tr", {}, h("td"), h("td", {}, tiles(guess)), waiting);
    this.#unanswered.append(row);
    this.#showLatest();
    this.#play({
      saved: { guess },
      line: () => `GUESS ${guess}`,
      onDone: (reply) => {
        row.remove();
        if (!reply) this.#entry.putBack(guess);
        // If the reply was lost, `resume` has already added the clue.
        else if ("cows" in reply && reply.guess !== undefined) this.#addClues([reply]);
      },
    });
  }

  /** @param {Guess[]} clues */
  #addClues(clues) {
    for (const clue of clues) this.#clues.append(clueRow(clue, this.#clues.rows.length));
    this.#drawCounter();
    const latest = clues.at(-1);
    if (!latest) return;
    this.#lastHint = undefined;
    this.#hintPanel.clear();
    this.#example.hidden = true;
    this.#showLatest();
    announce(`${[...latest.guess].join(" ")}: ${scoreText(latest)}`);
  }

  /** The history is laid out from its end, so this scrolls it there, and leaves the page alone. */
  #showLatest() {
    this.element.querySelector(".history")?.scrollTo(0, 0);
  }

  #drawCounter() {
    const tries = this.#clues.rows.length;
    setChildren(
      this.#counter,
      this.#limit ? `${triesText(this.#limit - tries)} left` : triesText(tries),
    );
  }
}
