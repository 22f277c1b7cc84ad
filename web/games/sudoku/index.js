/** Sudoku, as the pages see it. */

import { triesText } from "../../ui/format.js";
import { sudokuFigure } from "./figure.js";
import { SudokuGrid } from "./grid.js";
import { sudokuOutline } from "./outline.js";
import { sudokuReview } from "./review.js";
import { sudokuRules } from "./rules.js";
import { SudokuView } from "./view.js";

/** @import { SudokuHistoryRow, SudokuReply } from "../../protocol.d.ts" */
/** @import { Game, RoundOption } from "../interface.d.ts" */

/** @typedef {{id: "sudoku", reply: SudokuReply, row: SudokuHistoryRow}} Sudoku */

/** @type {RoundOption} */
const LEVEL_OPTION = {
  name: "level",
  label: "Level",
  choices: { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" },
};

/** @type {Game<Sudoku>} */
export const sudoku = {
  id: "sudoku",
  title: "Sudoku",
  blurb: "Fill each row, column and box.",
  answerField: "solution",
  settingsText: ({ level }) => level ?? "a chosen puzzle",
  progressText({ solved, tries, filled, score }) {
    // A player who was not dealt into the round has no grid.
    if (filled === null) return triesText(tries);
    return solved ? `score ${score}` : `${filled} filled`;
  },
  player: {
    options: [LEVEL_OPTION],
    createView: (started, play, draft) => new SudokuView(started, play, draft),
    rules: sudokuRules,
    review: sudokuReview,
    soloResult: (outcome, { score }) => [
      outcome === "lost" ? "Here is the solution." : `Score ${score}.`,
    ],
    optionsLike: ({ level }) => `level=${level}`,
  },
  host: { options: [LEVEL_OPTION], stuckSeconds: 120 },
  projector: {
    laneProgress: ({ filled }, { blanks }) => ({ share: filled && blanks ? filled / blanks : 0 }),
    answerFigure: (solution) => ({
      heading: "The solution",
      element: new SudokuGrid("Solution", { grid: solution, givens: solution }).element,
      isSquare: true,
    }),
    chartUnit: "points lost",
    // The chart is narrow, as it stands beside the solution.
    maxBars: 6,
    outline: sudokuOutline,
    slideFigure: sudokuFigure,
  },
};
