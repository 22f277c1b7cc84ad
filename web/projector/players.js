/** Draws everybody in the room: the lobby's list, and a round's lanes with the leaders. */

import { placeText } from "../match/describe.js";
import { hasBracket, isInRound } from "../net/standings.js";
import { byId, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { drawFitted } from "./fit-names.js";
import { wallLabel } from "./labels.js";
import { lane } from "./lane.js";
import { labelWidth, PlayerGrid } from "./player-grid.js";
import { TeamLobby } from "./team-lobby.js";

/** @import { Standings, StandingsRow, TeamRow } from "../protocol.d.ts" */

const ROUND_LEADERS = 5;
const MATCH_LEADERS = 3;

/** @type {PlayerGrid<StandingsRow>} */
const lobbyGrid = new PlayerGrid(byId("lobby-grid"), { width: 1.4, height: 1.55 }, labelWidth);
/** @type {PlayerGrid<StandingsRow>} */
const lanes = new PlayerGrid(byId("lanes"), { width: 8, height: 1.65 }, labelWidth);
const teamLobby = new TeamLobby();

/**
 * @param {Standings} standings
 * @param {TeamRow[]} teams
 */
export function drawPlayers(standings, teams) {
  const { state, rows, players: total } = standings;
  const present = rows.filter((row) => row.state !== "left" || row.solved);
  const isPlaying = isInRound(standings) && !hasBracket(standings);
  const hasTeams = Boolean(standings.teams);
  byId("lobby-grid").hidden = hasTeams;
  byId("team-lobby").hidden = !hasTeams;
  teamLobby.show(state === "lobby" ? teams : [], present);
  lobbyGrid.show({
    rows: state === "lobby" && !hasTeams ? present : [],
    total,
    drawRow: (row) => h("li", {}, ...wallLabel(row)),
  });
  drawFitted(
    byId("match-leaders"),
    ...(isPlaying && !hasTeams && !standings.top ? matchLeaders(rows) : []),
  );
  lanes.show({
    rows: isPlaying ? present : [],
    leaders: roundLeaders(present),
    total,
    drawRow: (row) => lane(row, standings),
  });
}

/**
 * The first few who have solved the round, or are ahead of somebody still playing.
 * @param {StandingsRow[]} rows Best first.
 */
function roundLeaders(rows) {
  const lastRank = rows.filter(({ state }) => state === "playing").at(-1)?.rank ?? 0;
  return rows.filter(({ solved, rank }) => solved || rank < lastRank).slice(0, ROUND_LEADERS);
}

/**
 * Who leads after the rounds that have ended. A tie that is too long to name becomes a count.
 * @param {StandingsRow[]} rows
 */
function matchLeaders(rows) {
  /** @type {HTMLElement[]} */
  const items = [];
  for (let place = 1; place <= MATCH_LEADERS; place++) {
    const group = rows.filter((row) => row.place === place && row.points > 0);
    const fits = items.length + group.length <= MATCH_LEADERS;
    for (const label of fits ? group.map(wallLabel) : [[plural(group.length, "player")]]) {
      const position = h(
        "b",
        { class: "position" },
        `${placeText(place, group.length > 1)} overall`,
      );
      items.push(h("li", {}, position, ...label));
    }
  }
  return items;
}
