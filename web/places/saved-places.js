/** Every place that this browser can return to. A place is a seat, a hosted room or a solo game. */

import { bareCode } from "../net/codes.js";
import { browserStore, tabStore } from "./storage.js";

/** @typedef {"player" | "host"} Role */

/**
 * What is stored, as JSON. Browsers keep it across releases, so fields may only be added.
 * @typedef {object} Place
 * @property {string} code Its resume code.
 * @property {string} [room]
 * @property {string} [name] The player's name.
 * @property {string} [game]
 * @property {boolean} [isQuickRace]
 * @property {boolean} [isClosed]
 * @property {string} [state] The state of a hosted room when it was last seen.
 * @property {number} [usedAt] Missing from one that an earlier release stored.
 * @property {string} [holder] The id of the page that took the place last.
 */

/**
 * @param {any} value
 * @returns {value is Place}
 */
const isPlace = (value) => typeof value?.code === "string";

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

  /** The latest first. */
  get all() {
    const places = browserStore.keys(this.#prefix).map((key) => browserStore.get(key));
    return places.filter(isPlace).sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0));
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
    browserStore.set(this.#prefix + bareCode(place.code), { ...this.find(place.code), ...place });
  }

  /** @param {string} code */
  forget(code) {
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
    for (const value of [...this.#earlierKeys().map((key) => browserStore.get(key)), own]) {
      const { playedAt, ...place } = value ?? {};
      if (isPlace(place) && !this.find(place.code)) this.save({ ...place, usedAt: playedAt });
    }
    if (isPlace(own)) this.inThisTab = own;
    tabStore.remove(ownKey);
  }
}
