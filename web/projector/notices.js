/** The projector's words for a room that it cannot show. */

/** @import { Closure } from "../protocol.d.ts" */

/** @type {Partial<Record<Closure, string>>} */
const CLOSE_CAUSES = {
  expired: "The room has closed, because it was not used.",
  deleted: "The room has closed, because it was deleted from the server.",
};

/** @param {Closure} [reason] That of the `closed` event, if it came. */
export const closedText = (reason) =>
  `${(reason && CLOSE_CAUSES[reason]) ?? "The room has closed."} Type another room’s code, or host a new room.`;

/** @param {string} code */
export const notOpenText = (code) =>
  `Room ${code} is not open. It has closed, or the code is mistyped. Check the code on the host’s page.`;
