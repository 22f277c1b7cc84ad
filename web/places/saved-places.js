/** Every place that this browser can return to. A place is a seat, a hosted room or a solo game. */

import { bareCode } from "../net/codes.js";
import { hasExpired } from "./lesson.js";
import { browserStore, tabStore } from "./storage.js";
import { saveUnsent } from "./unsent.js";

/** @typedef {"player" | "host"} Role */

/**
 * What is stored, as JSON. Browsers keep it across releases, so fields may only be added.
 * @typedef {object} Place
 * @property {string} code Its resume code.
 * @property {string} [room]
 * @property {string} [name] The player's name.
 * @property {string} [title] The room's title.
 * @property {string} [game]
 * @property {boolean} [isQuickRace]
 * @property {boolean} [isClosed]
 * @property {string} [state] The state of a hosted room when it was last seen.
 * @property {boolean} [isClass]
 * @property {boolean} [isMissing] Whether the server did not know a hosted room's code when last asked.
 * @property {number} [players] A hosted room's size.
 * @property {number} [rounds] How many rounds it has had.
 * @property {number} [madeAt] When the server made it.
 * @property {number} [lastRoundAt] When its latest round began.
 * @property {number} [lastRound] The room's number for the last round of the match that a seat last saw.
 * @property {number} [earlierRounds] How many of the room's rounds that match does not count.
 * @property {"lesson" | "term"} [keptFor] Only a class card has this. A card that may be on a shared
 *   computer is forgotten when the lesson ends.
 * @property {number} [lessonRound] The room's number for a round of the lesson that a card was last in.
 * @property {string} [setup] A solo game's size or level, in words.
 * @property {string} [progress] How far that game has got, in words.
 * @property {string} [outcome] Any value but "playing" means that only its result is left to see.
 * @property {number} [addedAt] It fixes the place's position in the list.
 * @property {number} [usedAt] Missing from one that an earlier release stored.
 * @property {string} [holder] The id of the page that took the place last.
 */

/**
 * @param {any} value
 * @returns {value is Place}
 */
const isPlace = (value) => typeof value?.code === "string";

/** @param {Place} place */
export const isFinished = ({ outcome = "playing" }) => outcome !== "playing";

/** @param {Place} place */
export const addedAt = (place) => place.addedAt ?? place.usedAt ?? 0;

/** @type {(a: Place, b: Place) => number} */
export const newestFirst = (a, b) => addedAt(b) - addedAt(a) || a.code.localeCompare(b.code);

/** The oldest finished places are forgotten past this many. An unfinished one is never forgotten. */
const MAX_FINISHED = 50;

export class SavedPlaces {
  #role;
  /** Each place has a key of its own, so that two tabs never rewrite one value. */
  #prefix;

  /** @param {Role} role */
  constructor(role) {
    this.#role = role;
    this.#prefix = `bullpen.place.${role}.`;
    this.#importEarlierReleases();
  }

  /** The newest first, without the cards that have expired. Returning to a place does not move it. */
  get all() {
    const places = browserStore.keys(this.#prefix).map((key) => browserStore.get(key));
    for (const { code } of places.filter(isPlace).filter(hasExpired)) this.forget(code);
    return places.filter((it) => isPlace(it) && !hasExpired(it)).sort(newestFirst);
  }

  /**
   * The place that this tab is in, and that a reload returns to.
   * @returns {Place | undefined}
   */
  get inThisTab() {
    const place = tabStore.get(`bullpen.tab.${this.#role}`);
    return isPlace(place) ? place : undefined;
  }

  set inThisTab(place) {
    tabStore.set(`bullpen.tab.${this.#role}`, place ?? null);
  }

  /**
   * @param {string} code
   * @returns {Place | undefined}
   */
  find(code) {
    return browserStore.get(this.#prefix + bareCode(code));
  }

  /** @param {Place} place Its fields are added to those already saved under its code. */
  save(place) {
    const earlier = this.find(place.code);
    const saved = { ...earlier, ...place, addedAt: addedAt(earlier ?? place) };
    browserStore.set(this.#prefix + bareCode(place.code), saved);
    if (!isFinished(place)) return;
    const others = this.all.filter((it) => isFinished(it) && it.code !== place.code);
    for (const { code } of others.slice(MAX_FINISHED - 1)) this.forget(code);
  }

  /** @param {string} code */
  forget(code) {
    saveUnsent(code);
    for (const key of [this.#prefix + bareCode(code), ...this.#earlierKeys()]) {
      const place = browserStore.get(key);
      if (isPlace(place) && bareCode(place.code) === bareCode(code)) browserStore.remove(key);
    }
  }

  /** @param {() => void} listener Called when another tab changes the places. */
  onChange(listener) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && listener());
  }

  /** Earlier releases kept one code for each role, and a key for each unfinished solo game. */
  #earlierKeys() {
    const games = this.#role === "player" ? browserStore.keys("bullpen.unfinished.") : [];
    return [...games, `bullpen.${this.#role}`];
  }

  #importEarlierReleases() {
    const ownKey = `bullpen.${this.#role}`;
    const own = tabStore.get(ownKey);
    const inUse = own && { playedAt: Date.now(), ...own };
    for (const value of [inUse, ...this.#earlierKeys().map((key) => browserStore.get(key))]) {
      const { playedAt, ...place } = value ?? {};
      if (isPlace(place) && !this.find(place.code)) this.save({ ...place, usedAt: playedAt });
    }
    if (isPlace(own)) this.inThisTab = own;
    tabStore.remove(ownKey);
  }
}
