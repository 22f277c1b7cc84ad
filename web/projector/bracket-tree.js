/**
 * Makes a tree of a knockout's pairs. The unbeaten are paired at random each round, so a round's
 * order is known only from where its winners went next.
 */

/** @import { BracketRow } from "../protocol.d.ts" */

/**
 * @typedef {object} Branch A pair, and the lines of the tree that it is centred on.
 * @property {BracketRow} pair
 * @property {number} top The first line, counted from 0.
 * @property {number} span
 * @property {Branch[]} sources The pairs of the round before that its players won.
 */

/** @param {BracketRow} pair */
export const namesOf = ({ first, second }) => (second === null ? [first] : [first, second]);

/**
 * @param {BracketRow[]} pairs Earliest first.
 * @returns {BracketRow[][]}
 */
export function byRound(pairs) {
  const numbers = new Set(pairs.map((pair) => pair.match_round));
  return [...numbers].map((number) => pairs.filter((pair) => pair.match_round === number));
}

/**
 * Puts each pair beside those that led to it. A pair whose winner then left comes below the rest.
 * @param {BracketRow[][]} rounds
 * @returns {{columns: Branch[][], lines: number}} A column for each round, from the top down.
 */
export function arrange(rounds) {
  /** @type {Branch[][]} */
  const columns = rounds.map(() => []);
  const unplaced = new Set(rounds.flat());
  let lines = 0;
  /** @type {(pair: BracketRow, round: number) => Branch} */
  const place = (pair, round) => {
    unplaced.delete(pair);
    const top = lines;
    const sources = namesOf(pair).flatMap((name) => {
      const source = rounds[round - 1]?.find((it) => it.winner === name && unplaced.has(it));
      return source ? [place(source, round - 1)] : [];
    });
    if (!sources.length) lines += 1;
    const branch = { pair, top, span: lines - top, sources };
    columns[round].push(branch);
    return branch;
  };
  for (let round = rounds.length - 1; round >= 0; round--) {
    for (const pair of rounds[round]) if (unplaced.has(pair)) place(pair, round);
  }
  return { columns, lines };
}

/**
 * How many pairs each round still to come will have, if nobody leaves.
 * @param {number} winners Of the latest round.
 * @returns {number[]}
 */
export function roundsToCome(winners) {
  const pairs = Math.ceil(winners / 2);
  return winners > 1 ? [pairs, ...roundsToCome(pairs)] : [];
}
