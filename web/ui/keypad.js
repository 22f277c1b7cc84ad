/** The on-screen keys for entering digits. */

import { button, h } from "./dom.js";

/**
 * @param {string} digits
 * @param {(digit: string) => void} press
 * @param {HTMLElement[]} extras Keys that follow the digits.
 */
export function keypad(digits, press, ...extras) {
  const keys = [...digits].map((digit) => button(digit, () => press(digit), { class: "digit" }));
  const element = h(
    "div",
    { class: "keypad", role: "group", "aria-label": "Keys" },
    ...keys,
    ...extras,
  );
  // The focus stays on the guess or the cell, so that taps and typing can be mixed.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}
