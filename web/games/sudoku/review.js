/** The review of Sudoku: right and wrong cells move by move, and the story of the first mistake. */

import { linearAxis, lineChart } from "../../coach/line-chart.js";
import { moveTable } from "../../coach/move-table.js";
import { h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { coachParagraphs, moveText } from "./wording.js";

/** @import { Series } from "../../coach/line-chart.js" */
/** @import { SudokuReview, Words } from "../../protocol.d.ts" */

/** @param {SudokuReview & Words} review One with at least one row. */
export function sudokuReview({ rows, mistake, lines = [] }) {
  const { right, wrong } = rows[rows.length - 1];
  const steps = [{ step: 0, right: 0, wrong: 0 }, ...rows];
  const mistakes = rows.filter((row) => row.step === mistake);
  /** @type {(column: "right" | "wrong", from?: typeof steps) => Series["points"]} */
  const points = (column, from = steps) => from.map((row) => [row.step, row[column]]);
  const summary = `${plural(right, "cell")} right and ${wrong} wrong after ${plural(rows.length, "move")}.`;
  const cells = rows.map((row) => [row.step, moveText(row.move), row.right, row.wrong].map(String));
  return [
    h("p", {}, summary),
    lineChart({
      caption: "Cells that you had filled",
      summary,
      unit: "Move",
      moves: rows.length,
      axis: linearAxis(Math.max(...rows.map((row) => Math.max(row.right, row.wrong)))),
      series: [
        { label: "Right", style: "solid", points: points("right") },
        { label: "Wrong", style: "dashed", points: points("wrong") },
        { label: "First wrong entry", style: "flag", points: points("wrong", mistakes) },
      ],
    }),
    h("div", { class: "coach-note" }, ...coachParagraphs(lines)),
    h(
      "details",
      {},
      h("summary", {}, "Every move"),
      moveTable(["Step", "Move", "Right", "Wrong"], cells),
    ),
  ];
}
