/** Draws a knockout's bracket: a tree of the rounds that can be read, or else the latest in pages. */

import { byId, h, setCssVariables, svg } from "../ui/dom.js";
import { arrange, roundsToCome } from "./bracket-tree.js";
import { drawFitted, legibleSize } from "./fit-names.js";
import { stageName } from "./headings.js";
import { BRIEF_WIDTH, PAIR_CELL, pairCard, sidesWidth } from "./pair.js";
import { PlayerGrid } from "./player-grid.js";

/** @import { BracketRow } from "../protocol.d.ts" */
/** @import { Branch } from "./bracket-tree.js" */
/** @import { Knockout, Side } from "./knockout.js" */

/** A round with more pairs than this reads better in columns. */
const MAX_LINES = 9;
/** In ems. */
const HEADING_HEIGHT = 1.7;
const LINKS_WIDTH = 1.2;
const COMING_WIDTH = 6;

/** @type {PlayerGrid<Side[]>} */
const pairGrid = new PlayerGrid(byId("pair-grid"), PAIR_CELL, sidesWidth);

/** @param {Knockout} [knockout] */
export function drawBracket(knockout) {
  const tree = knockout && largestTree(knockout);
  byId("pair-grid").hidden = Boolean(tree);
  byId("tree").hidden = !tree;
  if (tree) {
    setCssVariables(byId("tree"), { "font-size": tree.fontSize, lines: tree.lines });
  }
  drawFitted(byId("tree"), ...(tree ? treeParts(tree, knockout) : []));
  pairGrid.show({
    rows: knockout && !tree ? knockout.latest.map((pair) => knockout.sides(pair)) : [],
    drawRow: (sides) => (knockout ? pairCard(sides, knockout.standings) : h("li")),
    unit: "pairs",
  });
}

/**
 * The tree that goes furthest back and can still be read.
 * @param {Knockout} knockout
 */
function largestTree(knockout) {
  const { rounds } = knockout;
  for (let first = 0; first < rounds.length; first++) {
    if (rounds[first].length > MAX_LINES) continue;
    const tree = measure(rounds.slice(first), knockout);
    if (tree.fontSize >= legibleSize() * 1.05) return tree;
  }
  return undefined;
}

/**
 * @param {BracketRow[][]} rounds
 * @param {Knockout} knockout
 */
function measure(rounds, knockout) {
  const { columns, lines } = arrange(rounds);
  const widths = rounds.map(
    (pairs) =>
      Math.max(...pairs.map((pair) => sidesWidth(knockout.sides(pair)))) +
      (pairs === knockout.latest ? PAIR_CELL.width : BRIEF_WIDTH),
  );
  const coming = roundsToCome(Math.min(knockout.latest.length, knockout.standings.unbeaten ?? 0));
  const width =
    widths.reduce((sum, own) => sum + own + LINKS_WIDTH, -LINKS_WIDTH) +
    coming.length * (COMING_WIDTH + LINKS_WIDTH);
  const area = byId("pairs");
  const fontSize = Math.min(
    legibleSize() * 2.2,
    area.clientWidth / width,
    area.clientHeight / (lines * PAIR_CELL.height + HEADING_HEIGHT),
  );
  return { columns, lines, widths, coming, fontSize };
}

/**
 * @param {ReturnType<typeof measure>} tree
 * @param {Knockout} knockout
 */
function treeParts({ columns, lines, widths, coming }, knockout) {
  const { standings } = knockout;
  const played = columns.flatMap((branches, index) => {
    const cards = branches.map(({ pair, top, span }) => {
      const card = pairCard(knockout.sides(pair), standings, index < columns.length - 1);
      return setCssVariables(card, { line: top + 1, span });
    });
    const name = stageName(branches.length, branches[0].pair.match_round);
    return [index ? links(branches, lines) : "", column(name, widths[index], cards)];
  });
  // The later rounds get no connecting lines, because their pairs are not drawn yet.
  const undrawn = coming.map((pairs, index) => {
    const cards = Array.from({ length: pairs }, () => h("li", {}, "To be drawn"));
    const part = column(stageName(pairs, standings.match_round + index + 1), COMING_WIDTH, cards);
    part.classList.add("undrawn");
    return part;
  });
  return [...played, ...undrawn];
}

/**
 * @param {string} name
 * @param {number} width In ems.
 * @param {HTMLElement[]} cards
 */
function column(name, width, cards) {
  const part = h("div", { class: "tree-round" }, h("h2", {}, name), h("ol", {}, ...cards));
  return setCssVariables(part, { width });
}

/**
 * The lines that join a round's pairs to those that their players won.
 * @param {Branch[]} branches
 * @param {number} lines
 */
function links(branches, lines) {
  const middle = (/** @type {Branch} */ { top, span }) => top + span / 2;
  const steps = branches.flatMap((branch) =>
    branch.sources.map((source) => `M0 ${middle(source)}H1V${middle(branch)}H2`),
  );
  const frame = { viewBox: `0 0 2 ${lines}`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: steps.join("") }));
}
