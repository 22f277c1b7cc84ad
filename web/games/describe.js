/** Text about any game, with a generic form for one that the pages do not know. */

import { triesText } from "../ui/format.js";
import { findGame } from "./index.js";

/** @import { Standings } from "../net/protocol.js" */
/** @import { Progress } from "./interface.js" */

/** @param {string} id */
export const gameTitle = (id) => findGame(id)?.title ?? id;

/**
 * The room's game and its settings.
 * @param {Standings} standings
 */
export function gameText(standings) {
  const game = findGame(standings.game);
  return game ? `${game.title} · ${game.settingsText(standings)}` : standings.game;
}

/**
 * As `gameText`, with who plays whom if that is not a plain race.
 * @param {Standings} standings Or the reply to `SETTINGS`.
 */
export function matchText(standings) {
  const { format, teams, codes } = standings;
  const parts = [
    gameText(standings),
    format === "knockout" && "knockout",
    teams && `${teams} teams`,
    codes === "players" && "players choose the codes",
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * How far a player has got in the latest round.
 * @param {Progress} row
 * @param {Standings} standings
 */
export function progressText(row, { game }) {
  if (row.state === "waiting") return "";
  return findGame(game)?.progressText(row) ?? triesText(row.tries);
}
