/** A bar chart that a screen reader hears as a list. */

import { h, setCssVariables } from "../ui/dom.js";

/** @typedef {{label: string, value: number, description: string}} Bar */

/**
 * @param {string} caption
 * @param {Bar[]} bars
 */
export function barChart(caption, bars) {
  const tallest = Math.max(1, ...bars.map((bar) => bar.value));
  const columns = bars.map(({ label, value, description }) => {
    const column = h(
      "li",
      {},
      h("span", { class: "visually-hidden" }, description),
      h("b", { "aria-hidden": "true" }, value ? String(value) : ""),
      h("span", { class: "bar" }),
      h("span", { class: "axis", "aria-hidden": "true" }, label),
    );
    return setCssVariables(column, { share: value / tallest });
  });
  return h("figure", { class: "bar-chart" }, h("figcaption", {}, caption), h("ol", {}, ...columns));
}
