/** Shows a command's options as form fields, and turns those fields back into its arguments. */

import { h } from "./dom.js";

/**
 * @typedef {object} FormOption
 * @property {string} name Its name in a command. The one named `game` is sent as a bare value.
 * @property {string} label
 * @property {Record<string, string>} choices The label of each value.
 * @property {string | number} [preset] The value to start from, if not the first.
 * @property {unknown} [current] The value in force. It replaces the preset, and is not sent.
 * @property {string} [game] Shows the option only while this game is chosen.
 */

/**
 * @param {number[]} values
 * @param {(value: number) => string} label
 */
export const numberChoices = (values, label = String) =>
  Object.fromEntries(values.map((n) => [n, label(n)]));

export class OptionFields {
  element = h("div", { class: "fields" });
  #fields;

  /** @param {FormOption[]} options */
  constructor(options) {
    this.#fields = options.map((option) => ({ ...option, select: this.#addSelect(option) }));
    this.element.addEventListener("change", () => this.#hideOtherGames());
    this.#hideOtherGames();
  }

  /** The arguments, such as `hints=on rounds=3`, without those already in force. */
  toString() {
    return this.#fields
      .filter(({ select, current }) => !select.disabled && select.value !== String(current))
      .map(({ name, select }) => (name === "game" ? select.value : `${name}=${select.value}`))
      .join(" ");
  }

  /** @param {FormOption} option */
  #addSelect({ name, label, choices, preset, current }) {
    const start = String(current ?? preset ?? Object.keys(choices)[0]);
    // A room made in a terminal may have a value that the list lacks.
    const entries = Object.entries(start in choices ? choices : { ...choices, [start]: start });
    const select = h(
      "select",
      { name },
      ...entries.map(([value, text]) => new Option(text, value)),
    );
    select.value = start;
    this.element.append(h("label", {}, label, select));
    return select;
  }

  #hideOtherGames() {
    const chosen = this.#fields.find(({ name }) => name === "game")?.select.value;
    for (const { game, select } of this.#fields) {
      select.disabled = game !== undefined && game !== chosen;
      select.parentElement?.toggleAttribute("hidden", select.disabled);
    }
  }
}
