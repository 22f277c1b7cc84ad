/** Draws a code of Bulls & Cows as a tile for each digit. */

import { h } from "../../ui/dom.js";

/** @param {string} code */
export function tiles(code) {
  return h("span", { class: "tiles" }, ...[...code].map((digit) => h("span", {}, digit)));
}
