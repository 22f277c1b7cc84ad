/** Fetches all that a seat's view shows beside the standings. */

import { fetchTotals, hasResults } from "../match/totals.js";
import { isServerError } from "../net/errors.js";
import { isKnockout, ownRow } from "../net/protocol.js";

/** @import { Teams } from "../match/team-results.js" */
/** @import { Totals } from "../match/totals.js" */
/** @import { Message, SendCommand, Standings } from "../net/protocol.js" */

/**
 * @typedef {object} Pair The player's own, in the latest round of a knockout.
 * @property {string | null} opponent
 * @property {"won" | "lost" | "bye" | null} outcome
 * @property {boolean} isTitle Whether the player came into it unbeaten.
 * @property {string} [reason]
 */

/**
 * @typedef {object} Report
 * @property {Standings} standings
 * @property {Totals} [totals] After a round.
 * @property {Teams} [teams] After a round.
 * @property {Message} [opponent] The reply to `OPPONENT`, in a duel or a knockout.
 * @property {Pair} [pair]
 */

/** @typedef {Report & {totals: Totals}} Results */

export const MAX_LEADERS = 10;

export class SeatReports {
  #request;
  /** The latest decision of the player's pair. @type {Record<string, any> | undefined} */
  #decision;

  /** @param {SendCommand} request */
  constructor(request) {
    this.#request = request;
  }

  /** @param {Message} event */
  onEvent(event) {
    if (event.outcome) this.#decision = event;
  }

  /**
   * @param {Standings} standings
   * @returns {Promise<Report | undefined>} Nothing if the room has moved on from these standings.
   */
  async fetch(standings) {
    const isAfterRound = hasResults(standings);
    const [totals, teams, opponent, pair] = await Promise.all([
      isAfterRound ? fetchTotals(this.#request, standings, MAX_LEADERS) : undefined,
      isAfterRound && standings.teams ? this.#request("TEAMS") : undefined,
      this.#opponent(standings),
      this.#pair(standings),
    ]);
    if (isAfterRound && !totals) return undefined;
    return { standings, totals, teams: /** @type {Teams | undefined} */ (teams), opponent, pair };
  }

  /** @param {Standings} standings */
  async #opponent(standings) {
    const isPaired = standings.codes === "players" || isKnockout(standings);
    if (!isPaired || ownRow(standings)?.state === "waiting") return undefined;
    return this.#request("OPPONENT").catch((error) => {
      // Somebody who was let into a running round has chosen for nobody.
      if (!isServerError(error, "no-player")) throw error;
      return undefined;
    });
  }

  /**
   * @param {Standings} standings
   * @returns {Promise<Pair | undefined>}
   */
  async #pair(standings) {
    const row = ownRow(standings);
    if (!isKnockout(standings) || !row || !(row.opponent || row.outcome)) return undefined;
    const { opponent, outcome, points } = row;
    // Each round that has ended gave a point for a win or a bye, so only the unbeaten have them all.
    const earlierPoints = points - Number(hasResults(standings) && outcome !== "lost");
    const pair = { opponent, outcome, isTitle: earlierPoints === standings.match_round - 1 };
    if (!outcome || outcome === "bye") return pair;
    const { round } = standings;
    // The bracket can have thousands of rows, so it is fetched only if the event was missed.
    if (this.#decision?.round !== round || this.#decision.outcome !== outcome) {
      /** @type {Record<string, any>[]} */
      const pairs = (await this.#request("BRACKET")).rows ?? [];
      const reason = pairs.find((it) => it.you && it.round === round)?.reason;
      this.#decision = { round, outcome, reason };
    }
    return { ...pair, reason: this.#decision.reason };
  }
}
