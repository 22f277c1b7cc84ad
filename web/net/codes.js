/** Tidies the room codes and resume codes that people type. */

/**
 * Makes a typed room code into one argument of a command, without the marks between its groups.
 * @param {string} typed
 */
export const normalizeCode = (typed) => typed.replace(/[\s.-]/g, "").toUpperCase();

/**
 * One spelling of a resume code, whose dashes and letter case the server ignores.
 * @param {string} code
 */
export const bareCode = (code) => code.replaceAll("-", "").toUpperCase();
