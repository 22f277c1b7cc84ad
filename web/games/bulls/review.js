/** The review of Bulls & Cows: how fast the codes were narrowed down, against the coach's way. */

import { lineChart, logAxis } from "../../coach/line-chart.js";
import { moveTable } from "../../coach/move-table.js";
import { h } from "../../ui/dom.js";
import { plural, triesText } from "../../ui/format.js";

/** @import { Series } from "../../coach/line-chart.js" */
/** @import { BullsReply, BullsReviewRow, Verdict } from "../../protocol.d.ts" */

/** @type {Record<Verdict, {label: string, meaning: string}>} */
const VERDICTS = {
  won: { label: "Won", meaning: "" },
  best: { label: "Best", meaning: "leaves no more codes on average than the coach’s guess." },
  good: { label: "Good", meaning: "leaves up to a quarter more codes than the coach’s guess." },
  weak: {
    label: "Weak",
    meaning: "could be the code, but leaves over a quarter more codes than the coach’s guess.",
  },
  mistake: {
    label: "Mistake",
    meaning: "could not be the code, and leaves more codes than the coach’s guess.",
  },
};

const LONG_GAME = 20;
const LAST_TRIES = 5;

const AVERAGE_NOTE =
  "An average (avg.) is how many codes such a guess usually leaves. The rest is luck.";

/** @param {Extract<BullsReply, {word: "review"}>} review One with at least one row. */
export function bullsReview({ rows }) {
  const { before } = rows[0];
  const { after } = rows[rows.length - 1];
  const mistakes = rows.filter((row) => row.verdict === "mistake");
  /** @type {(column: "after" | "average" | "its_average", from?: BullsReviewRow[]) => Series["points"]} */
  const points = (column, from = rows) => from.map((row) => [row.try, row[column]]);
  /** @type {Series} */
  const flags = { label: "Mistake", style: "flag", points: points("after", mistakes) };
  const summary = `From ${before} codes to ${after} in ${triesText(rows.length)}.`;
  return [
    h("div", {}, h("p", {}, summary), h("p", {}, faultSummary(rows))),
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
        ...(mistakes.length ? [flags] : []),
      ],
    }),
    h("p", { class: "muted" }, AVERAGE_NOTE),
    ...tables(rows),
    verdictKey(rows),
  ];
}

/**
 * The last tries are always on show. The earlier ones of a long game are folded away above them.
 * @param {BullsReviewRow[]} rows
 */
function tables(rows) {
  /** @param {BullsReviewRow[]} part */
  const table = (part) => moveTable(["Try", "Left", "Your guess", "Coach’s"], part.map(cells));
  if (rows.length <= LONG_GAME) return [table(rows)];
  const earlier = rows.slice(0, -LAST_TRIES);
  const summary = h("summary", {}, `The ${earlier.length} earlier tries`);
  return [h("details", {}, summary, table(earlier)), table(rows.slice(-LAST_TRIES))];
}

/** @param {BullsReviewRow[]} rows */
function faultSummary(rows) {
  /** @param {Verdict} verdict */
  const count = (verdict) => rows.filter((row) => row.verdict === verdict).length;
  const [mistakes, weak] = [count("mistake"), count("weak")];
  const faults = [
    mistakes && plural(mistakes, "mistake"),
    weak && plural(weak, "weak guess", "weak guesses"),
  ];
  return `${faults.filter(Boolean).join(" and ") || "No mistakes"}.`;
}

/**
 * Explains the verdicts that this game earned.
 * @param {BullsReviewRow[]} rows
 */
function verdictKey(rows) {
  const lines = Object.entries(VERDICTS)
    .filter(([verdict, { meaning }]) => meaning && rows.some((row) => row.verdict === verdict))
    .map(([, { label, meaning }]) => h("span", {}, h("b", {}, label), ` ${meaning}`));
  return h("p", { class: "legend" }, ...lines);
}

/** @param {BullsReviewRow} row */
function cells(row) {
  const verdict = h("small", { class: `verdict ${row.verdict}` }, VERDICTS[row.verdict].label);
  const ignored = row.ignores ? h("small", {}, `ignores try ${row.ignores}`) : "";
  return [
    String(row.try),
    h("div", {}, h("b", {}, String(row.after)), h("small", {}, `of ${row.before}`)),
    h("div", {}, guessWithAverage(row.guess, row.average), verdict, ignored),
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
