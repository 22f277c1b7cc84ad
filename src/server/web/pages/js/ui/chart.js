/** A bar chart that a screen reader hears as a list. */

import { h, measure } from "./dom.js";

/** @typedef {{label: string, value: number, spoken: string}} Bar */

/**
 * @param {string} caption
 * @param {Bar[]} bars
 */
export function barChart(caption, bars) {
  const tallest = Math.max(1, ...bars.map((bar) => bar.value));
  const columns = bars.map(({ label, value, spoken }) =>
    h(
      "li",
      {},
      h("span", { class: "spoken" }, spoken),
      h("b", { "aria-hidden": "true" }, value ? String(value) : ""),
      measure(h("span", { class: "bar" }), { share: value / tallest }),
      h("span", { class: "axis", "aria-hidden": "true" }, label),
    ),
  );
  return h("figure", { class: "chart" }, h("figcaption", {}, caption), h("ol", {}, ...columns));
}
