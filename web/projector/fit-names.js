/** Fits names whole: one that is too long wraps at a space, or gets smaller. */

import { setChildren, setCssVariables } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

const SHRINK_STEP = 0.96;
const MIN_SCALE = 0.05;

/** The smallest text that the back row can read, in pixels. */
export const legibleSize = () => Math.min(innerWidth, innerHeight) / 46;

/**
 * Replaces an element's children, and fits the names among them.
 * @param {HTMLElement} element
 * @param {Child[]} children
 * @returns {boolean} Whether every name is still legible.
 */
export function drawFitted(element, ...children) {
  for (const name of element.querySelectorAll("bdi")) name.removeAttribute("style");
  setChildren(element, ...children);
  const names = [...element.querySelectorAll("bdi")];
  // All the names shrink a step at a time together, so that the page is laid out once a step.
  let tooLarge = names.filter(overflows);
  for (let scale = SHRINK_STEP; tooLarge.length && scale > MIN_SCALE; scale *= SHRINK_STEP) {
    for (const name of tooLarge) setCssVariables(name, { scale });
    tooLarge = tooLarge.filter(overflows);
  }
  return names.every((name) => Number.parseFloat(getComputedStyle(name).fontSize) >= legibleSize());
}

/**
 * Whether a word is wider than the name's place, or its lines are taller than its list item.
 * @param {HTMLElement} name
 */
function overflows(name) {
  if (name.scrollWidth > name.clientWidth) return true;
  const item = name.closest("li");
  if (!item) return false;
  // Rounding can move an edge by a fraction of a pixel.
  return name.getBoundingClientRect().top < item.getBoundingClientRect().top - 0.5;
}
