/** The teams' points: a strip that stays up through the match, and a podium at its end. */

import { placeText } from "../match/describe.js";
import { isChoosing, isInRound } from "../net/standings.js";
import { byId, h, setChildren } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { teamBadge } from "../ui/team-badge.js";
import { drawFitted } from "./fit-names.js";
import { wallLabel } from "./labels.js";
import { PODIUM_PLACES } from "./ranking.js";

/** @import { SendCommand } from "../net/messages.d.ts" */
/** @import { Standings, TeamRow } from "../protocol.d.ts" */

const MAX_NAMES_ON_STEP = 4;
/** With more teams than this, the strip has no room to say how many of each have solved it. */
const MAX_DETAILED_TEAMS = 6;

/**
 * @param {SendCommand} send
 * @param {Standings} standings
 * @returns {Promise<TeamRow[]>} Best first.
 */
export const fetchTeams = async (send, { next_teams }) =>
  (await send(next_teams ? "TEAMS next" : "TEAMS")).rows;

/**
 * Once the host has set new teams after a match, the wall shows those as a lobby, so that the class
 * can change seats before the start.
 * @param {Standings} standings
 * @returns {Standings}
 */
export function withNextTeams(standings) {
  const { next_teams: teams, rows, state } = standings;
  if (!teams || state !== "over") return standings;
  const seated = rows
    .filter((row) => row.state !== "left")
    .map((row) => ({ ...row, team: row.next_team }));
  return { ...standings, state: "lobby", teams, unbeaten: undefined, rows: seated };
}

/**
 * @param {TeamRow[]} teams
 * @param {Standings} standings
 */
export function drawTeamScores(teams, standings) {
  const hasPoints = teams.some(({ points }) => points > 0);
  const isDetailed =
    teams.length <= MAX_DETAILED_TEAMS &&
    isInRound(standings) &&
    !isChoosing(standings) &&
    standings.rows.length >= standings.players;
  const items = teams.map(({ team, place, tied, points, players }) => {
    const solvers = standings.rows.filter((row) => row.team === team && row.solved).length;
    return h(
      "li",
      { "data-team": team },
      hasPoints ? h("small", {}, placeText(place, tied)) : "",
      teamBadge(team),
      h("b", {}, String(points)),
      isDetailed ? h("small", {}, `(${solvers} of ${players} solved)`) : "",
    );
  });
  document.body.classList.toggle("has-teams", teams.length > 0);
  byId("team-scores").classList.toggle("many", teams.length > MAX_DETAILED_TEAMS);
  setChildren(byId("team-scores"), ...items);
}

/**
 * @param {TeamRow[]} teams
 * @returns {{heading: string, verdict: string}}
 */
export function teamVerdict(teams) {
  const first = teams.filter(({ place, points }) => place === 1 && points > 0);
  if (!first.length) return { heading: "No winner", verdict: "Nobody scored, so no team wins." };
  return {
    heading: first.length > 1 ? `${first.length} teams tie for first` : `${first[0].team} win`,
    verdict: `They scored ${plural(first[0].points, "point")}.`,
  };
}

/**
 * Puts the best teams on the podium, each with as many of its best players as can be read there.
 * @param {HTMLElement} podium
 * @param {TeamRow[]} teams
 * @param {Standings} standings
 */
export function drawTeamPodium(podium, teams, { rows }) {
  const top = teams.filter(({ place, points }) => place <= PODIUM_PLACES && points > 0);
  const bestFirst = [...rows].sort((a, b) => b.points - a.points);
  /** @type {(team: TeamRow, most: number) => HTMLElement[]} */
  const lines = ({ team, players }, most) => {
    const named = bestFirst.filter((row) => row.team === team).slice(0, most);
    const others = named.length ? players - named.length : 0;
    return [
      teamBadge(team),
      ...named.map((row) => h("p", {}, ...wallLabel({ ...row, team: null }))),
      ...(others > 0 ? [h("small", {}, `and ${others} more`)] : []),
    ];
  };
  /** @type {(place: number, most: number) => HTMLElement} */
  const step = (place, most) => {
    const group = top.filter((team) => team.place === place);
    const result = `${group.length > 1 ? "Tied · " : ""}${plural(group[0].points, "point")}`;
    const kind = group.length > MAX_NAMES_ON_STEP ? "crowded" : group.length > 1 ? "tied" : "";
    return h(
      "li",
      { "data-position": place, class: `team-step ${kind}` },
      ...group.flatMap((team) => lines(team, Math.floor(most / group.length))),
      h("div", {}, h("b", {}, String(place)), h("span", {}, result)),
    );
  };
  const places = [...new Set(top.map(({ place }) => place))];
  for (let most = MAX_NAMES_ON_STEP; most >= 0; most--) {
    const isLegible = drawFitted(podium, ...places.map((place) => step(place, most)));
    if (isLegible && ![...podium.children].some(overflowsUpwards)) return;
  }
}

/** @param {Element} step */
const overflowsUpwards = (step) =>
  step.children[0].getBoundingClientRect().top < step.getBoundingClientRect().top - 0.5;
