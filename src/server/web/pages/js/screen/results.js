/** What the projector shows after a round: the podium, the answer, and how the class did. */

import { progressText } from "../games/describe.js";
import { findGame } from "../games/index.js";
import { playerLabel } from "../ui/bots.js";
import { h, setCssVariables } from "../ui/dom.js";
import { clockText, plural } from "../ui/format.js";
import { barChart } from "./bar-chart.js";

/** @import { Game } from "../games/interface.js" */
/** @import { StandingsRow, Standings } from "../net/protocol.js" */

const PODIUM_SIZE = 3;
const MAX_LEADERS = 5;

/** @param {Standings} standings */
export function results(standings) {
  const match = { rows: byPlace(standings).filter((row) => row.points > 0), describe: overallLine };
  const round = {
    rows: standings.rows.filter((row) => row.solved),
    describe: roundLine(standings),
  };
  const game = findGame(standings.game);
  const isFinal = standings.state === "over" && match.rows.length > 0;
  const top = isFinal ? match : round;
  const heading = isFinal ? "Match winners" : `Round ${standings.round} winners`;
  return [
    h(
      "div",
      { class: "winners" },
      h("h2", {}, top.rows.length ? heading : "Nobody solved this one"),
      podium(top),
    ),
    h(
      "div",
      { class: "round-details" },
      game ? answerCard(game, standings) : "",
      game ? distribution(game, standings) : "",
      standings.state === "between"
        ? leaders("Match so far", match)
        : leaders("Next best", { ...top, rows: top.rows.slice(PODIUM_SIZE) }),
    ),
  ];
}

/**
 * The rows that have a place in a match of several rounds, best first.
 * @param {Standings} standings
 */
function byPlace({ rows }) {
  return rows.filter((row) => row.place !== null).sort((a, b) => Number(a.place) - Number(b.place));
}

/**
 * @typedef {object} Ranking
 * @property {StandingsRow[]} rows Best first.
 * @property {(row: StandingsRow) => {position: number, result: string}} describe
 */

/** @param {StandingsRow} row */
const overallLine = (row) => ({ position: Number(row.place), result: plural(row.points, "point") });

/** @type {(standings: Standings) => Ranking["describe"]} */
const roundLine = (standings) => (row) => ({
  position: row.rank,
  result: `${progressText(row, standings)} · ${clockText(row.seconds ?? 0)}`,
});

/** @param {Ranking} ranking */
function podium({ rows, describe }) {
  const steps = rows.slice(0, PODIUM_SIZE).map((row) => {
    const { position, result } = describe(row);
    const block = h("div", {}, h("b", {}, String(position)), h("span", {}, result));
    const step = h("li", { "data-position": position }, ...playerLabel(row), block);
    return setCssVariables(step, { letters: row.name.length });
  });
  return h("ol", { class: "podium" }, ...steps);
}

/**
 * @param {string} heading
 * @param {Ranking} ranking
 */
function leaders(heading, { rows, describe }) {
  if (!rows.length) return "";
  const lines = rows.slice(0, MAX_LEADERS).map((row) => {
    const { position, result } = describe(row);
    return h("li", {}, h("b", {}, String(position)), ...playerLabel(row), h("span", {}, result));
  });
  return h("div", { class: "card leaders" }, h("h2", {}, heading), h("ol", {}, ...lines));
}

/**
 * @param {Game} game
 * @param {Standings} standings
 */
function answerCard(game, standings) {
  const card = h("div", { class: "card answer" });
  const answer = standings[game.answerField];
  if (answer) {
    const { heading, element, isSquare = false } = game.screen.answerFigure(answer);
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
function distribution({ screen }, { spread, solvers }) {
  if (!spread) return "";
  const { maxBars, chartUnit } = screen;
  const pairs = String(spread)
    .split(",")
    .map((pair) => pair.split(":").map(Number));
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
    { class: "card" },
    barChart(`${plural(solvers, "solver")}, by ${chartUnit}`, bars),
  );
}
