/** Labels the players on the wall, and numbers those whose names would look the same there. */

import { playerLabel } from "../ui/bots.js";
import { h } from "../ui/dom.js";

/** @import { StandingsRow } from "../net/protocol.js" */
/** @import { Labelled } from "../ui/bots.js" */
/** @typedef {Labelled & {seat?: number}} Seated */

/** Each Latin letter, followed by the digits and the Latin, Greek and Cyrillic letters like it. */
const LOOK_ALIKES =
  "AΑА BΒВ CС EΕЕ HΗН JЈ KΚК MΜМ NΝ O0ΟО PΡР SЅ TΤТ XΧХ YΥ ZΖ aа cс eе iі jј lI1ΙІ| oοо pр sѕ xх yу '’";
const LATIN = new Map(
  LOOK_ALIKES.split(" ").flatMap(([latin, ...others]) => others.map((other) => [other, latin])),
);

/** By seat. @type {Map<number | undefined, number>} */
let numbers = new Map();

/** @param {StandingsRow} row */
function appearance({ name, bot, state }) {
  const letters = [...name].map((letter) => LATIN.get(letter) ?? letter).join("");
  return JSON.stringify([letters, bot, state === "left"]);
}

/**
 * Numbers each set of look-alikes in the order in which they joined.
 * @param {StandingsRow[]} rows
 */
export function numberLookAlikes(rows) {
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  for (const row of [...rows].sort((a, b) => a.seat - b.seat)) {
    const key = appearance(row);
    groups.set(key, [...(groups.get(key) ?? []), row.seat]);
  }
  const alike = [...groups.values()].filter((seats) => seats.length > 1);
  numbers = new Map(alike.flatMap((seats) => seats.map((seat, index) => [seat, index + 1])));
}

/**
 * The name, and then its badges.
 * @param {Seated} player
 */
export function wallLabel(player) {
  const number = numbers.get(player.seat);
  const badges = number ? [h("span", { class: "name-badge" }, `#${number}`)] : [];
  return [...playerLabel(player), ...badges];
}
