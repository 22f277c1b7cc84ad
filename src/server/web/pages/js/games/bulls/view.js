/** A game of Bulls & Cows: the guesses so far, and a keypad for the next. */

import { HintPanel } from "../../coach/hint-panel.js";
import { button, h, setChildren } from "../../ui/dom.js";
import { plural, triesText } from "../../ui/format.js";
import { keypad } from "../../ui/keypad.js";
import { announce, reportErrors } from "../../ui/notices.js";
import { tiles } from "./tiles.js";

/** @import { Message } from "../../net/protocol.js" */
/** @import { Commands } from "../interface.js" */

export class BullsView {
  #hintPanel = new HintPanel(() => this.#inTurn(() => this.#hint()));
  hintButton = this.#hintPanel.button;
  #clues = h("tbody");
  #counter = h("span");
  #input;
  #form;
  #move;
  #limit;
  /** Hints and guesses go one at a time, so that a hint is known to be for the latest clue. */
  #queue = Promise.resolve();
  /** The hint since the last guess. Asking again would count again. @type {Message | undefined} */
  #lastHint;

  /**
   * @param {Message} game The message that started or resumed it.
   * @param {Commands} commands
   */
  constructor({ digits, limit, rows = [] }, { move }) {
    this.#move = move;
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
      required: true,
    });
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
          h("table", {}, h("thead", {}, h("tr", {}, ...headings)), this.#clues),
          h(
            "p",
            { class: "legend" },
            h("span", {}, marks("bull", 1), "Bull: right digit, right place"),
            h("span", {}, marks("cow", 1), "Cow: right digit, wrong place"),
          ),
          this.#hintPanel.element,
        ),
      ),
      this.#form,
    );
    for (const clue of rows) this.#addClue(clue);
    this.#drawCounter();
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#input.focus(options);
  }

  end() {
    this.#form.hidden = true;
    this.#hintPanel.clear();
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
      // Cleared before the reply, so that a second Enter cannot spend a second try.
      this.#input.value = "";
      this.#inTurn(() => this.#guess(guess));
    });
    return form;
  }

  /** @param {(text: string) => string} change */
  #editGuess(change) {
    this.#input.value = change(this.#input.value);
  }

  /** @param {() => Promise<void>} action */
  #inTurn(action) {
    this.#queue = this.#queue.then(() => (this.#form.hidden ? undefined : reportErrors(action)));
  }

  async #hint() {
    this.#lastHint ??= await this.#move("HINT");
    const { guess, lines } = this.#lastHint;
    this.#hintPanel.show(lines, "Try ", tiles(guess));
  }

  /** @param {string} guess */
  async #guess(guess) {
    try {
      const clue = await this.#move(`GUESS ${guess}`);
      this.#lastHint = undefined;
      this.#hintPanel.clear();
      this.#addClue(clue);
      this.#drawCounter();
      announce(
        `${[...guess].join(" ")}: ${plural(clue.bulls, "bull")}, ${plural(clue.cows, "cow")}`,
      );
    } catch (error) {
      this.#input.value ||= guess;
      throw error;
    }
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
    row.scrollIntoView({ block: "nearest" });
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
