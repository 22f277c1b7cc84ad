/** The projector's words for why a room is held up, has closed, or cannot be shown. */

import { goesOnByItself } from "../net/standings.js";

/** @import { Closure, HostState, Pause, Standings } from "../protocol.d.ts" */

/** @type {Record<Pause, string>} */
const PAUSE_CAUSES = {
  host: "The host paused the round.",
  restart: "The server was interrupted. No moves were lost.",
  store: "The server cannot save moves just now.",
};

/** Between the rounds of a match that runs by itself. @type {Partial<Record<Pause, string>>} */
const HOLD_CAUSES = {
  host: "The host has put the match on hold.",
  restart: "The server was interrupted, so the match is on hold. No points were lost.",
};

/** @type {Partial<Record<HostState, string>>} */
const HOST_ABSENCES = {
  away: "The host is offline.",
  left: "The host has left.",
};

/** @type {Partial<Record<Closure, string>>} */
const CLOSE_CAUSES = {
  expired: "The room has closed, because it was not used.",
  deleted: "The room has closed, because it was deleted from the server.",
};

/**
 * Says why the room is held up, if it is. It reads no event, so a reload shows the same text.
 * @param {Standings} standings
 */
export function roomNotice(standings) {
  const { state, reason, host_state } = standings;
  const absence = host_state && HOST_ABSENCES[host_state];
  const cause =
    reason &&
    (state === "between" ? HOLD_CAUSES[reason] : state === "paused" && PAUSE_CAUSES[reason]);
  const voided = standings.voided && "The last round was taken back, and will be played again.";
  const sentences = [voided || cause, absence];
  if (cause && reason === "restart" && host_state === "present") {
    sentences.push(`The host can continue the ${state === "paused" ? "round" : "match"}.`);
  }
  if (absence && state === "running") sentences.push("This round goes on.");
  if (absence && (state === "lobby" || state === "between")) {
    const goesOn = goesOnByItself(standings);
    sentences.push(goesOn ? "The match goes on." : "They can come back on the host’s page.");
  }
  return sentences.filter(Boolean).join(" ");
}

/** @param {Closure} [reason] That of the `closed` event, if it came. */
export const closedText = (reason) =>
  `${(reason && CLOSE_CAUSES[reason]) ?? "The room has closed."} Type another room’s code, or host a new room.`;

/** @param {string} code */
export const notOpenText = (code) =>
  `Room ${code} is not open. It has closed, or the code is mistyped. Check the code on the host’s page.`;
