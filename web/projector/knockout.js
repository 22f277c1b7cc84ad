/** Fetches a knockout's title pairs, and joins them with what is known of each player. */

import { isCurrent } from "../net/standings.js";
import { byRound, namesOf } from "./bracket-tree.js";

/** @import { SendCommand } from "../net/messages.d.ts" */
/** @import { BracketRow, PairOutcome, Reason, Standings, StandingsRow, TotalRow } from "../protocol.d.ts" */
/** @import { Seated } from "./labels.js" */

/** More pairs than a tree can show, so a round that was only partly fetched is never drawn. */
const LEAST_PAIRS = 32;

/**
 * @typedef {object} Side One player of a pair.
 * @property {Seated | undefined} player None if the host has removed them.
 * @property {StandingsRow | undefined} row Their game, if the pair is in the latest round.
 * @property {PairOutcome | undefined} outcome
 * @property {Reason | null} reason
 * @property {string | null} board
 */

export class Knockout {
  #players;
  #rows;

  /**
   * @param {Standings} standings
   * @param {BracketRow[]} pairs
   * @param {TotalRow[]} places Empty if the match goes on and the standings name everybody.
   */
  constructor(standings, pairs, places) {
    this.standings = standings;
    this.rounds = byRound(pairs);
    /** The pairs of the latest round. */
    this.latest = this.rounds.at(-1) ?? [];
    this.places = places;
    // A latecomer may take the name of somebody who has left. The earlier seat is the one paired.
    const lastFirst = [...places, ...standings.rows].sort((a, b) => b.seat - a.seat);
    this.#players = new Map(lastFirst.map((row) => [row.name, row]));
    this.#rows = new Map(standings.rows.map((row) => [row.seat, row]));
  }

  /** The last pair of the unbeaten, once it has been drawn. */
  get final() {
    return this.latest.length === 1 ? this.latest[0] : undefined;
  }

  /**
   * @param {BracketRow} pair
   * @returns {Side[]}
   */
  sides(pair) {
    const isLatest = pair.match_round === this.standings.match_round;
    return namesOf(pair).map((name, index) => {
      const player = this.#players.get(name);
      const result = pair.winner === name ? "won" : "lost";
      return {
        player,
        row: isLatest && player ? this.#rows.get(player.seat) : undefined,
        outcome: pair.second === null ? "bye" : pair.winner === null ? undefined : result,
        reason: pair.reason,
        board: index ? pair.second_board : pair.first_board,
      };
    });
  }
}

/** @param {Standings} standings */
export const hasBracket = ({ format, state }) => format === "knockout" && state !== "lobby";

/**
 * @param {SendCommand} send
 * @param {Standings} standings
 * @returns {Promise<Knockout | undefined>} Nothing if the room has moved on from these standings.
 */
export async function fetchKnockout(send, standings) {
  const bracket = await send(`BRACKET ${Math.max(LEAST_PAIRS, standings.dealt)}`);
  const pairs = bracket.rows;
  // The bracket has only names, and none for a player who was removed. The totals have
  // everybody else, even those who left in an earlier round.
  const listed = new Set(standings.rows.map(({ name }) => name));
  const needsTotals =
    standings.state === "over" || pairs.flatMap(namesOf).some((name) => !listed.has(name));
  const totals = needsTotals ? await send("TOTALS") : undefined;
  if (!isCurrent(totals ?? bracket, standings)) return undefined;
  return new Knockout(standings, pairs, totals?.rows ?? []);
}
