/** The questions that every page asks of the standings. */

/** @import { MatchTable, Situation, Standings } from "../protocol.d.ts" */

/** @type {Situation[]} */
const HOLD_UPS = [
  "paused",
  "held",
  "voided",
  "waiting-for-offline",
  "settled",
  "host-away",
  "host-left",
];

/** @param {Pick<Standings, "state">} stage */
export const isInRound = ({ state }) => state === "running" || state === "paused";

/** @param {Standings} standings */
export const isLastRound = ({ match_round, match_rounds }) => match_round === match_rounds;

/**
 * Whether the server has a bracket for the match on show.
 * @param {Standings} standings
 */
export const hasBracket = ({ unbeaten }) => typeof unbeaten === "number";

/** @param {{format?: string}} settings The standings, a room's settings or a form's values. */
export const isContest = ({ format }) => format === "contest";

/**
 * Whether the round's players are still choosing each other's codes.
 * @param {Pick<Standings, "choosing">} stage The standings, or a resumed seat.
 */
export const isChoosing = ({ choosing }) => typeof choosing === "number";

/** @param {Standings} standings */
export const hasClosed = ({ situation }) => situation === "closed" || situation === "closed-early";

/**
 * A closed room shows the results that it had after its last round, so it is drawn in that state.
 * @template {Standings} Sent
 * @param {Sent} standings
 * @returns {Sent}
 */
export function withLastStage(standings) {
  if (!hasClosed(standings)) return standings;
  return { ...standings, state: standings.situation === "closed" ? "over" : "between" };
}

/**
 * The server's words for what is happening, and what comes next.
 * @param {(Standings | MatchTable) & {message?: string}} table
 */
export const sentenceOf = ({ message = "" }) => message;

/**
 * Whether the room is held up by something that its host may need to see to.
 * @param {Standings} standings
 */
export const isHeldUp = ({ situation }) => HOLD_UPS.includes(situation);

/**
 * Whether a match that runs by itself has been stopped between two rounds.
 * @param {Standings} standings
 */
export const isHeld = (standings) => !isInRound(standings) && Boolean(standings.reason);

/**
 * Whether the next round of the match will start without the host.
 * @param {Standings} standings
 */
export const goesOnByItself = ({ state, auto, reason }) =>
  state === "between" && typeof auto === "number" && !reason;

/**
 * Whether a reply is about the same moment of a match as some standings.
 * @param {Pick<Standings, "state" | "match" | "match_round">} reply
 * @param {Standings} standings
 */
export const isCurrent = (reply, standings) =>
  reply.state === (hasClosed(standings) ? "closed" : standings.state) &&
  reply.match === standings.match &&
  reply.match_round === standings.match_round;

/** @param {Standings} standings */
export const ownRow = ({ rows }) => rows.find((row) => row.you);
