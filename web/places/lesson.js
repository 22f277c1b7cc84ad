/** Tells when to forget a class card that this browser keeps for one lesson only. */

import { Connection } from "../net/connection.js";
import { ConnectionError } from "../net/errors.js";

/** @import { Stage, Standings } from "../protocol.d.ts" */
/** @import { Place } from "./saved-places.js" */

/** This is longer than any round that the host's page offers, so no unsent move is lost to it. */
const UNUSED_MS = 60 * 60_000;

/**
 * The room's number for a round of the present lesson. In the lobby, that is the round to come.
 * @param {{state?: Stage, round?: number}} room
 */
export const roundOfLesson = ({ state, round = 0 }) => (state === "lobby" ? round + 1 : round);

/** @param {Place} place */
export const hasExpired = ({ keptFor, usedAt = 0 }) =>
  keptFor === "lesson" && Date.now() - usedAt > UNUSED_MS;

/**
 * Whether a card's lesson ended while this browser was not connected to hear of it.
 * @param {Place} place
 * @param {{state?: Stage, round?: number}} now The reply to `PEEK`.
 */
export async function hasLessonEnded({ keptFor, room = "", lessonRound = 0 }, now) {
  if (keptFor !== "lesson" || now.state !== "lobby" || (now.round ?? 0) < lessonRound) return false;
  // Taking back a lesson's first round leads to the lobby too. Only the standings tell the two apart.
  return !(await fetchStandings(room)).voided;
}

/**
 * Uses a connection of its own, because the page's connection may be taking a seat meanwhile.
 * @param {string} room
 * @returns {Promise<Standings>}
 */
function fetchStandings(room) {
  return new Promise((resolve, reject) => {
    /** @type {Connection} */
    const connection = new Connection({
      onOpen: (greeted) =>
        Promise.all([greeted, connection.send(`WATCH ${room}`)])
          .then(([, standings]) => resolve(standings), reject)
          .finally(() => connection.close()),
      onEvent() {},
      onSilence() {},
      onClose: () => reject(new ConnectionError()),
    });
  });
}
