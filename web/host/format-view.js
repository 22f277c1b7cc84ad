/** Draws what only some formats have on the host's page: a knockout's pairs, and the teams. */

import { knockoutVerdict } from "../match/knockout-results.js";
import { teamTable, teamVerdict } from "../match/team-results.js";
import { isInRound, isKnockout } from "../net/standings.js";
import { byId, h, isolatedName, setChildren } from "../ui/dom.js";

/** @import { BracketRow, Reason, Standings, TeamTable } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

const MAX_PAIRS = 16;

/** @type {Record<Reason, string>} */
const REASONS = {
  solved: "the only one to solve it",
  tries: "on tries or score",
  time: "solved it first",
  nearer: "nearer to solving it",
  lot: "by lot",
  forfeit: "by forfeit",
};

export function clearFormat() {
  for (const id of ["pairs", "teams"]) setChildren(byId(id));
}

/** @param {HostedRoom} room */
export async function drawFormat(room) {
  const { standings, link } = room;
  const hasPairs = isKnockout(standings) && standings.round > 0;
  const [bracket, teams] = await Promise.all([
    hasPairs ? link.send(`BRACKET ${MAX_PAIRS + 1}`) : undefined,
    standings.teams ? link.send("TEAMS") : undefined,
  ]);
  if (!room.isActive) return;
  setChildren(byId("pairs"), ...(bracket ? pairs(bracket.rows, standings) : []));
  setChildren(byId("teams"), ...(teams ? teamSection(teams) : []));
}

/** @param {TeamTable} teams */
function teamSection(teams) {
  const verdict = teamVerdict(teams);
  return [h("h3", {}, ...(verdict.length ? verdict : ["Teams"])), teamTable(teams)];
}

/**
 * @param {BracketRow[]} rows The latest pairs for the title.
 * @param {Standings} standings
 */
function pairs(rows, standings) {
  const latest = rows.filter(({ round }) => round === standings.round);
  const more = h("p", { class: "muted" }, "The list of players has the other pairs.");
  return [
    h("h3", {}, "Pairs for the title"),
    isInRound(standings) ? h("p", { class: "muted" }, ...knockoutVerdict(standings)) : "",
    h("ul", {}, ...latest.slice(-MAX_PAIRS).map((pair) => h("li", {}, ...pairText(pair)))),
    latest.length > MAX_PAIRS ? more : "",
  ];
}

/** @param {BracketRow} pair */
function pairText({ first, second, winner, reason }) {
  if (!second) return [isolatedName(first), " has a bye"];
  if (!winner) return [isolatedName(first), " plays ", isolatedName(second)];
  const why = h("span", { class: "muted" }, reason ? ` (${REASONS[reason]})` : "");
  const loser = isolatedName(winner === first ? second : first);
  return [h("b", {}, isolatedName(winner)), " beat ", loser, why];
}
