/** Draws what only some formats have on the host's page: a knockout's pairs, and the teams. */

import { knockoutVerdict } from "../match/knockout-results.js";
import { teamTable, teamVerdict } from "../match/team-results.js";
import { hasBracket, isInRound } from "../net/standings.js";
import { byId, displayName, h, isolatedName, setChildren } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { teamBadge } from "../ui/team-badge.js";

/** @import { BracketRow, Standings, TeamRow, TeamTable } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

const MAX_PAIRS = 16;

export function clearFormat() {
  for (const id of ["pairs", "teams", "next-teams"]) setChildren(byId(id));
}

/** @param {HostedRoom} room */
export async function drawFormat(room) {
  const { standings, link } = room;
  const [bracket, teams, next] = await Promise.all([
    hasBracket(standings) ? link.send(`BRACKET ${MAX_PAIRS + 1}`) : undefined,
    standings.teams ? link.send("TEAMS") : undefined,
    standings.next_teams ? link.send("TEAMS next") : undefined,
  ]);
  if (!room.isActive) return;
  setChildren(byId("pairs"), ...(bracket ? pairs(bracket.rows, standings) : []));
  setChildren(byId("teams"), ...(teams ? teamSection(teams) : []));
  setChildren(byId("next-teams"), ...(next ? nextTeams(next) : []));
}

/** @param {TeamTable} teams */
function teamSection(teams) {
  const verdict = teamVerdict(teams);
  return [h("h3", {}, ...(verdict.length ? verdict : ["Teams"])), teamTable(teams)];
}

/** @param {TeamTable} teams */
function nextTeams({ rows }) {
  const item = (/** @type {TeamRow} */ { team, players }) =>
    h("li", {}, teamBadge(team), ` ${plural(players, "player")}`);
  return [h("h3", {}, "Teams for the next match"), h("ul", {}, ...rows.map(item))];
}

/**
 * @param {BracketRow[]} rows The latest pairs for the title.
 * @param {Standings} standings
 */
function pairs(rows, standings) {
  const latest = rows.filter(({ match_round }) => match_round === standings.match_round);
  const more = h("p", { class: "muted" }, "The list of players has the other pairs.");
  return [
    h("h3", {}, "Pairs for the title"),
    isInRound(standings) ? h("p", { class: "muted" }, ...knockoutVerdict(standings)) : "",
    h("ul", {}, ...latest.slice(-MAX_PAIRS).map((pair) => h("li", {}, ...pairText(pair)))),
    latest.length > MAX_PAIRS ? more : "",
  ];
}

/** @param {BracketRow} pair */
function pairText(pair) {
  const { second, winner, why } = pair;
  const first = pair.first ?? "";
  if (!second) return [isolatedName(first), " has a bye"];
  if (!winner) return [isolatedName(first), " plays ", isolatedName(second)];
  const reason = h("span", { class: "muted" }, why ? ` (${displayName(why)})` : "");
  const loser = isolatedName(winner === first ? second : first);
  return [h("b", {}, isolatedName(winner)), " beat ", loser, reason];
}
