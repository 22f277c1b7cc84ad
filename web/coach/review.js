/** The coach's review of a game that is over. */

import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { Game } from "../games/interface.d.ts" */
/** @import { ReplyOf } from "../net/messages.d.ts" */

/**
 * @param {Game} game
 * @param {ReplyOf<"review">} reply
 */
export function review(game, reply) {
  const hints = h("p", { class: "muted" }, `${plural(reply.hints, "hint")} used`);
  return [
    h("div", { class: "split" }, h("h2", {}, "Review"), hints),
    ...(reply.rows.length
      ? game.player.review(reply)
      : [h("p", {}, "You made no move to review.")]),
  ];
}
