/** Text about any game, with a generic form for one that the pages do not know. */

import { clockText, triesText } from "../ui/format.js";
import { findGame } from "./index.js";

/** @import { WithSetup } from "../net/messages.d.ts" */
/** @import { NextRound, Standings, StandingsRow } from "../protocol.d.ts" */
/** @import { Progress } from "./interface.d.ts" */

/** @param {string} id */
export const gameTitle = (id) => findGame(id)?.title ?? id;

/**
 * The room's game and its settings.
 * @param {WithSetup} setup
 */
export function gameText(setup) {
  const game = findGame(setup.game);
  return game ? `${game.title} · ${game.settingsText(setup)}` : setup.game;
}

/**
 * As `gameText`, with who plays whom if that is not a plain race.
 * @param {Standings | NextRound} round
 */
export function matchText(round) {
  const { format, teams, codes, rank } = round;
  const parts = [
    gameText(round),
    format !== "race" && format,
    teams && `${teams} teams`,
    rank === "time" && "fastest wins",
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

/**
 * A solver's time. Where it decides the ranks, it has tenths, so that two rarely look the same.
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
export function timeText({ seconds }, { rank }) {
  const tenths = Math.floor((seconds ?? 0) * 10);
  return `${clockText(tenths / 10)}${rank === "time" ? `.${tenths % 10}` : ""}`;
}

/**
 * A solver's tries or score, and their time.
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
export const resultText = (row, standings) =>
  `${progressText(row, standings)} · ${timeText(row, standings)}`;
