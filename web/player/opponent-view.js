/** Draws who a player is with and against: one line above the game, and the opponent's guesses. */

import { progressText } from "../games/describe.js";
import { answerIn, findGame } from "../games/index.js";
import { isChoosing, isInRound, isLastRound, ownRow } from "../net/standings.js";
import { byId, h, isolatedName, setChildren } from "../ui/dom.js";
import { teamBadge } from "../ui/team-badge.js";

/** @import { Opponent, Standings } from "../protocol.d.ts" */
/** @import { Report } from "./seat-report.js" */

export function clearOpponent() {
  for (const id of ["sides", "opponent-card"]) setChildren(byId(id));
}

/** @param {Report} report */
export function drawOpponent(report) {
  setChildren(byId("sides"), ...sides(report));
  setChildren(byId("opponent-card"), ...guesses(report));
}

/** @param {Report} report */
function sides({ standings, opponent, pair }) {
  const team = ownRow(standings)?.team;
  const isPlaying = isInRound(standings);
  const parts = [];
  if (team) parts.push(h("span", {}, opponent && isPlaying ? "" : "Your team: ", teamBadge(team)));
  if (pair && isPlaying) {
    const title = isLastRound(standings) ? "Final" : "For the title";
    parts.push(h("span", { class: "stake" }, pair.title ? title : "For places"));
  }
  if (opponent && isPlaying && !isChoosing(standings)) {
    parts.push(h("b", { class: "opponent" }, pair ? "v " : "", isolatedName(opponent.name)));
    parts.push(h("span", {}, progress(opponent, standings)));
  }
  return parts;
}

/**
 * @param {Opponent} opponent
 * @param {Standings} standings
 */
function progress(opponent, standings) {
  const { state, solved, tries, filled, rows } = opponent;
  const made = progressText({ state, tries, filled }, standings);
  if (solved) return `✓ solved, ${made}`;
  if (state === "left") return "has left";
  if (state === "away") return "is offline";
  if (state === "done") return "did not solve it";
  const duel = findGame(standings.game)?.player.duel;
  const latest = rows?.at(-1);
  return duel && latest ? duel.moveText(latest) : made;
}

/** @param {Report} report */
function guesses({ standings, opponent }) {
  const game = findGame(standings.game);
  const answer = opponent && answerIn(game, opponent);
  const duel = game?.player.duel;
  if (!opponent || !duel || !answer || isChoosing(standings)) return [];
  const none = isInRound(standings) ? "No guesses yet." : "No guesses.";
  return [
    h("h2", {}, isolatedName(opponent.name), "’s guesses at your code ", duel.answerFigure(answer)),
    opponent.rows?.length ? duel.moveTable(opponent.rows) : h("p", { class: "muted" }, none),
  ];
}
