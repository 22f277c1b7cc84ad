/** The coach's review of a game that is over. */

import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { bullsReview } from "./bulls.js";
import { sudokuReview } from "./sudoku.js";

/** @import { Message } from "../net/wire.js" */

/** @param {Message} reply The reply to `REVIEW`. */
export function review(reply) {
  const draw = reply.game === "bulls" ? bullsReview : sudokuReview;
  const hints = h("p", { class: "hint" }, `${count(reply.hints, "hint")} used`);
  return [
    h("div", { class: "spread" }, h("h2", {}, "Review"), hints),
    ...(reply.rows?.length ? draw(reply) : [h("p", {}, "You made no move to review.")]),
  ];
}
