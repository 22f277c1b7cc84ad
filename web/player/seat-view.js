/** Draws where a seated player stands: the header, the status and the tables. */

import { progressText } from "../games/describe.js";
import { matchTable } from "../match/table.js";
import { teamTable } from "../match/team-results.js";
import { hasBracket, isChoosing } from "../net/standings.js";
import { rankedRow } from "../ui/data-table.js";
import { byId, fillSlots, h, setChildren, showState } from "../ui/dom.js";
import { ordinal, plural, roundText } from "../ui/format.js";
import { tableLabel } from "../ui/name-cell.js";
import { teamBadge } from "../ui/team-badge.js";
import { drawInvitation } from "./invitation.js";
import { clearOpponent, drawOpponent } from "./opponent-view.js";
import { drawRematch } from "./race.js";
import {
  choosingStatus,
  endingStatus,
  holdNote,
  hostNote,
  resultStatus,
  waitingStatus,
} from "./seat-status.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Standings, StandingsRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */
/** @import { Report, Results } from "./seat-report.js" */

const VOIDED = ["That round was taken back", "It does not count, and will be played again."];

/**
 * Shows a seat whose standings have not come yet, with nothing left over from another.
 * @param {string} state
 * @param {string} room
 */
export function drawNewSeat(state, room) {
  showState(state);
  fillSlots({ room, players: "Players", host: "" });
  drawStatus(["One moment…"]);
  setChildren(byId("leaders"));
  byId("match-card").hidden = true;
  clearSeat();
}

/** Removes what a solo game or another seat would not draw over. */
export function clearSeat() {
  clearOpponent();
  setChildren(byId("team-card"));
  fillSlots({ hold: "" });
  byId("bot-offer").hidden = byId("invitation").hidden = true;
}

/** @param {string} name Whom the player chooses for. */
export function drawChoosing(name) {
  drawStatus(choosingStatus(name));
}

/**
 * @param {Report} report
 * @param {GamePanel} panel
 * @param {boolean} mustChoose
 */
export function drawSeat(report, panel, mustChoose) {
  const { standings, totals, teams } = report;
  const { state, rows } = standings;
  const isRematchDue = state === "over" && Boolean(standings.with);
  const verb = standings.codes === "players" ? "Duel" : "Race";
  showState(isRematchDue ? "rematch" : state);
  if (isRematchDue) drawRematch(standings);
  fillSlots({
    room: `${standings.room} · ${roundText(standings)}`,
    players: `${totals ? `Round ${totals.match_round} · ` : ""}${plural(standings.players, "player")}`,
    match: state === "over" ? "Final table" : "Match so far",
    host: hostNote(standings),
    hold: holdNote(standings),
    botOffer: `Nobody has come yet. ${verb} a bot?`,
    raceAgain: `${verb} somebody else`,
  });
  if (standings.voided) drawStatus(VOIDED);
  else if (totals) drawStatus(resultStatus({ ...report, totals }, panel));
  else drawStatus(waitingStatus(report, panel, mustChoose));
  drawOpponent(report);
  drawInvitation(standings);
  setChildren(byId("match-table"), totals ? matchTable(totals, standings) : "");
  setChildren(byId("team-card"), ...(teams ? [h("h2", {}, "Teams"), teamTable(teams)] : []));
  setChildren(byId("leaders"), ...rows.map((row) => leaderRow(row, standings)));
  byId("match-card").hidden = !hasMatchTable(report);
  byId("round-card").hidden = !hasRoundTable(standings);
}

/**
 * Leaves the result on show in a room that has closed. The tables stay only if they are current.
 * @param {Results | undefined} results
 * @param {Ending | undefined} ending
 * @param {GamePanel} panel
 * @param {boolean} wasKnockout
 */
export function drawClosedSeat(results, ending, panel, wasKnockout) {
  showState("closed");
  if (results) {
    drawStatus(resultStatus(results, panel, true));
    if (results.standings.state !== "over") fillSlots({ match: "When the room closed" });
  } else if (ending) {
    drawStatus(endingStatus(ending, panel, wasKnockout));
    fillSlots({ room: "" });
    clearSeat();
  }
  byId("match-card").hidden = !results || !hasMatchTable(results);
  byId("round-card").hidden = !results || !hasRoundTable(results.standings);
}

/**
 * A knockout's places are not settled until it is over.
 * @param {Report} report
 */
const hasMatchTable = ({ standings, totals }) =>
  Boolean(totals?.scorers) && (!hasBracket(standings) || standings.state === "over");

/**
 * The round's table is hidden in a knockout, where ranks decide nothing. It is also hidden after a
 * match of several rounds, where players would mistake it for the match's result.
 * @param {Standings} standings
 */
function hasRoundTable(standings) {
  if (hasBracket(standings)) return false;
  return !isChoosing(standings) && !(standings.state === "over" && standings.match_rounds > 1);
}

/** @param {Child[]} status */
function drawStatus([headline, ...detail]) {
  setChildren(byId("headline"), headline);
  setChildren(byId("detail"), ...detail);
}

/**
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
function leaderRow(row, standings) {
  const team = row.team ? h("small", {}, teamBadge(row.team)) : "";
  const hints = row.hints ? h("small", {}, plural(row.hints, "hint")) : "";
  return rankedRow(
    row,
    row.solved ? ordinal(row.rank) : "–",
    [...tableLabel(row), team],
    h("div", {}, `${row.solved ? "✓ " : ""}${progressText(row, standings)}`, hints),
    standings.state === "lobby" ? "" : String(row.points),
  );
}
