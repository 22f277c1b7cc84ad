/** Labels the players on the wall, and numbers those whose names would look the same there. */

import { playerLabel } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { nameWidth } from "../ui/name-width.js";
import { teamBadge } from "../ui/team-badge.js";

/** @import { StandingsRow } from "../protocol.d.ts" */
/** @import { Labelled } from "../ui/bots.js" */

/** @typedef {Labelled & Pick<StandingsRow, "seat" | "team">} Seated */

/** In ems. Twenty of the widest letters. */
const MAX_NAME_WIDTH = 22;
const BADGE_WIDTH = 2.8;
/** The size of a team's badge beside a name, and its padding and gap in ems. */
const TEAM_SCALE = 0.75;
const TEAM_PADDING = 1.2;

/** Each Latin letter, followed by the digits and the Latin, Greek and Cyrillic letters like it. */
const LOOK_ALIKES =
  "AΑА BΒВ CС EΕЕ HΗН JЈ KΚК MΜМ NΝ O0ΟО PΡР SЅ TΤТ XΧХ YΥ ZΖ aа cс eе iі jј lI1ΙІ| oοо pр sѕ xх yу '’";
const LATIN = new Map(
  LOOK_ALIKES.split(" ").flatMap(([latin, ...others]) => others.map((other) => [other, latin])),
);

/** By seat. @type {Map<number, number>} */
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
  return [...playerLabel(player), ...badges, ...(player.team ? [teamBadge(player.team)] : [])];
}

/**
 * The room that a name takes on one line, in ems.
 * @param {Seated} player
 */
export const wholeNameWidth = ({ name }) => Math.min(nameWidth(name), MAX_NAME_WIDTH);

/**
 * The room that a player's badges take, in ems.
 * @param {Seated} player
 */
export function badgesWidth(player) {
  const team = player.team ? nameWidth(player.team) * TEAM_SCALE + TEAM_PADDING : 0;
  return (wallLabel({ ...player, team: null }).length - 1) * BADGE_WIDTH + team;
}

/** @param {Seated} player */
export const fullLabelWidth = (player) => wholeNameWidth(player) + badgesWidth(player);
