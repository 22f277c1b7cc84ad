/** The bots that a room can seat, and how they are told from people. */

import { h, isolatedName } from "./dom.js";

/** @import { StandingsRow, TotalRow } from "../protocol.d.ts" */

/** The buttons' labels. They are also sent to `BOT`, which ignores letter case. */
export const BOT_STRENGTHS = ["Easy", "Medium", "Hard"];

/** @typedef {StandingsRow | TotalRow} Ranked */
/** @typedef {Pick<Ranked, "name" | "bot"> & Partial<Pick<Ranked, "state">>} Labelled */

/**
 * A player's name, followed by a badge for a bot or for one who has left, which no name can imitate.
 * @param {Labelled} player
 */
export function playerLabel({ name, bot, state }) {
  const badges = [...(bot ? ["Bot"] : []), ...(state === "left" ? ["Left"] : [])];
  return [isolatedName(name), ...badges.map((text) => h("span", { class: "name-badge" }, text))];
}
