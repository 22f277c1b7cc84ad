/** What the events say of the latest round's end. A closed room can be asked for nothing more. */

import { isolatedName } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { EventOf } from "../net/messages.d.ts" */
/** @import { Event } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Ending
 * @property {EventOf<"finish" | "match">} event The latest `finish`, or the `match` that followed it.
 * @property {boolean} isFinal Whether the match was played to its last round.
 */

/**
 * Whether an event makes every table fetched before it out of date.
 * @param {Event} event
 * @returns {event is EventOf<"start" | "finish" | "match">}
 */
export const changesResults = (event) => ["start", "finish", "match"].includes(event.word);

/**
 * @param {EventOf<"start" | "finish" | "match">} event
 * @returns {Ending | undefined}
 */
export const endingOf = (event) =>
  event.word === "start" ? undefined : { event, isFinal: event.word === "match" || event.last };

/**
 * Says who won the match. If the match was cut short, no event names its leader, so this says who
 * won the last round.
 * @param {Ending} ending
 * @returns {Child[]}
 */
export function endingVerdict({ event: { word, winner, points }, isFinal }) {
  if (!isFinal) {
    return winner
      ? [isolatedName(winner), " won the last round played."]
      : ["Nobody solved the last round played."];
  }
  // In a match of one round there is no `match`, and the points of `finish` are the player's own.
  const top = word === "match" && points ? ` with ${plural(points, "point")}` : "";
  if (winner) return [isolatedName(winner), ` wins${top}.`];
  return [top ? `It is a tie for first${top}.` : "Nobody scored, so nobody wins."];
}
