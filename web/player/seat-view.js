/** Draws where a seated player stands: the header, the status and the tables. */

import { progressText, timeText } from "../games/describe.js";
import { matchTable } from "../match/table.js";
import { teamTable } from "../match/team-results.js";
import { hasBracket, hasClosed, isChoosing, isInRound, sentenceOf } from "../net/standings.js";
import { rankedRow } from "../ui/data-table.js";
import {
  byId,
  fillSlots,
  groupedCode,
  h,
  isolatedName,
  setChildren,
  showState,
} from "../ui/dom.js";
import { ordinal, plural, roundText } from "../ui/format.js";
import { tableLabel } from "../ui/name-cell.js";
import { teamBadge } from "../ui/team-badge.js";
import { drawOwnDevice } from "./card.js";
import { drawInvitation } from "./invitation.js";
import { clearOpponent, drawOpponent } from "./opponent-view.js";
import { choosingStatus, resultStatus, waitingStatus } from "./seat-status.js";

/** @import { Situation, Standings, StandingsRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */
/** @import { Report } from "./seat-report.js" */

/** @type {Situation[]} */
const MAY_ASK_FOR_REMATCH = ["over", "rematch-wanted", "opponent-away"];

/**
 * Shows a seat whose standings have not come yet, with nothing left over from another.
 * @param {string} state
 * @param {string} room
 */
export function drawNewSeat(state, room) {
  showState(state);
  fillSlots({ room: groupedCode(room), players: "Players" });
  drawStatus(["One moment…"]);
  setChildren(byId("leaders"));
  byId("match-card").hidden = true;
  clearSeat();
}

/** Removes what a solo game or another seat would not draw over. */
export function clearSeat() {
  clearOpponent();
  drawOwnDevice();
  setChildren(byId("team-card"));
  fillSlots({ next: "" });
  byId("bot-offer").hidden = byId("invitation").hidden = true;
}

/** @param {string} name Whom the player chooses for. */
export function drawChoosing(name) {
  drawStatus(choosingStatus(name));
}

/**
 * @param {Report} report
 * @param {GamePanel} panel
 */
export function drawSeat(report, panel) {
  const { standings, totals, teams } = report;
  const { state, situation, rows } = standings;
  const round = roundText(standings);
  const name = standings.title ? isolatedName(standings.title) : groupedCode(standings.room);
  const isRematchDue = state === "over" && Boolean(standings.with);
  showState(hasClosed(standings) ? "closed" : isRematchDue ? "rematch" : state);
  fillSlots({
    // In a round, the clock leaves no space for the room's code.
    room: isInRound(standings) ? round : h("span", {}, name, ` · ${round}`),
    players: `${totals ? `Round ${totals.match_round} · ` : ""}${plural(standings.players, "player")}`,
    match: matchHeading(standings),
    next: sentenceOf(standings),
    raceAgain: `${standings.codes === "players" ? "Duel" : "Race"} somebody else`,
  });
  byId("bot-offer").hidden = situation !== "bot-offered";
  byId("rematch").hidden = !isRematchDue || !MAY_ASK_FOR_REMATCH.includes(situation);
  if (standings.voided && !hasClosed(standings)) drawStatus(["That round does not count"]);
  else drawStatus(totals ? resultStatus({ ...report, totals }, panel) : waitingStatus(report));
  drawOpponent(report);
  drawInvitation(standings);
  setChildren(byId("match-table"), totals ? matchTable(totals, standings) : "");
  setChildren(byId("team-card"), ...(teams ? [h("h2", {}, "Teams"), teamTable(teams)] : []));
  setChildren(byId("leaders"), ...rows.map((row) => leaderRow(row, standings)));
  byId("match-card").hidden = !hasMatchTable(report);
  // In a knockout, the ranks of a round decide nothing.
  byId("round-card").hidden = hasBracket(standings) || isChoosing(standings);
}

/** @param {Standings} standings */
function matchHeading(standings) {
  if (standings.state === "over") return "Final table";
  return hasClosed(standings) ? "When the room closed" : "Match so far";
}

/**
 * A knockout's places are not settled until it is over.
 * @param {Report} report
 */
const hasMatchTable = ({ standings, totals }) =>
  Boolean(totals?.scorers) && (!hasBracket(standings) || standings.state === "over");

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
  const time = row.solved ? h("small", {}, timeText(row, standings)) : "";
  const earned = row.earned ? h("small", {}, `+${row.earned}`) : "";
  return rankedRow(
    row,
    row.solved ? ordinal(row.rank) : "–",
    [...tableLabel(row), team],
    h("div", {}, `${row.solved ? "✓ " : ""}${progressText(row, standings)}`, time, hints),
    standings.state === "lobby" ? "" : h("div", {}, String(row.points), earned),
  );
}
