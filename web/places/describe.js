/** Puts a place, and the ways of losing one, into words. */

import { gameTitle } from "../games/describe.js";
import { displayName } from "../ui/dom.js";

/** @import { Place, Role } from "./saved-places.js" */

/** @param {Place} place */
export function placeTitle({ room, name, title, game, isQuickRace }) {
  if (!room) return game ? gameTitle(game) : "Solo game";
  if (title) return displayName(name ? `${name} in ${title}` : title);
  if (name) return `${displayName(name)} in ${isQuickRace ? "a race" : `room ${room}`}`;
  return `${isQuickRace ? "Race" : "Room"} ${room}`;
}

/**
 * @param {Place} place
 * @param {Role} role
 */
export function elsewhereText({ room, name }, role) {
  const seat = name ? `The seat of ${displayName(name)}` : "Your seat";
  const subject = role === "host" ? `Room ${room}` : room ? seat : "This game";
  return `${subject} is open on another tab or device.`;
}

/**
 * @param {Place} place One whose code the server does not know.
 * @param {Role} role
 */
export function goneText({ room, isQuickRace, isClosed }, role) {
  if (!room) return "The server no longer has that game.";
  if (role === "host") return `The server no longer has room ${room}.`;
  if (isQuickRace) return "That race has ended. You can start another.";
  if (isClosed) return `Room ${room} has closed. You can join another.`;
  return `Your code for room ${room} no longer works. The host may have removed you or given you a new code. Ask the host.`;
}

/** @param {Place} place A class card. */
export function lessonOverText({ keptFor }) {
  const text = "The lesson is over. Your seat and your points are kept for next time.";
  return keptFor === "lesson" ? `${text} You will need your card to come back.` : text;
}

export const FORGOTTEN_CARD_TEXT =
  "This browser remembers a card for one lesson only. Type your card’s code to come back in.";

export const REISSUED_TEXT =
  "The host has given your seat a new code. Ask for it, and type it under “I have a resume code”.";
