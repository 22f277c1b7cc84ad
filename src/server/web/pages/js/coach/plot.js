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
const MOST_MARKERS = 24;
const MOST_STEPS = 8;

/** Outlines that start from a point. A flag has no line, and is always drawn. */
const MARKERS = {
  solid: "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  dotted: "m-4-4h8v8h-8z",
  dashed: "m0-5 5 5-5 5-5-5z",
  flag: "m0-6-4.5-8h9z",
};

/**
 * @param {number} most
 * @returns {Axis}
 */
export function linearAxis(most) {
  const least = Math.max(1, most / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const steps = Math.ceil(most / step) || 1;
  const ticks = Array.from({ length: steps + 1 }, (_, index) => index * step);
  return { ticks, share: (value) => value / (steps * step) };
}

/**
 * @param {number} most
 * @returns {Axis}
 */
export function logAxis(most) {
  const top = Math.log10(most);
  const ticks = Array.from({ length: Math.floor(top) + 1 }, (_, power) => 10 ** power);
  return { ticks, share: (value) => Math.log10(Math.max(1, value)) / top };
}

/**
 * @param {object} chart
 * @param {string} chart.caption
 * @param {string} chart.summary What a screen reader hears in place of the picture.
 * @param {string} chart.unit What the moves are called.
 * @param {number} chart.moves
 * @param {Axis} chart.axis The upright one.
 * @param {Series[]} chart.series The first is drawn on top.
 */
export function plot({ caption, summary, unit, moves, axis, series }) {
  const across = linearAxis(moves);
  const x = (/** @type {number} */ move) => LEFT + across.share(move) * (RIGHT - LEFT);
  const y = (/** @type {number} */ value) => BOTTOM - axis.share(value) * (BOTTOM - TOP);
  const shown = series.filter(({ points }) => points.length);
  const traces = shown.map(({ style, points }) => {
    const places = points.map(([move, value]) => `${x(move)} ${y(value)}`);
    return trace(style, places, style === "flag" || moves <= MOST_MARKERS ? places : []);
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    ...axis.ticks.flatMap((tick) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(tick)}H${RIGHT}` }),
      svg("text", { class: "level", x: LEFT - 7, y: y(tick) }, String(tick)),
    ]),
    ...across.ticks.map((tick) => svg("text", { x: x(tick), y: BOTTOM + 14 }, String(tick))),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 7 }, unit),
    ...traces.reverse(),
  );
  const keys = h("ul", { "aria-hidden": "true" }, ...shown.map(key));
  return h("figure", { class: "plot" }, h("figcaption", {}, caption), picture, keys);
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
function key({ label, style }) {
  const sample = trace(style, ["0 7", "36 7"], [style === "flag" ? "18 17" : "18 7"]);
  return h("li", {}, svg("svg", { viewBox: "0 0 36 14" }, sample), label);
}
