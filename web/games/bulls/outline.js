/** A finalist's game of Bulls & Cows on the projector: the score of each guess, and never the guess. */

import { svg } from "../../ui/dom.js";
import { scoreText } from "./marks.js";

/** @import { Outline } from "../interface.d.ts" */
/** @import { Bulls } from "./index.js" */

const LINES = { large: 7, small: 3 };
/** In the drawing's own units. */
const LINE_HEIGHT = 14;
const MARK_WIDTH = 11;
const NUMBER_WIDTH = 24;
const WORDS_WIDTH = 74;

/** @typedef {{number: number, bulls: number, cows: number}} Score */

/**
 * @param {Score | undefined} score None for a try that is yet to be made.
 * @param {number} digits
 * @param {number} line
 */
function scoreLine(score, digits, line) {
  const y = (line + 0.5) * LINE_HEIGHT;
  const { bulls = 0, cows = 0 } = score ?? {};
  const marks = Array.from({ length: digits }, (_, index) => {
    const kind = index < bulls ? "is-bull" : index < bulls + cows ? "is-cow" : "is-miss";
    const cx = NUMBER_WIDTH + (index + 0.5) * MARK_WIDTH;
    return svg("circle", { class: kind, cx, cy: y, r: kind === "is-miss" ? 1 : 4 });
  });
  if (!score) return svg("g", {}, ...marks);
  return svg(
    "g",
    {},
    svg("text", { class: "try-number", x: NUMBER_WIDTH - 5, y }, String(score.number)),
    ...marks,
    svg("text", { x: NUMBER_WIDTH + digits * MARK_WIDTH + 5, y }, scoreText(score)),
  );
}

/** @type {Outline<Bulls>} */
export const bullsOutline = {
  draw(board, { digits }, size) {
    const scores = (board?.split(",") ?? []).map((score, index) => {
      const [bulls, cows] = score.split(":").map(Number);
      return { number: index + 1, bulls, cows };
    });
    const latest = scores.slice(-LINES[size]);
    const width = NUMBER_WIDTH + digits * MARK_WIDTH + WORDS_WIDTH;
    const spoken = latest.map((score) => `Try ${score.number}: ${scoreText(score)}.`).join(" ");
    return svg(
      "svg",
      {
        class: "bulls-outline",
        viewBox: `0 0 ${width} ${LINES[size] * LINE_HEIGHT}`,
        role: "img",
        "aria-label": spoken || "No tries yet.",
      },
      ...Array.from({ length: LINES[size] }, (_, line) => scoreLine(latest[line], digits, line)),
    );
  },
};
