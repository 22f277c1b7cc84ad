/** Shows the score of a guess, as marks or in words. */

import { h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { tiles } from "./tiles.js";

/** @import { Guess } from "../../protocol.d.ts" */

/**
 * Bulls are discs and cows are rings, so they differ in more than colour.
 * @param {"bull" | "cow"} kind
 * @param {number} length
 */
export function marks(kind, length) {
  return h("span", { class: "marks" }, ...Array.from({ length }, () => h("i", { class: kind })));
}

/** @param {Pick<Guess, "bulls" | "cows">} clue */
export const scoreText = ({ bulls, cows }) => `${plural(bulls, "bull")}, ${plural(cows, "cow")}`;

export const clueHeadings = () =>
  h("thead", {}, h("tr", {}, ...["Try", "Guess", "Bulls", "Cows"].map((it) => h("th", {}, it))));

/**
 * @param {Guess} clue
 * @param {number} index How many guesses came before it.
 */
export const clueRow = ({ guess, bulls, cows }, index) =>
  h(
    "tr",
    {},
    h("td", {}, String(index + 1)),
    h("td", {}, tiles(guess)),
    h("td", {}, h("b", {}, String(bulls)), marks("bull", bulls)),
    h("td", {}, h("b", {}, String(cows)), marks("cow", cows)),
  );
