/** Draws a knockout's bracket: a tree of the rounds that can be read, or else the latest in pages. */

import { byId, h, setCssVariables, svg } from "../ui/dom.js";
import { drawFitted, legibleSize } from "./fit-names.js";
import { stageName } from "./headings.js";
import { BRIEF_WIDTH, namesWidth, PAIR_CELL, pairCard, sidesWidth } from "./pair.js";
import { PlayerGrid } from "./player-grid.js";

/** @import { BracketRow } from "../protocol.d.ts" */
/** @import { Knockout, Side } from "./knockout.js" */

/**
 * @typedef {object} Column A round, or one half of it in a tree that has two wings.
 * @property {BracketRow[]} pairs
 * @property {number} span How many lines of the tree each pair is centred on.
 * @property {number} width In ems.
 * @property {"full" | "names" | "blank"} detail
 */

/** A round with more pairs than this is split into two wings, with the final between them. */
const MAX_LINES = 8;
/** In ems. */
const HEADING_HEIGHT = 1.7;
const LINKS_WIDTH = 1;
const NAMED_WIDTH = 7.5;
const BLANK_WIDTH = 1;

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
 * The tree that goes furthest back and can still be read. The rounds to come are drawn without
 * names only if no tree has room for those.
 * @param {Knockout} knockout
 */
function largestTree(knockout) {
  const { rounds, latest } = knockout;
  for (const toCome of /** @type {const} */ (["names", "blank"])) {
    for (let first = 0; first <= rounds.indexOf(latest); first++) {
      if (rounds[first].length > 2 * MAX_LINES) continue;
      const tree = measure(rounds.slice(first), toCome, knockout);
      if (tree.fontSize >= legibleSize() * 1.05) return tree;
    }
  }
  return undefined;
}

/**
 * @param {BracketRow[][]} rounds
 * @param {Column["detail"]} toCome How to draw the rounds that have not started.
 * @param {Knockout} knockout
 */
function measure(rounds, toCome, knockout) {
  const hasWings = rounds[0].length > MAX_LINES;
  const lines = hasWings ? MAX_LINES : rounds[0].length;
  /** @type {(pairs: BracketRow[], index: number) => Column} */
  const column = (pairs, index) => {
    const isLatest = rounds[index] === knockout.latest;
    const detail = isLatest ? "full" : rounds[index][0].to_come ? toCome : "names";
    const widest = (/** @type {typeof sidesWidth} */ width) =>
      Math.max(0, ...pairs.map((pair) => width(knockout.sides(pair))));
    const widths = {
      full: widest(sidesWidth) + PAIR_CELL.width,
      names: Math.max(NAMED_WIDTH, widest(namesWidth) + BRIEF_WIDTH),
      blank: BLANK_WIDTH,
    };
    return { pairs, span: 2 ** index, width: widths[detail], detail };
  };
  // In a tree with wings, the left one leads to the final and the right one has the other pairs.
  const onLeft = (/** @type {number} */ index) => Math.ceil(lines / 2 ** index);
  const left = rounds.map((pairs, index) => column(pairs.slice(0, onLeft(index)), index));
  const right = (hasWings ? rounds.slice(0, -1) : []).map((pairs, index) =>
    column(pairs.slice(onLeft(index)), index),
  );
  const width = [...left, ...right].reduce((sum, it) => sum + it.width + LINKS_WIDTH, -LINKS_WIDTH);
  const area = byId("pairs");
  const fontSize = Math.min(
    legibleSize() * 2.2,
    area.clientWidth / width,
    area.clientHeight / (lines * PAIR_CELL.height + HEADING_HEIGHT),
  );
  return { left, right, lines, fontSize };
}

/**
 * @param {ReturnType<typeof measure>} tree
 * @param {Knockout} knockout
 */
function treeParts({ left, right, lines }, knockout) {
  /** @type {(column: Column, isMirrored: boolean) => Element[]} */
  const parts = (column, isMirrored) => [
    drawColumn(column, lines, knockout),
    links(column, lines, isMirrored),
  ];
  return [
    ...left.flatMap((column) => parts(column, false)).slice(0, -1),
    ...right.flatMap((column) => parts(column, true)).reverse(),
  ];
}

/**
 * The lines of the tree that a pair is centred on, counted from 0.
 * @param {number} index The pair's place in its column.
 * @param {number} span
 * @param {number} lines
 */
const linesOf = (index, span, lines) => ({
  top: index * span,
  count: Math.min(span, lines - index * span),
});

/**
 * @param {Column} column
 * @param {number} lines
 * @param {Knockout} knockout
 */
function drawColumn({ pairs, span, width, detail }, lines, knockout) {
  const cards = pairs.map((pair, index) => {
    const sides = knockout
      .sides(pair)
      .map((side) => ({ ...side, isEmpty: side.isEmpty || detail === "blank" }));
    const { top, count } = linesOf(index, span, lines);
    const card = pairCard(sides, knockout.standings, detail !== "full");
    return setCssVariables(card, { line: top + 1, span: count });
  });
  const [first] = pairs;
  const heading = first && detail !== "blank" ? h("h2", {}, stageName(first)) : h("span");
  const part = h(
    "div",
    { class: `tree-round ${first?.to_come ? "to-come" : ""}` },
    heading,
    h("ol", {}, ...cards),
  );
  return setCssVariables(part, { width });
}

/**
 * The lines that lead from a column's pairs to the pairs that their winners go to.
 * @param {Column} column
 * @param {number} lines
 * @param {boolean} isMirrored
 */
function links({ pairs, span }, lines, isMirrored) {
  /** @type {(index: number, span: number) => number} */
  const middle = (index, span) => {
    const { top, count } = linesOf(index, span, lines);
    return top + count / 2;
  };
  const [from, to] = isMirrored ? [2, 0] : [0, 2];
  const steps = pairs.map(
    (_, index) =>
      `M${from} ${middle(index, span)}H1V${middle(Math.floor(index / 2), 2 * span)}H${to}`,
  );
  const frame = { viewBox: `0 0 2 ${lines}`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: steps.join("") }));
}
