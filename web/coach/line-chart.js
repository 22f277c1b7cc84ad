/** A line chart over a game's moves. Its series differ in dashes and markers as well as colour. */

import { h, svg } from "../ui/dom.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {keyof typeof MARKERS} style
 * @property {[move: number, value: number][]} points
 */

/**
 * @typedef {object} Axis
 * @property {number[]} ticks In order, from one end to the other.
 * @property {(value: number) => number} share How far along a value lies, from 0 to 1.
 */

const [WIDTH, HEIGHT] = [320, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, WIDTH - 14, 14, HEIGHT - 36];
/** Past this many points, a line's markers would run together. */
const MAX_MARKERS = 24;
const MAX_STEPS = 8;

/** SVG paths, relative to a data point. A `flag` series has markers and no line. */
const MARKERS = {
  solid: "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  dotted: "m-4-4h8v8h-8z",
  dashed: "m0-5 5 5-5 5-5-5z",
  flag: "m0-6-4.5-8h9z",
};

/**
 * @param {number} max
 * @returns {Axis}
 */
export function linearAxis(max) {
  const minStep = Math.max(1, max / MAX_STEPS);
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= minStep) ?? 10);
  const steps = Math.ceil(max / step) || 1;
  const ticks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  return { ticks, share: (value) => value / (steps * step) };
}

/**
 * @param {number} max
 * @returns {Axis}
 */
export function logAxis(max) {
  const top = Math.log10(max);
  const ticks = Array.from({ length: Math.floor(top) + 1 }, (_, power) => 10 ** power);
  return { ticks, share: (value) => Math.log10(Math.max(1, value)) / top };
}

/**
 * @param {object} chart
 * @param {string} chart.caption
 * @param {string} chart.summary What a screen reader hears in place of the picture.
 * @param {string} chart.unit What the moves are called.
 * @param {number} chart.moves
 * @param {Axis} chart.axis The vertical one.
 * @param {Series[]} chart.series The first is drawn on top.
 */
export function lineChart({ caption, summary, unit, moves, axis, series }) {
  const xAxis = linearAxis(moves);
  const x = (/** @type {number} */ move) => LEFT + xAxis.share(move) * (RIGHT - LEFT);
  const y = (/** @type {number} */ value) => BOTTOM - axis.share(value) * (BOTTOM - TOP);
  const shown = series.filter(({ points }) => points.length);
  const traces = shown.map(({ style, points }) => {
    const places = points.map(([move, value]) => `${x(move)} ${y(value)}`);
    return trace(style, places, style === "flag" || moves <= MAX_MARKERS ? places : []);
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    ...axis.ticks.flatMap((tick) => [
      svg("path", { class: "gridline", d: `M${LEFT} ${y(tick)}H${RIGHT}` }),
      svg("text", { class: "y-label", x: LEFT - 7, y: y(tick) }, String(tick)),
    ]),
    ...xAxis.ticks.map((tick) => svg("text", { x: x(tick), y: BOTTOM + 14 }, String(tick))),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 7 }, unit),
    ...traces.reverse(),
  );
  const legend = h("ul", { "aria-hidden": "true" }, ...shown.map(legendItem));
  return h("figure", { class: "line-chart" }, h("figcaption", {}, caption), picture, legend);
}

/**
 * @param {Series["style"]} style
 * @param {string[]} line
 * @param {string[]} marked
 */
function trace(style, line, marked) {
  const outlines = marked.map((place) => `M${place}${MARKERS[style]}`).join("");
  return svg(
    "g",
    { class: style },
    svg("polyline", { points: line.join(" ") }),
    svg("path", { d: outlines }),
  );
}

/** @param {Series} series */
function legendItem({ label, style }) {
  const sample = trace(style, ["0 7", "36 7"], [style === "flag" ? "18 17" : "18 7"]);
  return h("li", {}, svg("svg", { viewBox: "0 0 36 14" }, sample), label);
}
