/** The pages' own words for each refusal. The server's prose is for people at a terminal. */

import { displayName } from "../ui/dom.js";

/** @import { Message } from "./protocol.js" */

/** @type {Record<string, string>} */
const BAD_NAMES = {
  invisible: "That name has a character that cannot be seen. Type it again without it.",
  long: "That name is too long. Use at most 20 characters.",
  blank: "That name is blank. Type at least one letter.",
  offensive: "That name is not allowed here. Choose another.",
};

/**
 * By error word, or by command and error word where the command changes the meaning.
 * @type {Record<string, string | ((reply: Message) => string)>}
 */
const TEXTS = {
  "no-room": "No open room has that code. Check it against the one on the screen.",
  "room-locked": ({ reason }) =>
    reason === "for-two"
      ? "That room is for two, and takes nobody else. You can start a duel of your own."
      : "The host has locked this room. Ask them to unlock it, then join again.",
  "room-full": "This room is full. Ask the host to open another.",
  "in-room": "You are still in a match. Leave it first.",
  "bad-name": ({ reason }) => BAD_NAMES[reason] ?? "That name cannot be used. Choose another.",
  "name-taken": ({ suggest }) =>
    `Somebody in this room has that name. ${suggest ? `“${displayName(suggest)}” is free.` : "Choose another."}`,
  "bad-resume": "Nothing is kept under that code. Check it, and try again.",
  "EXPORT bad-resume": "The server no longer has that room.",
  "not-host": "Only the host can do that.",
  "no-seat": "You no longer have a seat in this room. Join it again from the home page.",
  "no-player": "That player is no longer in the room.",
  "START no-player": "Nobody is here to play. Wait for a player to join, or add a bot.",
  "REMATCH no-player": "Your opponent has left. You can play somebody else.",
  "no-round": "No round is running.",
  "round-running": "A round is running. Try again once it has ended.",
  paused: "The round is paused. Try again once it continues.",
  "race-over": "The match is over.",
  "no-game": "That game is over.",
  "wrong-game": "That move belongs to another game.",
  "not-a-number": "A guess is made of digits only.",
  "too-many-digits": "That guess has too many digits.",
  "repeated-digit": "Each digit must be different.",
  "SECRET not-allowed": "The time for choosing is over, so that code was not used.",
  "bad-entry": "Choose a cell, and a digit from 1 to 9.",
  "given-cell": "That digit is part of the puzzle. Choose another cell.",
  "filled-cell": "That cell has a digit. Erase it before making notes.",
  "nothing-to-undo": "There is nothing to undo.",
  "nothing-to-redo": "There is nothing to redo.",
  "no-puzzle": "The server has no puzzle of that name. Choose a level.",
  "bad-puzzle": (reply) => `That puzzle cannot be played. ${cause(reply)}`,
  "line-too-long": "That is too long. Shorten it, and try again.",
  "bad-encoding": "That has a character that cannot be sent. Type it again.",
  "bad-option": "Those settings do not go together. Change one, and try again.",
  "JOIN bad-option": "Type the room code that is on the screen.",
  "WATCH bad-option": "Type the room code from the host’s page.",
  "PEEK bad-option": "Type the whole code, and try again.",
  "RENAME bad-option": BAD_NAMES.blank,
  "EXTEND bad-option": "A round cannot be made any longer than this.",
  "TEAM bad-option": "This room no longer has that team.",
  "TEAM not-allowed": "This room no longer has teams.",
  "not-allowed": "That cannot be done just now.",
  "HINT not-allowed": "Hints are off in this round.",
  "REVIEW not-allowed": "The coach can review this game once the round is over.",
  "ADMIT not-allowed": "That player cannot be let into this round. They will play the next.",
  "limit-reached": "The server’s limit for that has been reached.",
  "BOT limit-reached": "This room has all the bots that it can hold.",
  "HOST limit-reached": "The server has all the rooms that it can hold. Close one, or try later.",
  "START limit-reached": ({ reason }) =>
    reason === "knockout"
      ? "There are too many players for a knockout. Change the format to a race."
      : "This room has had all the rounds that it can hold. Make a new room.",
  "store-failed": (reply) =>
    reply.reason === "damaged"
      ? "The server’s stored record of this is damaged. Tell whoever runs the server."
      : `The server could not save that, so nothing changed. ${cause(reply)}`,
};

/**
 * The server's prose, without any sentence that tells a terminal what to type.
 * @param {Message} reply
 */
const cause = ({ message = "" }) => message.replace(/\s*\b(Type|Try) [A-Z]{3,}[^.]*\.?/g, "");

/**
 * @param {Message} reply
 * @param {string} line The command that was refused.
 */
export function refusalText(reply, line) {
  const [sent] = line.replace(/^(ONCE|IN) \w+ /, "").split(" ");
  const command = sent === "COUNTDOWN" ? "START" : sent;
  const text = TEXTS[`${command} ${reply.word}`] ?? TEXTS[reply.word];
  if (typeof text === "function") return text(reply).trim();
  return text ?? "The server met an error, so nothing changed. Try again.";
}
