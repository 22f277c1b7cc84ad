/** Fetches a knockout's title pairs, and joins them with what is known of each player. */

import { isCurrent } from "../net/standings.js";

/** @import { SendCommand } from "../net/messages.d.ts" */
/** @import { BracketRow, PairOutcome, Standings, StandingsRow, TotalRow } from "../protocol.d.ts" */
/** @import { Seated } from "./labels.js" */

/**
 * The seats of a pair. A bye has one, and a pair that is still to come may have none yet.
 * @param {BracketRow} pair
 */
const seatsOf = ({ first_seat, second_seat }) =>
  [first_seat, second_seat].filter((seat) => seat !== null);

/**
 * @typedef {object} Side One player of a pair.
 * @property {boolean} isEmpty Whether nobody plays here, or it is not yet known who will.
 * @property {Seated | undefined} player None if the host has removed them.
 * @property {StandingsRow | undefined} row Their game, if the pair is in the latest round.
 * @property {PairOutcome | undefined} outcome
 * @property {string | null} result Their part in the verdict, in a few words.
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
    const numbers = [...new Set(pairs.map((pair) => pair.match_round))];
    /** The pairs of each round, up to the final. */
    this.rounds = numbers.map((number) => pairs.filter((pair) => pair.match_round === number));
    /** The pairs of the latest round that has started. */
    this.latest = this.rounds[numbers.indexOf(standings.match_round)] ?? [];
    this.places = places;
    this.#players = new Map([...places, ...standings.rows].map((row) => [row.seat, row]));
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
    return /** @type {const} */ (["first", "second"]).map((side) => {
      const seat = pair[`${side}_seat`] ?? 0;
      const decided = pair.second === null ? "bye" : pair.winner === pair[side] ? "won" : "lost";
      return {
        isEmpty: !seat,
        player: this.#players.get(seat),
        row: isLatest ? this.#rows.get(seat) : undefined,
        outcome: seat && pair.winner !== null ? decided : undefined,
        result: pair[`${side}_result`],
        board: pair[`${side}_board`],
      };
    });
  }
}

/**
 * @param {SendCommand} send
 * @param {Standings} standings
 * @returns {Promise<Knockout | undefined>} Nothing if the room has moved on from these standings.
 */
export async function fetchKnockout(send, standings) {
  const bracket = await send("BRACKET tree");
  const pairs = bracket.rows;
  // The standings leave out those who left in an earlier round. The totals have everybody who has
  // not been removed.
  const listed = new Set(standings.rows.map(({ seat }) => seat));
  const needsTotals =
    standings.state === "over" || pairs.flatMap(seatsOf).some((seat) => !listed.has(seat));
  const totals = needsTotals ? await send("TOTALS") : undefined;
  if (!isCurrent(totals ?? bracket, standings)) return undefined;
  return new Knockout(standings, pairs, totals?.rows ?? []);
}
