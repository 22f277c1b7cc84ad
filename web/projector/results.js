/** What the projector shows after a round: the podium, the answer, and how the class did. */

import { resultText } from "../games/describe.js";
import { answerIn, findGame } from "../games/index.js";
import { verdict } from "../match/describe.js";
import { byId, h, setChildren } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { barChart } from "./bar-chart.js";
import { drawFitted } from "./fit-names.js";
import { wallLabel } from "./labels.js";
import { labelWidth, PlayerGrid } from "./player-grid.js";
import { fitsPodium, leadersCard, PODIUM_PLACES, placingCell, podiumSteps } from "./ranking.js";
import { drawTeamPodium, teamVerdict } from "./team-scores.js";

/** @import { Game } from "../games/interface.d.ts" */
/** @import { MatchTable, Standings, TeamRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Placing } from "./ranking.js" */

/** Enough rows of the totals for the podium and the list beside it. */
export const LEADERS_SHOWN = 8;

/** @type {PlayerGrid<Placing>} */
const tiedGrid = new PlayerGrid(byId("tied-players"), { width: 11, height: 1.55 }, labelWidth);

/**
 * @param {Standings} standings
 * @param {MatchTable} totals
 * @param {TeamRow[]} teams
 */
export function drawResults(standings, totals, teams) {
  const isFinal = standings.state === "over";
  const match = matchPlacings(standings, totals);
  drawFitted(byId("last-round"), ...lastRoundLine(standings));
  if (isFinal && teams.length) return drawTeamResults(standings, match, teams);
  const top = isFinal ? match : roundPlacings(standings);
  const rest = top.filter(({ position }) => position > PODIUM_PLACES);
  setChildren(byId("winners-title"), heading(standings, top.length > 0));
  drawFitted(byId("verdict"), ...(isFinal ? verdict(totals) : []));
  if (isFinal) drawDetails(standings, "Next best", rest);
  else drawDetails(standings, "Match so far", match);
  drawPodium(top.filter(({ position }) => position <= PODIUM_PLACES));
}

/**
 * The teams take the podium, and the best players are listed beside it.
 * @param {Standings} standings
 * @param {Placing[]} players
 * @param {TeamRow[]} teams
 */
function drawTeamResults(standings, players, teams) {
  const { heading, verdict } = teamVerdict(teams);
  setChildren(byId("winners-title"), heading);
  setChildren(byId("verdict"), verdict);
  drawDetails(standings, "Best players", players);
  byId("tied-players").hidden = true;
  tiedGrid.show({ rows: [], drawRow: placingCell });
  drawTeamPodium(byId("podium"), teams, standings);
}

/**
 * The answer and the chart. A match with teams has no chart, to leave space for their points.
 * @param {Standings} standings
 */
function roundCards(standings) {
  const game = findGame(standings.game);
  if (!game) return [];
  return [answerCard(game, standings), standings.teams ? "" : distribution(game, standings)];
}

/** Leaves nothing of one round to be seen while the next one's totals are fetched. */
export function clearResults() {
  for (const id of ["winners-title", "verdict", "last-round", "round-details"])
    setChildren(byId(id));
  drawPodium([]);
}

/**
 * @param {Standings} standings
 * @param {boolean} hasWinners
 */
function heading({ state, match_round, match_rounds }, hasWinners) {
  if (state === "over" && match_rounds > 1) return hasWinners ? "Match winners" : "No winner";
  return hasWinners ? `Round ${match_round} winners` : "Nobody solved this one";
}

/**
 * @param {Standings} standings
 * @param {string} heading That of the list of leaders.
 * @param {Placing[]} leaders
 */
