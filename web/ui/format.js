/** Formats the server's numbers as text, the same way on every page. */

/** @import { Standings } from "../protocol.d.ts" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export const ordinal = (rank) => `${rank}${SUFFIXES[ORDINALS.select(rank)]}`;

/**
 * @param {number} number
 * @param {string} one
 */
export const plural = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} tries */
export const triesText = (tries) => plural(tries, "try", "tries");

/** @param {number} moves */
export const unsentText = (moves) => `${plural(moves, "move")} not sent yet`;

/** @param {string[]} presses Such as "Undo", once for each press. */
export function awaitedText(presses) {
  const counted = [...new Set(presses)].map((name) => {
    const times = presses.filter((it) => it === name).length;
    return times > 1 ? `${name} (${times} times)` : name;
  });
  return `Waiting for ${counted.join(" and ")}…`;
}

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {Standings} standings */
export function roundText({ state, format, match_round: round, match_rounds: rounds }) {
  if (state === "lobby" && format === "knockout") return "Knockout";
  if (state === "lobby") return rounds > 1 ? plural(rounds, "round") : "One round";
  if (state === "over") return "Final results";
  if (state === "closed") return "The room is closed";
  return `${state === "between" ? "After round" : "Round"} ${round} of ${rounds}`;
}
