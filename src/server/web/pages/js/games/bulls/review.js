/** The review of Bulls & Cows: how fast the codes were narrowed down, against the coach's way. */

import { lineChart, logAxis } from "../../coach/line-chart.js";
import { moveTable } from "../../coach/move-table.js";
import { h } from "../../ui/dom.js";
import { plural, triesText } from "../../ui/format.js";

/** @import { Message } from "../../net/protocol.js" */
/** @import { Series } from "../../coach/line-chart.js" */

/**
 * @typedef {object} Try A row of `REVIEW`.
 * @property {number} try
 * @property {string} guess
 * @property {number} before
 * @property {number} after
 * @property {number} average
 * @property {string} coach
 * @property {number} its_average
 * @property {number | null} ignores
 */

const AVERAGE_NOTE =
  "An average (avg.) is how many codes such a guess usually leaves. The rest is luck.";

/** @param {Message} review One with at least one row. */
export function bullsReview(review) {
  /** @type {Try[]} */
  const rows = review.rows;
  const { before } = rows[0];
  const { after } = rows[rows.length - 1];
  const ignoring = rows.filter((row) => row.ignores);
  /** @type {(column: "after" | "average" | "its_average", from?: Try[]) => Series["points"]} */
  const points = (column, from = rows) => from.map((row) => [row.try, row[column]]);
  const summary = `From ${before} codes to ${after} in ${triesText(rows.length)}.`;
  const clueSummary = ignoring.length
    ? `${plural(ignoring.length, "guess", "guesses")} ignored an earlier clue.`
    : "No guess ignored a clue.";
  return [
    h("p", {}, `${summary} ${clueSummary}`),
    lineChart({
      caption: "Codes that still fitted (log scale)",
      summary,
      unit: "Try",
      moves: rows.length,
      axis: logAxis(before),
      series: [
        {
          label: "Left after your guess",
          style: "solid",
          points: [[0, before], ...points("after")],
        },
        { label: "Average for the coach’s guess", style: "dashed", points: points("its_average") },
        { label: "Average for your guess", style: "dotted", points: points("average") },
        { label: "Ignored an earlier clue", style: "flag", points: points("after", ignoring) },
      ],
    }),
    h("p", { class: "muted" }, AVERAGE_NOTE),
    moveTable(["Try", "Left", "Your guess", "Coach’s"], rows.map(cells)),
  ];
}

/** @param {Try} row */
function cells(row) {
  const warning = row.ignores
    ? h("small", { class: "ignored-clue" }, `▼ ignores try ${row.ignores}`)
    : "";
  return [
    String(row.try),
    h("div", {}, h("b", {}, String(row.after)), h("small", {}, `of ${row.before}`)),
    h("div", {}, guessWithAverage(row.guess, row.average), warning),
    guessWithAverage(row.coach, row.its_average),
  ];
}

/**
 * @param {string} guess
 * @param {number} average
 */
const guessWithAverage = (guess, average) =>
  h(
    "div",
    {},
    h("b", {}, guess),
    h("small", {}, `avg. ${Number(average.toFixed(average < 100 ? 1 : 0))}`),
  );
