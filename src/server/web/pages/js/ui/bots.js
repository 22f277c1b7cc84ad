/** The bots that a room can seat, and how they are told from people. */

import { h, isolatedName } from "./dom.js";

/** @import { StandingsRow } from "../net/protocol.js" */

/** As they are shown. `BOT` ignores letter case. */
export const BOT_STRENGTHS = ["Easy", "Medium", "Hard"];

/**
 * A player's name, followed for a bot by a badge, which a person's name cannot imitate.
 * @param {Pick<StandingsRow, "name" | "bot">} player
 */
export function playerLabel({ name, bot }) {
  return [isolatedName(name), ...(bot ? [h("span", { class: "bot-badge" }, "Bot")] : [])];
}
