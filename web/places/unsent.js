/** The moves that the server does not have yet, kept through a reload or a closed tab. */

import { bareCode } from "../net/codes.js";
import { browserStore } from "./storage.js";

/** @import { SavedMove } from "../games/interface.d.ts" */

/**
 * What is stored, as JSON. Browsers keep it across releases, so fields may only be added.
 * @typedef {object} Unsent
 * @property {number} round It is 0 in a solo game.
 * @property {number} count How many moves the server had counted before these.
 * @property {string} [unanswered] The line that was on its way, which may have counted.
 * @property {(SavedMove | null)[]} moves In order. A check or a hint is `null`, and is not made later.
 */

/** @param {string} code */
const storageKey = (code) => `bullpen.unsent.${bareCode(code)}`;

/**
 * @param {string | undefined} code The resume code of the game or the seat.
 * @returns {Unsent | undefined}
 */
export function readUnsent(code) {
  const unsent = code && browserStore.get(storageKey(code));
  return Array.isArray(unsent?.moves) ? unsent : undefined;
}

/** @param {string} code */
export const countUnsent = (code) => readUnsent(code)?.moves.filter(Boolean).length ?? 0;

/**
 * @param {string | undefined} code
 * @param {Unsent} [unsent] Without it, whatever was stored is removed.
 */
export function saveUnsent(code, unsent) {
  if (!code) return;
  if (unsent?.moves.some(Boolean)) browserStore.set(storageKey(code), unsent);
  else browserStore.remove(storageKey(code));
}

/**
 * Says that some moves can no longer be made.
 * @param {string} cause Such as "The round ended".
 * @param {number} moves
 * @param {boolean} [isCertain] Whether it is known that the server has none of them.
 */
export function lostText(cause, moves, isCertain = true) {
  const [subject, verb] = moves === 1 ? ["move", "was"] : [`${moves} moves`, "were"];
  return `${cause}, so your last ${subject} ${isCertain ? `${verb} not` : "may not have been"} made.`;
}
