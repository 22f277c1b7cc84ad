/** The shapes of what the server sends, and the ways in which a command can fail. */

/** @typedef {{status: "ok" | "err" | "event", word: string} & Record<string, any>} Message */
/** @typedef {(line: string) => Promise<Message>} Ask Sends a command and gives its reply. */

/**
 * @typedef {object} Row One player in the standings.
 * @property {string} name
 * @property {number} rank
 * @property {boolean} solved
 * @property {number} tries
 * @property {number | null} seconds
 * @property {number | null} filled
 * @property {number | null} score
 * @property {number} points
 * @property {number | null} place
 * @property {number | null} hints
 * @property {true | null} bot
 * @property {"waiting" | "playing" | "done" | "away" | "left"} state
 */

/**
 * @typedef {object} Summary Where a room's match stands.
 * @property {string} room
 * @property {"lobby" | "running" | "paused" | "between" | "over"} state
 * @property {number} round
 * @property {number} rounds
 * @property {number} players
 * @property {number} solvers
 * @property {boolean} locked
 * @property {"bulls" | "sudoku"} game
 * @property {"off" | "on"} hints
 * @property {Row[]} rows
 */

/** @typedef {Message & Summary} Standings */

/** A failure whose message is fit to show to the person at the page. */
export class Failure extends Error {}

/** The server answered `ERR`, so the command changed nothing. */
export class Refusal extends Failure {
  /** @param {Message} reply */
  constructor(reply) {
    super(reply.message ?? reply.word);
    this.word = reply.word;
  }
}

/** No reply came, so the command may or may not have run. */
export class Dropped extends Failure {
  constructor() {
    super("The connection is down. Try again once it is back.");
  }
}

/**
 * @param {unknown} error
 * @param {string} word
 */
export const isRefusal = (error, word) => error instanceof Refusal && error.word === word;

/** @param {Standings} standings */
export const isInRound = ({ state }) => state === "running" || state === "paused";

/**
 * A typed code as one argument of a command.
 * @param {string} typed
 */
export const tidyCode = (typed) => typed.replace(/\s/g, "").toUpperCase();
