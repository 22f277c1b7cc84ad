/** Shows a command's options as form fields, and turns those fields back into its arguments. */

import { h } from "./dom.js";

/** @typedef {Record<string, string>} Values What the fields before this one are set to, by name. */
/** @typedef {Record<string, string>} Choices The label of each value. */

/**
 * @typedef {object} FormOption
 * @property {string} name Its name in a command. The one named `game` is sent as a bare value.
 * @property {string} label
 * @property {Choices | ((values: Values) => Choices)} choices
 * @property {string | number | ((values: Values) => string)} [preset] The value to start from, if
 *   not the first. A function is followed until the person makes a choice of their own.
 * @property {unknown} [current] The value in force. It replaces the preset, and is not sent.
 * @property {(values: Values) => boolean} [when] Shows the option only while this holds.
 * @property {string} [otherwise] Its value while it is not shown. Without one it is left out.
 * @property {boolean} [isLocal] It is never sent, and only decides what else the form shows.
 */

/**
 * @param {number[]} values
 * @param {(value: number) => string} label
 */
export const numberChoices = (values, label = String) =>
  Object.fromEntries(values.map((n) => [n, label(n)]));

/** @param {[string, string]} entry */
const isNumber = ([value]) => Number(/^\d+$/.test(value));

export class OptionFields {
  element = h("div", { class: "fields" });
  #fields;
  #earlier;
  /** @type {Values} */
  #values = {};

  /**
   * @param {FormOption[]} options
   * @param {OptionFields} [earlier] Fields elsewhere in the form, on which these depend.
   */
  constructor(options, earlier) {
    this.#earlier = earlier;
    this.#fields = options.map((option) => {
      const select = h("select", { name: option.name });
      const field = { ...option, select, chosen: "", value: option.otherwise };
      select.addEventListener("change", () => {
        field.chosen = select.value;
      });
      this.element.append(h("label", {}, option.label, select));
      return field;
    });
    for (const fields of [this, earlier]) {
      fields?.element.addEventListener("change", () => this.#update());
    }
    this.#update();
  }

  get values() {
    return this.#values;
  }

  /**
   * Puts an element after the last field that has this name.
   * @param {string} name
   * @param {HTMLElement} element
   */
  insertAfter(name, element) {
    const named = this.#fields.filter((field) => field.name === name);
    named.pop()?.select.parentElement?.after(element);
  }

  /** The arguments, such as `hints=on rounds=3`, without those already in force. */
  toString() {
    return this.#fields
      .filter(({ isLocal }) => !isLocal)
      .filter(({ value, current }) => value !== undefined && value !== String(current))
      .map(({ name, value }) => (name === "game" ? value : `${name}=${value}`))
      .join(" ");
  }

  #update() {
    const values = this.#earlier ? { ...this.#earlier.#values } : {};
    for (const field of this.#fields) {
      const { name, select, when, otherwise } = field;
      offerChoices(field, values);
      select.disabled = when ? !when(values) : false;
      select.parentElement?.toggleAttribute("hidden", select.disabled);
      field.value = select.disabled ? otherwise : select.value;
      if (field.value !== undefined) values[name] = field.value;
    }
    this.#values = values;
  }
}

/**
 * @param {FormOption & {select: HTMLSelectElement, chosen: string}} field
 * @param {Values} values
 */
function offerChoices({ select, chosen, choices, preset, current }, values) {
  const offered = typeof choices === "function" ? choices(values) : choices;
  const usual = typeof preset === "function" ? preset(values) : preset;
  const start = String(current ?? usual ?? Object.keys(offered)[0]);
  // A room made in a terminal may have a value that the list lacks.
  const all = start in offered ? offered : { ...offered, [start]: start };
  // An object lists its numbers first, but "none" belongs before them.
  const entries = Object.entries(all).sort((a, b) => isNumber(a) - isNumber(b));
  const shown = [...select.options].map(({ value, text }) => [value, text]);
  if (String(shown) !== String(entries)) {
    select.replaceChildren(...entries.map(([value, text]) => new Option(text, value)));
  }
  select.value = chosen in all ? chosen : start;
}
