/** The review of Sudoku: right and wrong cells move by move, and the story of the first mistake. */

import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { ledger } from "./ledger.js";
import { linearAxis, plot } from "./plot.js";
import { paragraphs } from "./prose.js";

/** @import { Message } from "../net/wire.js" */
/** @import { Series } from "./plot.js" */

/** @param {Message} review One with at least one row. */
export function sudokuReview(review) {
  /** @type {{step: number, move: string, right: number, wrong: number}[]} */
  const rows = review.rows;
  const { right, wrong } = rows[rows.length - 1];
  const steps = [{ step: 0, right: 0, wrong: 0 }, ...rows];
  const mistakes = rows.filter((row) => row.step === review.mistake);
  /** @type {(column: "right" | "wrong", from?: typeof steps) => Series["points"]} */
  const points = (column, from = steps) => from.map((row) => [row.step, row[column]]);
  const summary = `${count(right, "cell")} right and ${wrong} wrong after ${count(rows.length, "move")}.`;
  const cells = rows.map((row) => [row.step, row.move, row.right, row.wrong].map(String));
  return [
    h("p", {}, summary),
    plot({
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
    h("div", { class: "advice" }, ...paragraphs(review.lines)),
    h(
      "details",
      {},
      h("summary", {}, "Every move"),
      ledger(["Step", "Move", "Right", "Wrong"], cells),
    ),
  ];
}
