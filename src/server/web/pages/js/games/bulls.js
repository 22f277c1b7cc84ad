/** A game of Bulls & Cows: the guesses so far, and a pad for the next. */

import { Advice } from "../coach/advice.js";
import { button, fill, h } from "../ui/dom.js";
import { announce, attempt } from "../ui/notices.js";
import { count, triesText } from "../ui/words.js";
import { pad } from "./pad.js";
import { tiles } from "./tiles.js";

/** @import { Ask, Message } from "../net/wire.js" */

export class BullsView {
  advice = new Advice(() => attempt(() => this.#hint()));
  #clues = h("tbody");
  #tally = h("span");
  #input;
  #form;
  #move;
  #limit;

  /**
   * @param {Message} game The message that started or resumed it.
   * @param {{move: Ask}} table
   */
  constructor({ digits, limit, rows = [] }, { move }) {
    this.#move = move;
    this.#limit = limit;
    this.#input = h("input", {
      id: "guess",
      // The pad stands in for a phone's keyboard, which would cover the history.
      inputmode: "none",
      autocomplete: "off",
      maxlength: digits,
      // The server would pad a short guess with zeros, and a slip would cost a try.
      pattern: `\\d{${digits}}`,
      title: `${digits} digits`,
      placeholder: "·".repeat(digits),
      required: true,
    });
    this.#form = this.#buildForm(digits);
    const headings = ["Try", "Guess", "Bulls", "Cows"].map((text) => h("th", {}, text));
    this.element = h(
      "div",
      { class: "bulls" },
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
          this.advice.element,
        ),
      ),
      this.#form,
    );
    for (const clue of rows) this.#addClue(clue);
    this.#drawTally();
  }

  /** @param {FocusOptions} options */
  focus(options) {
    this.#input.focus(options);
  }

  end() {
    this.#form.hidden = true;
    this.advice.clear();
  }

  /** @param {number} digits */
  #buildForm(digits) {
    const form = h(
      "form",
      { class: "entry" },
      h(
        "p",
        { class: "spread" },
        h("label", { for: "guess" }, `Guess ${digits} different digits`),
        this.#tally,
      ),
      this.#input,
      pad(
        "1234567890",
        (digit) => this.#retype((text) => (text + digit).slice(0, digits)),
        this.advice.key,
        button("Delete", () => this.#retype((text) => text.slice(0, -1)), { class: "delete" }),
        h("button", { class: "primary" }, "Guess"),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(() => this.#guess());
    });
    return form;
  }

  /** @param {(text: string) => string} change */
  #retype(change) {
    this.#input.value = change(this.#input.value);
  }

  async #hint() {
    const { guess, lines } = await this.#move("HINT");
    this.advice.show(lines, "Try ", tiles(guess));
  }

  async #guess() {
    const guess = this.#input.value;
    // Cleared before the reply, so that a second Enter cannot spend a second try.
    this.#input.value = "";
    try {
      const clue = await this.#move(`GUESS ${guess}`);
      this.advice.clear();
      this.#addClue(clue);
      this.#drawTally();
      announce(`${[...guess].join(" ")}: ${count(clue.bulls, "bull")}, ${count(clue.cows, "cow")}`);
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

  #drawTally() {
    const tries = this.#clues.rows.length;
    fill(this.#tally, this.#limit ? `${triesText(this.#limit - tries)} left` : triesText(tries));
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
