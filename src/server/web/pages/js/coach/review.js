/** The coach's review of a game that is over. */

import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { bullsReview } from "./bulls.js";
import { sudokuReview } from "./sudoku.js";

/** @import { Message } from "../net/protocol.js" */

/** @param {Message} reply The reply to `REVIEW`. */
export function review(reply) {
  const draw = reply.game === "bulls" ? bullsReview : sudokuReview;
  const hints = h("p", { class: "muted" }, `${plural(reply.hints, "hint")} used`);
  return [
    h("div", { class: "split" }, h("h2", {}, "Review"), hints),
    ...(reply.rows?.length ? draw(reply) : [h("p", {}, "You made no move to review.")]),
  ];
}
