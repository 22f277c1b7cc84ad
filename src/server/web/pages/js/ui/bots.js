/** The bots that a room can seat, and how they are told from people. */

import { h, nameTag } from "./dom.js";

/** @import { Row } from "../net/wire.js" */

/** As they are shown. `BOT` ignores letter case. */
export const STRENGTHS = ["Easy", "Medium", "Hard"];

/**
 * A player's name, and after a bot's a mark that no name can imitate.
 * @param {Pick<Row, "name" | "bot">} player
 */
export function playerTag({ name, bot }) {
  return [nameTag(name), ...(bot ? [h("span", { class: "bot" }, "Bot")] : [])];
}
