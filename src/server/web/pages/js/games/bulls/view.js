/** A game of Bulls & Cows: the guesses so far, and a keypad for the next. */

import { HintPanel } from "../../coach/hint-panel.js";
import { paragraphs } from "../../coach/paragraphs.js";
import { button, h, setChildren } from "../../ui/dom.js";
import { plural, triesText } from "../../ui/format.js";
import { keypad } from "../../ui/keypad.js";
import { announce } from "../../ui/notices.js";
import { bullsExample } from "./rules.js";
import { tiles } from "./tiles.js";

/** @import { Message } from "../../net/protocol.js" */
/** @import { Draft } from "../../places/draft.js" */
/** @import { Play } from "../interface.js" */

export class BullsView {
  #hintPanel = new HintPanel(() => this.#hint());
  hintButton = this.#hintPanel.button;
  #clues = h("tbody");
  /** The guesses that have no clue yet. */
  #unanswered = h("tfoot");
  #example = bullsExample();
  #counter = h("span");
  #input;
  #form;
  #play;
  #draft;
  #limit;
  /** The hint since the last guess. Asking again would count again. @type {Message | undefined} */
  #lastHint;

  /**
   * @param {Message} game The message that started or resumed it.
   * @param {Play} play
   * @param {Draft} draft
   */
  constructor({ digits, limit, rows = [], last_move }, play, draft) {
    this.#draft = draft;
    this.#play = play;
    this.#limit = limit;
    this.#input = h("input", {
      id: "guess",
      // The keypad stands in for a phone's keyboard, which would cover the history.
      inputmode: "none",
      autocomplete: "off",
      maxlength: digits,
      // The server would pad a short guess with zeros, and a typo would cost a try.
      pattern: `\\d{${digits}}`,
      title: `${digits} digits`,
      placeholder: "·".repeat(digits),
    });
    this.#input.value = draft.read().guess ?? "";
    this.#input.addEventListener("input", () => draft.save({ guess: this.#input.value }));
    this.#form = this.#buildForm(digits);
    const headings = ["Try", "Guess", "Bulls", "Cows"].map((text) => h("th", {}, text));
    this.element = h(
      "div",
      { class: "game-layout bulls" },
      h(
        "div",
        { class: "history card", role: "region", "aria-label": "Your guesses", tabindex: 0 },
        h(
          "div",
          {},
          h("table", {}, h("thead", {}, h("tr", {}, ...headings)), this.#clues, this.#unanswered),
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
      this.#form,
    );
    this.#addClues(rows);
    if (last_move === "hint") this.#hint("HINT again");
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#input.focus(options);
  }

  /** @param {Message} resumed */
  resume({ rows = [] }) {
    this.#addClues(rows.slice(this.#clues.rows.length));
  }

  end() {
    this.#form.hidden = this.#example.hidden = true;
    this.element.classList.add("ended");
    this.#hintPanel.clear();
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key.toLowerCase() === "h" && !this.hintButton.hidden) {
      event.preventDefault();
      this.#hint();
    }
    // The key then goes to the field, as will the Enter that follows.
    const isEnter =
      key === "Enter" && !(target instanceof Element && target.matches("button, summary"));
    if (/^(\d|Backspace)$/.test(key) || isEnter) this.#input.focus();
  }

  /** @param {number} digits */
  #buildForm(digits) {
    const form = h(
      "form",
      { class: "game-controls" },
      h(
        "p",
        { class: "split" },
        h("label", { for: "guess" }, `Guess ${digits} different digits`),
        this.#counter,
      ),
      this.#input,
      keypad(
        "1234567890",
        (digit) => this.#editGuess((text) => (text + digit).slice(0, digits)),
        this.hintButton,
        button("Delete", () => this.#editGuess((text) => text.slice(0, -1)), { class: "delete" }),
        h("button", { class: "primary" }, "Guess"),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const guess = this.#input.value;
      // The second press of a double click or a double Enter finds the field empty, and does nothing.
      if (!guess) return;
      this.#editGuess(() => "");
      this.#guess(guess);
    });
    return form;
  }

  /** @param {(text: string) => string} change */
  #editGuess(change) {
    this.#input.value = change(this.#input.value);
    this.#draft.save({ guess: this.#input.value });
  }

  #hint(line = "HINT") {
    this.#play({
      line: () => (this.#lastHint ? undefined : line),
      onDone: (reply) => {
        this.#lastHint ??= reply;
        if (!this.#lastHint || this.#form.hidden) return;
        this.#hintPanel.show(paragraphs(this.#lastHint.lines), "Try ", tiles(this.#lastHint.guess));
      },
    });
  }

  /** @param {string} guess */
  #guess(guess) {
    const waiting = h("td", { colspan: 2, class: "muted" }, "Sending…");
    const row = h("tr", {}, h("td"), h("td", {}, tiles(guess)), waiting);
    this.#unanswered.append(row);
    this.#showLatest();
    this.#play({
      line: () => `GUESS ${guess}`,
      onDone: (reply) => {
        row.remove();
        if (!reply) this.#editGuess((text) => text || guess);
        // A resumed game has brought its clue already.
        else if (reply.word !== "resumed") this.#addClues([reply]);
      },
    });
  }

  /** @param {Record<string, any>[]} clues */
  #addClues(clues) {
    for (const clue of clues) this.#addClue(clue);
    this.#drawCounter();
    const latest = clues.at(-1);
    if (!latest) return;
    this.#lastHint = undefined;
    this.#hintPanel.clear();
    this.#example.hidden = true;
    this.#showLatest();
    const { guess, bulls, cows } = latest;
    announce(`${[...guess].join(" ")}: ${plural(bulls, "bull")}, ${plural(cows, "cow")}`);
  }

  /** The history is laid out from its end, so this scrolls it there, and leaves the page alone. */
  #showLatest() {
    this.element.querySelector(".history")?.scrollTo(0, 0);
  }

  /** @param {Record<string, any>} clue */
  #addClue({ guess, bulls, cows }) {
    const row = h(
      "tr",
      {},
      h("td", {}, String(this.#clues.rows.length + 1)),
      h("td", {}, tiles(guess)),
      h("td", {}, h("b", {}, String(bulls)), marks("bull", bulls)),
      h("td", {}, h("b", {}, String(cows)), marks("cow", cows)),
    );
    this.#clues.append(row);
  }

  #drawCounter() {
    const tries = this.#clues.rows.length;
    setChildren(
      this.#counter,
      this.#limit ? `${triesText(this.#limit - tries)} left` : triesText(tries),
    );
  }
}

/**
 * Bulls are discs and cows are rings, so they differ in more than colour.
 * @param {"bull" | "cow"} kind
 * @param {number} length
 */
function marks(kind, length) {
  return h("span", { class: "marks" }, ...Array.from({ length }, () => h("i", { class: kind })));
}
