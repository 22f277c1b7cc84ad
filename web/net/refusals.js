/** The pages' own words for each refusal. The server's prose is for people at a terminal. */

import { displayName } from "../ui/dom.js";

/** @import { Cause, ErrorWord, Refusal } from "../protocol.d.ts" */

/**
 * @typedef {`${ErrorWord} ${Cause}`} WordAndReason
 * @typedef {`${Uppercase<string>} ${ErrorWord}`} CommandAndWord
 * @typedef {string | ((refusal: Refusal, command: string) => string)} Wording
 */

const BLANK_NAME = "That name is blank. Type at least one letter.";
const WAY_BACK =
  "If it is yours, type its code under “I have a resume code”. The host can give you a new code.";
const REVIEW_LATER = "The coach can review this game once the round is over.";
const NEEDS_TWO = "takes two players. Wait for more to join, or add a bot.";

/**
 * A refusal gets the text for its word and its `reason=`, or else the text for its word alone. A
 * key that starts with a command names what the person typed or pressed, and implies no cause.
 * @type {Partial<Record<WordAndReason | CommandAndWord | ErrorWord, Wording>>}
 */
const TEXTS = {
  "no-room": "No open room has that code. Check it against the one on the screen.",
  "no-room code-short": explanation,
  "no-room code-long": explanation,
  "no-room code-character": explanation,
  "no-room code-order": explanation,
  "room-locked": "The host has locked this room. Ask them to unlock it, then join again.",
  "room-locked has-seat": `The room is locked, and that name has a seat in it. ${WAY_BACK}`,
  "room-locked needs-card": "This room is a class. Scan your card, or type the code that is on it.",
  "bad-option title": explanation,
  "bad-option list": explanation,
  "limit-reached pupils": explanation,
  "PASTE line-too-long": "One line of the list is too long. Put each pupil on a line.",
  "room-locked for-two": "That room already has its two players. You can start a race of your own.",
  "room-full": "This room is full. Ask the host to open another.",
  "room-full bots": "This room has all the bots that it can hold.",
  "in-room": "You are still in a match. Leave it first.",
  "bad-name": "That name cannot be used. Choose another.",
  "bad-name invisible": "That name has a character that cannot be seen. Type it again without it.",
  "bad-name long": "That name is too long. Use at most 20 characters.",
  "bad-name blank": BLANK_NAME,
  "bad-name offensive": "That name is not allowed here. Choose another.",
  "name-taken": ({ suggest }) =>
    `Somebody in this room has that name. ${suggest ? `“${displayName(suggest)}” is free.` : "Choose another."}`,
  "name-taken owner-offline": `That name has a seat here, and its player is offline. ${WAY_BACK}`,
  "bad-resume closed": (refusal) => displayName(explanation(refusal)),
  "bad-resume":
    "That code does not work. Check it, or ask your teacher for a new one. An assignment’s token works only in a terminal or a program.",
  "EXPORT bad-resume": "The server no longer has that room.",
  "not-host": "Only the host can do that.",
  "no-seat": "You no longer have a seat in this room. Join it again from the home page.",
  "no-player": "That player is no longer in the room.",
  "no-player nobody": "Nobody is here to play. Wait for a player to join, or add a bot.",
  "no-player duel": `Choosing each other’s codes ${NEEDS_TWO}`,
  "no-player knockout": `A knockout ${NEEDS_TWO}`,
  "no-player opponent-left": "Your opponent has left. You can play somebody else.",
  "no-round": "No round is running.",
  "round-running": "A round is running. Try again once it has ended.",
  paused: "The round is paused. Try again once it continues.",
  "race-over": "The match is over.",
  "no-game": "That game is over.",
  "wrong-game": "That move belongs to another game.",
  "not-a-number": "A guess is made of digits only.",
  "too-many-digits": "That guess has too many digits.",
  "repeated-digit": "Each digit must be different.",
  "bad-entry": "Choose a cell, and a digit from 1 to 9.",
  "given-cell": "That digit is part of the puzzle. Choose another cell.",
  "filled-cell": "That cell has a digit. Erase it before making notes.",
  "nothing-to-undo": "There is nothing to undo.",
  "nothing-to-redo": "There is nothing to redo.",
  "no-puzzle": explanation,
  "bad-puzzle": explanation,
  "line-too-long": "That is too long. Shorten it, and try again.",
  "bad-encoding": "That has a character that cannot be sent. Type it again.",
  "bad-option": "Those settings do not go together. Change one, and try again.",
  "bad-option bad-code": "That secret code cannot be used. Type 3, 4 or 5 digits, all different.",
  "bad-option chosen-code":
    "A code that you choose is one secret for the whole class. Choose a race with “The same for all”, or a random code.",
  "not-allowed puzzle-in-race": "That puzzle is being played just now. Try again after its round.",
  "bad-option mid-match": "The format and the teams can change only between matches.",
  "bad-option rounds-played": "This match has had that many rounds already. Choose more.",
  "bad-option not-latest": "Another round has begun, so that one can no longer be taken back.",
  "ADMIT name-taken": "Another player has that name now. Rename or remove them first.",
  "JOIN bad-option": "Type the room code that is on the screen.",
  "WATCH bad-option": "Type the room code from the host’s page.",
  "PEEK bad-option": "Type the whole code, and try again.",
  "RENAME bad-option": BLANK_NAME,
  "EXTEND bad-option": "A round cannot be made any longer than this.",
  "TEAM bad-option": "This room no longer has that team.",
  "not-allowed": "That cannot be done just now.",
  "not-allowed no-teams": "This room no longer has teams.",
  "not-allowed not-choosing": "The time for choosing is over, so that code was not used.",
  "not-allowed hints-off": (_, command) =>
    command === "REVIEW" ? REVIEW_LATER : "Hints are off in this round.",
  "not-allowed round-started": REVIEW_LATER,
  "not-allowed game-unfinished": "The coach can review this game once it is over.",
  "not-allowed in-round": "That player is in this round already.",
  "not-allowed chose-code": "Whoever chose the code cannot play it. They will play the next round.",
  "not-allowed pairs-set": "The pairs of this round are set. That player will play the next.",
  "limit-reached": "The server’s limit for that has been reached.",
  "limit-reached memory": "The server is short of memory just now. Try again soon.",
  "limit-reached rooms": "The server has all the rooms that it can hold. Close one, or try later.",
  "limit-reached rounds": "This room has had all the rounds that it can hold. Make a new room.",
  "limit-reached room-size": "This room has had all the moves that it can hold. Make a new room.",
  "limit-reached knockout":
    "There are too many players for a knockout. Change the format to a race.",
  "store-failed": (refusal) =>
    `The server could not save that, so nothing changed. ${explanation(refusal)}`,
  "store-failed damaged":
    "The server’s stored record of this is damaged. Tell whoever runs the server.",
};

/**
 * The server's prose, without any sentence that tells a terminal what to type.
 * @param {Refusal} refusal
 */
function explanation({ message = "" }) {
  return message.replace(/\s*\b(Type|Try) [A-Z]{3,}[^.]*\.?/g, "");
}

/**
 * @param {Refusal} refusal
 * @param {string} line The command that was refused.
 */
export function refusalText(refusal, line) {
  const { word, reason } = refusal;
  const command = /** @type {Uppercase<string>} */ (
    line.replace(/^(ONCE|IN) \w+ /, "").split(" ")[0]
  );
  const text = (reason && TEXTS[`${word} ${reason}`]) ?? TEXTS[`${command} ${word}`] ?? TEXTS[word];
  if (typeof text === "function") return text(refusal, command).trim();
  return text ?? "The server met an error, so nothing changed. Try again.";
}
