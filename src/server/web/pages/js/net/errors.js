/** The ways in which a command can fail. */

/** @import { Message } from "./protocol.js" */

/** Why a command was not sent. None of them is true once the page is connected again. */
export const NOT_SENT = {
  down: "The connection is down. Try again once it is back.",
  connecting: "Still connecting. Try again in a moment.",
  replaced: "Press “Continue here” first.",
};

/** A failure whose message is fit to show to the person at the page. */
export class CommandError extends Error {}

/** The server answered `ERR`, so the command changed nothing. */
export class ServerError extends CommandError {
  /** @param {Message} reply */
  constructor(reply) {
    super(reply.message ?? reply.word);
    this.word = reply.word;
    this.reason = reply.reason;
  }
}

/** No reply came, so the command may or may not have run. */
export class ConnectionError extends CommandError {
  constructor(message = NOT_SENT.down) {
    super(message);
  }
}

/**
 * @param {unknown} error
 * @param {string} word
 */
export const isServerError = (error, word) => error instanceof ServerError && error.word === word;

/**
 * Whether a room's or a game's stored record is damaged. Unlike other store failures, this one
 * does not pass, so it is not worth retrying.
 * @param {unknown} error
 * @returns {error is ServerError}
 */
export const isDamagedRecord = (error) =>
  error instanceof ServerError && error.word === "store-failed" && error.reason === "damaged";