function drawDetails(standings, heading, leaders) {
  const details = byId("round-details");
  const cards = roundCards(standings);
  const has = (/** @type {string} */ selector) =>
    cards.some((card) => card instanceof Element && card.matches(selector));
  const isNarrow = has(".square");
  const shown = leaders.map((it) => (isNarrow ? { ...it, result: `${it.points} pts` } : it));
  cards.push(leadersCard(heading, shown));
  byId("results").classList.toggle("with-square", isNarrow);
  details.classList.toggle("answer-only", !has(".chart, .leaders"));
  // A square answer is as large as the space that is left, which a banner can shorten.
  details.style.setProperty("--width", `${details.clientWidth}px`);
  details.style.setProperty("--height", `${details.clientHeight}px`);
  drawFitted(details, ...cards);
}

/**
 * A list stands in for the podium when its names are too many or too long to read there.
 * @param {Placing[]} placings
 */
function drawPodium(placings) {
  const [podium, list] = [byId("podium"), byId("tied-players")];
  list.hidden = true;
  const fits = fitsPodium(placings) && drawFitted(podium, ...podiumSteps(placings));
  if (!fits) setChildren(podium);
  list.hidden = fits;
  const lastPosition = placings.at(-1)?.position ?? 0;
  tiedGrid.show({
    rows: fits ? [] : placings,
    leaders: placings.filter(({ position }) => position < lastPosition),
    drawRow: placingCell,
  });
}

/**
 * @param {Standings} standings
 * @param {MatchTable} totals
 * @returns {Placing[]}
 */
function matchPlacings(standings, { rows, match_rounds }) {
  return rows
    .filter((row) => row.points > 0)
    .map((row) => {
      // In a match of one round, how it was solved says more than the points do.
      const onlyRound = match_rounds === 1 && standings.rows.find(({ seat }) => seat === row.seat);
      const result = onlyRound ? resultText(onlyRound, standings) : plural(row.points, "point");
      return { ...row, position: row.place, isTied: Boolean(row.tied), result };
    });
}

/**
 * @param {Standings} standings
 * @returns {Placing[]}
 */
function roundPlacings(standings) {
  return standings.rows
    .filter((row) => row.solved)
    .map((row) => ({
      ...row,
      position: row.rank,
      isTied: false,
      result: resultText(row, standings),
    }));
}

/**
 * Who won the last round of a longer match, whose own podium is never shown.
 * @param {Standings} standings
 * @returns {Child[]}
 */
function lastRoundLine(standings) {
  if (standings.state !== "over" || standings.match_rounds === 1) return [];
  const [winner] = roundPlacings(standings);
  if (!winner) return ["Nobody solved the last round."];
  return ["Last round: ", ...wallLabel(winner), `, ${winner.result} · +${winner.earned}`];
}

/**
 * @param {Game} game
 * @param {Standings} standings
 */
function answerCard(game, standings) {
  const card = h("div", { class: "card answer" });
  const answer = answerIn(game, standings);
  if (answer) {
    const { heading, element, isSquare = false } = game.projector.answerFigure(answer);
    card.classList.toggle("square", isSquare);
    card.append(h("h2", {}, heading), element);
  } else card.append(h("h2", {}, "Everybody had their own secret"));
  return card;
}

/**
 * A chart of how many solvers had each result.
 * @param {Game} game
 * @param {Standings} standings
 */
function distribution({ projector }, { spread, solvers }) {
  if (!spread) return "";
  const { maxBars, chartUnit } = projector;
  const pairs = spread.split(",").map((pair) => pair.split(":").map(Number));
  const least = Math.min(...pairs.map(([cost]) => cost));
  const span = Math.max(...pairs.map(([cost]) => cost)) - least + 1;
  // Empty bars keep the axis even, and the last bar takes in a long tail.
  const totals = new Array(Math.min(span, maxBars)).fill(0);
  for (const [cost, players] of pairs) totals[Math.min(cost - least, maxBars - 1)] += players;
  const bars = totals.map((value, index) => {
    const label = `${least + index}${span > maxBars && index === maxBars - 1 ? "+" : ""}`;
    return { label, value, description: `${label} ${chartUnit}: ${plural(value, "player")}` };
  });
  return h(
    "div",
    { class: "card chart" },
    barChart(`${plural(solvers, "solver")}, by ${chartUnit}`, bars),
  );
}
