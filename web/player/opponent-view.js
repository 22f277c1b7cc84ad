/** Draws who a player is with and against: one line above the game, and the opponent's guesses. */

import { progressText } from "../games/describe.js";
import { answerIn, findGame } from "../games/index.js";
import { isChoosing, isInRound, ownRow } from "../net/standings.js";
import { byId, h, isolatedName, setChildren } from "../ui/dom.js";
import { teamBadge } from "../ui/team-badge.js";

/** @import { Opponent, Stake, Standings, StandingsRow } from "../protocol.d.ts" */
/** @import { Report } from "./seat-report.js" */

/** @type {Record<Stake, string>} */
const STAKES = {
  final: "Final",
  "semi-final": "Semi-final",
  "quarter-final": "Quarter-final",
  title: "For the title",
  "third-place": "For third place",
  places: "For places",
  practice: "Practice",
};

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
  const own = ownRow(standings);
  const team = own?.next_team ?? own?.team;
  const label = own?.next_team ? "Your next team: " : "Your team: ";
  const isPlaying = isInRound(standings);
  const parts = [];
  if (team) parts.push(h("span", {}, opponent && isPlaying ? "" : label, teamBadge(team)));
  if (pair && isPlaying) parts.push(h("span", { class: "stake" }, stakeText(pair)));
  if (opponent && isPlaying && !isChoosing(standings)) {
    parts.push(h("b", { class: "opponent" }, pair ? "v " : "", isolatedName(opponent.name)));
    parts.push(h("span", {}, progress(opponent, standings)));
  }
  return parts;
}

/**
 * What the player's game is for. Once their pair is decided, it is only practice.
 * @param {StandingsRow} pair
 */
function stakeText({ stake, outcome, reason, state }) {
  if (!outcome || state !== "playing") return stake ? STAKES[stake] : "";
  const won = reason === "forfeit" ? "You win by a walkover" : "You won";
  return `${{ bye: "You have a bye", won, lost: "You lost" }[outcome]} · Practice`;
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
