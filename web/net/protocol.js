/** The shapes of what the server sends, and the questions that every page asks of them. */

/** @typedef {{status: "ok" | "err" | "event", word: string} & Record<string, any>} Message */
/** @typedef {(line: string) => Promise<Message>} SendCommand Sends a command and gives its reply. */

/**
 * @typedef {object} CommonColumns What the standings say of a player in every game.
 * @property {string} name
 * @property {number} rank
 * @property {boolean} solved
 * @property {number} tries
 * @property {number | null} seconds
 * @property {number} points
 * @property {number | null} place
 * @property {number | null} hints
 * @property {true | null} bot
 * @property {true | null} you
 * @property {"waiting" | "playing" | "done" | "away" | "left"} state
 */

/** @typedef {CommonColumns & Record<string, any>} StandingsRow A game may add columns. */

/**
 * @typedef {object} Summary Where a room's match stands.
 * @property {string} room
 * @property {"lobby" | "running" | "paused" | "between" | "over" | "closed"} state
 * @property {number} round
 * @property {number} rounds
 * @property {number} players
 * @property {number} solvers
 * @property {boolean} locked
 * @property {string} game
 * @property {"off" | "on"} hints
 * @property {StandingsRow[]} rows
 */

/** @typedef {Summary & Message} Standings */

/** @param {Standings} standings */
export const isInRound = ({ state }) => state === "running" || state === "paused";

/** @param {Standings} standings */
export const isLastRound = ({ match_round, match_rounds }) => match_round === match_rounds;

/** @param {Standings} standings */
export const isKnockout = ({ format }) => format === "knockout";

/**
 * Whether the round's players are still choosing each other's codes.
 * @param {Message} message The standings, or a resumed seat.
 */
export const isChoosing = ({ choosing }) => typeof choosing === "number";

/**
 * Whether a match that runs by itself has been stopped between two rounds.
 * @param {Standings} standings
 */
export const isHeld = ({ state, reason }) => state === "between" && Boolean(reason);

/**
 * Whether the next round of the match will start without the host.
 * @param {Standings} standings
 */
export const goesOnByItself = ({ state, auto, reason }) =>
  state === "between" && typeof auto === "number" && !reason;

/**
 * Whether a reply is about the same moment of a match as some standings.
 * @param {Message} reply
 * @param {Standings} standings
 */
export const isCurrent = (reply, standings) =>
  ["state", "match", "match_round"].every((key) => reply[key] === standings[key]);

/** @param {Standings} standings */
export const ownRow = ({ rows }) => rows.find((row) => row.you);

/**
 * Makes a typed room or resume code into one argument of a command.
 * @param {string} typed
 */
export const normalizeCode = (typed) => typed.replace(/\s/g, "").toUpperCase();

/**
 * One spelling of a resume code, whose dashes and letter case the server ignores.
 * @param {string} code
 */
export const bareCode = (code) => code.replaceAll("-", "").toUpperCase();
