/** Counts down to the next round: beside the results, and for the last seconds in large figures. */

import { liveTime } from "../net/liveness.js";
import { byId, setChildren } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { Standings } from "../protocol.d.ts" */

const TICK_MS = 100;
const LARGE_FROM = 3;
/** With `auto=` this short, large figures would leave no time to read the results. */
const SHORT_WAIT = 5;

export class Countdown {
  /** In the time of `performance.now()`. @type {number | undefined} */
  #startsAt;
  #isShortWait = false;
  #isBetween = false;

  constructor() {
    setInterval(() => this.#draw(), TICK_MS);
  }

  /** @param {Standings} standings */
  follow({ state, starts_in: seconds, auto }) {
    const isAutomatic = typeof auto === "number";
    this.#isBetween = state === "between";
    this.#isShortWait = this.#isBetween && isAutomatic && auto <= SHORT_WAIT;
    if (typeof seconds !== "number") this.#startsAt = undefined;
    // Reports are in whole seconds, so following each one would make the count stutter.
    else if (!(Math.abs(this.#left() - seconds) <= 1)) this.announce(seconds);
    this.#draw();
  }

  /** @param {number} seconds Exactly how many are left. */
  announce(seconds) {
    this.#startsAt = performance.now() + seconds * 1000;
  }

  /** For when nothing more will be heard, as a restart calls a countdown off. */
  stop() {
    this.#startsAt = undefined;
    this.#draw();
  }

  /** In seconds. It is not a number while no round is due. */
  #left() {
    return ((this.#startsAt ?? Number.NaN) - liveTime()) / 1000;
  }

  #draw() {
    const isDue = this.#startsAt !== undefined;
    const left = Math.max(1, Math.ceil(this.#left()));
    const isLarge = isDue && left <= LARGE_FROM && !this.#isShortWait;
    byId("countdown").hidden = !isLarge;
    setChildren(byId("countdown-figure"), isLarge ? String(left) : "");
    const note = `Next round in\n${plural(left, "second")}`;
    setChildren(byId("next-round"), isDue && this.#isBetween ? note : "");
  }
}
