/** What is going on in the rooms where this browser has a seat, for the list on the home view. */

import { coalesced } from "../net/coalesce.js";
import { isInRound } from "../net/standings.js";
import { isFinished } from "../places/saved-places.js";
import { Clock } from "../ui/clock.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

/** @import { Place } from "../places/saved-places.js" */
/** @import { Tab } from "../places/tab.js" */
/** @import { PlaceInRoom, Stage } from "../protocol.d.ts" */

/** Older seats are not asked about, because the server slows a whole class for its expired codes. */
const RECENT_MS = 24 * 60 * 60 * 1000;
const MAX_SEATS = 3;

/** @type {Partial<Record<Stage, string>>} */
const STAGES = {
  lobby: "Waiting for the start",
  between: "The next round has not started",
  over: "The match is over",
};

/**
 * `PEEK` counts every round of the room, while the pages count those of the match. The round is
 * therefore named only if it is the room's first, or is in the match that the seat last saw.
 * @param {Place} place
 * @param {PlaceInRoom} room
 */
function stageText({ lastRound, earlierRounds = 0 }, { state, round, rounds }) {
  const number = round === 1 ? 1 : rounds === lastRound && round - earlierRounds;
  const name = number ? `Round ${number}` : "A round";
  return STAGES[state] ?? `${name} is ${state === "paused" ? "paused" : "on"}`;
}

export class RoomStates {
  #tab;
  #onChange;
  /** By resume code. @type {Map<string, {text: string, isInRound: boolean}>} */
  #states = new Map();
  /** @type {Map<string, {time: HTMLElement, clock: Clock}>} */
  #clocks = new Map();
  /** When each seat that the server refused had last been used. @type {Map<string, number | undefined>} */
  #refused = new Map();

  /**
   * @param {Tab} tab
   * @param {() => void} onChange Not called for the time, which draws itself.
   */
  constructor(tab, onChange) {
    this.#tab = tab;
    this.#onChange = onChange;
  }

  /** @param {Place} place */
  isInRound({ code }) {
    return this.#states.get(code)?.isInRound ?? false;
  }

  /** @param {Place} place */
  describe({ code }) {
    const state = this.#states.get(code);
    if (!state) return undefined;
    const left = state.isInRound ? [", with ", this.#clockOf(code).time, " left"] : [];
    return h("span", { class: "room-state", "data-live": true }, state.text, ...left);
  }

  /** Forgets what was known before the player went into a game, and asks again. */
  restart() {
    this.#states.clear();
    this.refresh();
  }

  refresh = coalesced(async () => {
    const seats = this.#tab.saved.all
      .filter((it) => it.room && !isFinished(it) && Date.now() - (it.usedAt ?? 0) < RECENT_MS)
      .sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0))
      .slice(0, MAX_SEATS);
    for (const seat of seats) {
      if (this.#refused.get(seat.code) !== seat.usedAt) await this.#ask(seat);
    }
  });

  /** @param {Place} seat */
  async #ask(seat) {
    const { code, usedAt } = seat;
    const reply = await this.#tab.peek(seat);
    if (reply?.kind !== "seat") {
      this.#refused.set(code, usedAt);
      this.#states.delete(code);
      return this.#onChange();
    }
    const text = stageText(seat, reply);
    this.#clockOf(code).clock.set(reply);
    if (text === this.#states.get(code)?.text) return;
    this.#states.set(code, { text, isInRound: isInRound(reply) });
    if (isInRound(reply) && !this.#tab.place) announce(`${text} in room ${reply.room}.`);
    this.#onChange();
  }

  /** @param {string} code */
  #clockOf(code) {
    const time = h("span");
    const kept = this.#clocks.get(code) ?? { time, clock: new Clock(time) };
    this.#clocks.set(code, kept);
    return kept;
  }
}
