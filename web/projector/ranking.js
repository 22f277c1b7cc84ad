/** Draws players in order, on a podium or in a short list. A tie is never split. */

import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { wallLabel } from "./labels.js";

/** @import { Seated } from "./labels.js" */

/** @typedef {Seated & {position: number, isTied: boolean, result: string, points: number, earned?: number | null}} Placing */

export const PODIUM_PLACES = 3;
const MAX_NAMES_ON_STEP = 3;
const MAX_LINES = 5;

/**
 * @param {Placing[]} placings Best first.
 * @returns {Placing[][]} Those who share each position.
 */
function byPosition(placings) {
  const positions = new Set(placings.map(({ position }) => position));
  return [...positions].map((shared) => placings.filter(({ position }) => position === shared));
}

/** @param {Placing} placing */
const positionText = ({ position, isTied }) => `${isTied ? "Tied " : ""}${position}`;

/** @param {Placing[]} placings */
export const fitsPodium = (placings) =>
  byPosition(placings).every((group) => group.length <= MAX_NAMES_ON_STEP);

/**
 * A step for each position.
 * @param {Placing[]} placings
 */
export function podiumSteps(placings) {
  return byPosition(placings).map((group) => {
    const [{ position, isTied, result, earned }] = group;
    const names = group.map((placing) => h("p", {}, ...wallLabel(placing)));
    const caption = h("span", {}, isTied ? `Tied · ${result}` : result);
    const points = earned ? h("span", {}, `+${plural(earned, "point")}`) : "";
    const block = h("div", {}, h("b", {}, String(position)), caption, points);
    return h("li", { "data-position": position, class: isTied && "tied" }, ...names, block);
  });
}

/**
 * One player's cell in the grid that replaces the podium when its names do not fit.
 * @param {Placing} placing
 */
export function placingCell(placing) {
  const position = h("b", { class: "position" }, positionText(placing));
  return h(
    "li",
    {},
    position,
    ...wallLabel(placing),
    h("span", { class: "progress-text" }, placing.result),
  );
}

/**
 * A card with the first few. A tie that is too long for it becomes one line, with a count.
 * @param {string} heading
 * @param {Placing[]} placings
 */
export function leadersCard(heading, placings) {
  if (!placings.length) return "";
  /** @type {HTMLElement[]} */
  const lines = [];
  for (const group of byPosition(placings)) {
    if (lines.length === MAX_LINES) break;
    const fits = lines.length + group.length <= MAX_LINES;
    const labels = fits ? group.map(wallLabel) : [[plural(group.length, "player")]];
    for (const label of labels) {
      const position = h("b", { class: "position" }, positionText(group[0]));
      lines.push(h("li", {}, position, ...label, h("span", {}, group[0].result)));
    }
  }
  return h("div", { class: "card leaders" }, h("h2", {}, heading), h("ol", {}, ...lines));
}
