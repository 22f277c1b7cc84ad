/** The room that this page is hosting: its latest standings, and commands that take effect once. */

import { CommandError, ignoreFailure } from "../net/errors.js";
import { goesOnByItself, isInRound } from "../net/standings.js";

/** @import { ReplyTo } from "../net/messages.d.ts" */
/** @import { Link } from "../net/reconnect.js" */
/** @import { PlayerRow, Standings } from "../protocol.d.ts" */

const COUNTDOWN_SECONDS = 3;

/**
 * Whether a round is about to start, so that pressing Start could not make it any sooner.
 * @param {Standings} standings
 */
export const isStarting = ({ starts_in }) =>
  typeof starts_in === "number" && starts_in <= COUNTDOWN_SECONDS;

/**
 * Whether a round's clock runs, or a match is going on by itself.
 * @param {Standings} standings
 */
export const canPause = (standings) => standings.state === "running" || goesOnByItself(standings);

export class HostedRoom {
  /** Whether the page is still in this room. */
  isActive = true;
  #phase = new AbortController();
  #onChange;

  /**
   * @param {Link} link
   * @param {string} code The host's resume code.
   * @param {Standings} standings
   * @param {(before: Standings) => void} onChange
   */
  constructor(link, code, standings, onChange) {
    this.link = link;
    this.code = code;
    this.standings = standings;
    this.#onChange = onChange;
  }

  /** Aborts when a round starts or ends, to dismiss a dialog that no longer applies. */
  get phase() {
    return this.#phase.signal;
  }

  /** @param {Standings} standings */
  update(standings) {
    const before = this.standings;
    this.standings = standings;
    if (before.round !== standings.round || isInRound(before) !== isInRound(standings)) {
      this.#phase.abort();
      this.#phase = new AbortController();
    }
    this.#onChange(before);
  }

  /**
   * Sends a command, and after a drop sends it again only if the room shows that it is still needed.
   * @template {string} Line
   * @param {Line} line
   * @param {(now: Standings, pressed: Standings) => boolean | Promise<boolean>} isNeeded
   * @returns {Promise<ReplyTo<Line> | undefined>} The reply, unless it was lost or never asked for.
   */
  perform(line, isNeeded = () => true) {
    const pressed = this.standings;
    return this.link.persist(async () => {
      if (!this.isActive || !(await isNeeded(this.standings, pressed))) return undefined;
      // Fetch the standings too, so that the next press sees what this command changed.
      const [reply, standings] = await Promise.all([
        this.link.send(line),
        this.link.send("STANDINGS 500").catch(ignoreFailure),
      ]);
      if (standings && this.isActive) this.update(standings);
      return reply;
    });
  }

  /**
   * As `perform`, for a command that must not reach another round than the one it was meant for.
   * @param {string} line
   * @param {(now: Standings, pressed: Standings) => boolean} isNeeded
   */
  performInRound(line, isNeeded) {
    return this.perform(
      line,
      (now, pressed) => now.round === pressed.round && isNeeded(now, pressed),
    );
  }

  /**
   * As `perform`, for a command that names a player. The name may have passed to somebody else.
   * @template {string} Line
   * @param {Line} line
   * @param {PlayerRow} player
   * @param {(now: PlayerRow) => boolean} isNeeded
   */
  performOn(line, { seat, name, state }, isNeeded = () => true) {
    return this.perform(line, async () => {
      const now = (await this.players()).find((player) => player.seat === seat);
      if (now?.state === "left" && state !== "left")
        throw new CommandError("That player has just left.");
      return now?.name === name && isNeeded(now);
    });
  }

  async players() {
    return (await this.link.send("PLAYERS")).rows;
  }
}
