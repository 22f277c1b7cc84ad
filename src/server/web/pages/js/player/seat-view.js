/** Draws where a seated player stands: the header, the status and the tables. */

import { progressText } from "../games/describe.js";
import { matchTable } from "../match/table.js";
import { byId, fillSlots, h, setChildren, showState } from "../ui/dom.js";
import { ordinal, plural, roundText } from "../ui/format.js";
import { tableLabel } from "../ui/name-cell.js";
import { drawRematch } from "./race.js";
import { endingStatus, hostNote, resultStatus, waitingStatus } from "./seat-status.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Totals } from "../match/totals.js" */
/** @import { StandingsRow, Standings } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */

/** @typedef {{standings: Standings, totals: Totals}} Results */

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
  byId("match-card").hidden = byId("bot-offer").hidden = true;
}

/**
 * @param {Standings} standings
 * @param {Totals | undefined} totals Given after a round.
 * @param {GamePanel} panel
 */
export function drawSeat(standings, totals, panel) {
  const { state, rows } = standings;
  const isQuickRace = !standings.host_state;
  const isRematchDue = state === "over" && isQuickRace;
  showState(isRematchDue ? "rematch" : state);
  if (isRematchDue) drawRematch(standings);
  fillSlots({
    room: `${standings.room} · ${roundText(standings)}`,
    players: `${totals ? `Round ${totals.match_round} · ` : ""}${plural(standings.players, "player")}`,
    match: state === "over" ? "Final table" : "Match so far",
    host: hostNote(standings),
  });
  drawStatus(
    totals ? resultStatus(standings, totals, panel) : waitingStatus(standings, panel, isQuickRace),
  );
  setChildren(byId("match-table"), totals ? matchTable(totals) : "");
  setChildren(byId("leaders"), ...rows.map((row) => leaderRow(row, standings)));
  byId("match-card").hidden = !totals?.scorers;
  byId("round-card").hidden = isAfterLongMatch(standings);
}

/**
 * Leaves the result on show in a room that has closed. The tables stay only if they are current.
 * @param {Results | undefined} results
 * @param {Ending | undefined} ending
 * @param {GamePanel} panel
 */
export function drawClosedSeat(results, ending, panel) {
  showState("closed");
  if (results) {
    drawStatus(resultStatus(results.standings, results.totals, panel, true));
    if (results.standings.state !== "over") fillSlots({ match: "When the room closed" });
  } else if (ending) {
    drawStatus(endingStatus(ending, panel));
    fillSlots({ room: "" });
  }
  byId("match-card").hidden = !results?.totals.scorers;
  byId("round-card").hidden = !results || isAfterLongMatch(results.standings);
}

/**
 * Whether the last round's ranks would be taken for the result of the match.
 * @param {Standings} standings
 */
const isAfterLongMatch = ({ state, match_rounds }) => state === "over" && match_rounds > 1;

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
  const hints = row.hints ? h("small", {}, plural(row.hints, "hint")) : "";
  return h(
    "tr",
    { class: Boolean(row.you) && "own-row" },
    h("td", {}, row.solved ? ordinal(row.rank) : "–"),
    h("th", { scope: "row" }, ...tableLabel(row), row.you ? " (you)" : ""),
    h("td", {}, `${row.solved ? "✓ " : ""}${progressText(row, standings)}`, hints),
    h("td", {}, standings.state === "lobby" ? "" : String(row.points)),
  );
}
