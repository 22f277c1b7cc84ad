/** A field and a keypad for a code: a guess, or one for an opponent to crack. */

import { button, h } from "../../ui/dom.js";
import { keypad } from "../../ui/keypad.js";
import { toast } from "../../ui/notices.js";

/** @import { Draft } from "../../places/draft.js" */

/**
 * @typedef {object} EntryOptions
 * @property {string} name The field's id, and its name in the draft.
 * @property {string} verb Labels the field and the key that submits it.
 * @property {number} digits
 * @property {Draft} draft
 * @property {(code: string) => void} submit
 * @property {HTMLElement} [note] Goes beside the label.
 * @property {HTMLElement} [extraKey]
 */

export class CodeEntry {
  #input;
  #save;
  #submitted = "";

  /** @param {EntryOptions} options */
  constructor({ name, verb, digits, draft, submit, note, extraKey }) {
    this.#input = h("input", {
      id: name,
      class: "code-entry",
      // The keypad stands in for a phone's keyboard, which would cover the history.
      inputmode: "none",
      autocomplete: "off",
      maxlength: digits,
      placeholder: "·".repeat(digits),
    });
    this.#input.value = draft.read()[name] ?? "";
    this.#save = () => draft.save({ [name]: this.#input.value });
    this.#input.addEventListener("input", this.#save);
    const label = h("label", { for: name }, `${verb} ${digits} different digits`);
    this.form = h(
      "form",
      { class: "game-controls" },
      h("p", { class: "split" }, label, note ?? ""),
      this.#input,
      keypad(
        "1234567890",
        (digit) => this.#edit((text) => (text + digit).slice(0, digits)),
        ...(extraKey ? [extraKey] : []),
        button("Delete", () => this.#edit((text) => text.slice(0, -1)), { class: "delete" }),
        h("button", { class: "primary" }, verb),
      ),
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const code = this.#input.value;
      // The second press of a double click or a double Enter finds the field empty, and does nothing.
      if (!code) return;
      // The server would pad a short code with zeros, and a slip would cost a try.
      const typed = code.match(/\p{Nd}/gu)?.length ?? 0;
      if (typed < digits) return toast(`The code has ${digits} digits, and you typed ${typed}.`);
      this.#edit(() => "");
      this.#submitted = code;
      submit(code);
    });
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#input.focus(options);
  }

  /** The code in the field, if it is whole. A refused code that was put back does not count. */
  get untriedCode() {
    const { value, maxLength } = this.#input;
    const isWhole = value.match(/\p{Nd}/gu)?.length === maxLength;
    return isWhole && value !== this.#submitted ? value : undefined;
  }

  submitIfWhole() {
    if (this.untriedCode) this.form.dispatchEvent(new Event("submit", { cancelable: true }));
  }

  /** @param {string} code A refused code. It returns to the field if the field is empty. */
  putBack(code) {
    this.#edit((text) => text || code);
  }

  /** @param {KeyboardEvent} event */
  onKeyDown({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    // The key then goes to the field, as will the Enter that follows.
    const isEnter =
      key === "Enter" && !(target instanceof Element && target.matches("button, summary"));
    if (/^(\d|Backspace)$/.test(key) || isEnter) this.#input.focus();
  }

  /** @param {(text: string) => string} change */
  #edit(change) {
    this.#input.value = change(this.#input.value);
    this.#save();
  }
}
