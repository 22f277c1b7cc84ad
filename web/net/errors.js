/** The ways in which a command can fail. */

import { refusalText } from "./refusals.js";

/** @import { ErrorWord, Refusal } from "../protocol.d.ts" */

/** A failure whose message is fit to show to the person at the page. */
export class CommandError extends Error {}

/** The server answered `ERR`, so the command changed nothing. */
export class ServerError extends CommandError {
  /**
   * @param {Refusal} reply
   * @param {string} line
   */
  constructor(reply, line) {
    super(refusalText(reply, line));
    this.suggest = reply.suggest;
    this.word = reply.word;
    this.reason = reply.reason;
  }
}

/** No reply came, so the command may or may not have run. */
export class ConnectionError extends CommandError {
  constructor() {
    super("The connection is down. Try again once it is back.");
  }
}

/**
 * @param {unknown} error
 * @param {ErrorWord} word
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

/**
 * For a command whose failure needs no report. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function ignoreFailure(error) {
  if (!(error instanceof CommandError)) throw error;
  return undefined;
}
