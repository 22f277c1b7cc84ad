/** What the projector shows after a round: the podium, the answer, and how the class did. */

import { progressText } from "../games/describe.js";
import { answerIn, findGame } from "../games/index.js";
import { verdict } from "../match/describe.js";
import { endingVerdict } from "../match/ending.js";
import { byId, h, setChildren } from "../ui/dom.js";
import { clockText, plural } from "../ui/format.js";
import { barChart } from "./bar-chart.js";
import { championVerdict } from "./champion.js";
import { drawFitted } from "./fit-names.js";
import { labelWidth, PlayerGrid } from "./player-grid.js";
import { fitsPodium, leadersCard, PODIUM_PLACES, placingCell, podiumSteps } from "./ranking.js";
import { drawTeamPodium, teamVerdict } from "./team-scores.js";

/** @import { Game, MayReveal } from "../games/interface.d.ts" */
/** @import { Ending } from "../match/ending.js" */
/** @import { EventOf } from "../net/messages.d.ts" */
/** @import { MatchTable, Standings, StandingsRow, TeamRow } from "../protocol.d.ts" */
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
  if (isFinal && teams.length) return drawTeamResults(standings, match, teams);
  const top = isFinal ? match : roundPlacings(standings);
  const rest = top.filter(({ position }) => position > PODIUM_PLACES);
  setChildren(byId("winners-title"), heading(standings, top.length > 0));
  drawFitted(byId("verdict"), ...(isFinal ? verdict(totals) : []));
  drawDetails(
    ...roundCards(standings),
    isFinal ? leadersCard("Next best", rest) : leadersCard("Match so far", match),
  );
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
  drawDetails(...roundCards(standings), leadersCard("Best players", players));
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

/**
 * @param {Ending} ending
 * @param {Standings} standings
 */
function endingHeading(ending, { format, teams }) {
  const { event, isFinal } = ending;
  if (format === "knockout")
    return championVerdict(isFinal ? event.winner : null, event.word === "match" && event.walkover);
  const team = event.word === "match" && event.winning_team;
  if (teams && isFinal) return [team ? `${team} win` : "No team wins"];
  return endingVerdict(ending);
}

/**
 * All that is known in a room that closed before its table could be fetched.
 * @param {Ending} ending
 * @param {EventOf<"finish"> | undefined} finish The event that ended the round.
 * @param {Standings} standings The latest standings, which may be older than `finish`.
 */
export function drawEnding(ending, finish, standings) {
  clearResults();
  drawFitted(byId("winners-title"), ...endingHeading(ending, standings));
  const game = findGame(standings.game);
  if (game && finish && answerIn(game, finish)) {
    drawDetails(answerCard(game, finish));
  }
}

/** Leaves nothing of one round to be seen while the next one's totals are fetched. */
export function clearResults() {
  for (const id of ["winners-title", "verdict", "round-details"]) setChildren(byId(id));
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

/** @param {Child[]} cards */
function drawDetails(...cards) {
  const details = byId("round-details");
  const has = (/** @type {string} */ selector) =>
    cards.some((card) => card instanceof Element && card.matches(selector));
  details.classList.toggle("with-square", has(".square"));
  details.classList.toggle("without-chart", !has(".chart"));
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
      const result = onlyRound ? roundResult(onlyRound, standings) : plural(row.points, "point");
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
      result: roundResult(row, standings),
    }));
}

/**
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
const roundResult = (row, standings) =>
  `${progressText(row, standings)} · ${clockText(row.seconds ?? 0)}`;

/**
 * @param {Game} game
 * @param {MayReveal} message One that reveals the answer, if there is a shared one.
 */
function answerCard(game, message) {
  const card = h("div", { class: "card answer" });
  const answer = answerIn(game, message);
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
