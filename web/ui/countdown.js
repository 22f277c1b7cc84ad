/** Counts down to a round that starts by itself, for as long as the server is heard. */

import { liveTime } from "../net/liveness.js";
import { setChildren } from "./dom.js";
import { plural } from "./format.js";

/** @import { Stage, Standings } from "../protocol.d.ts" */

const TICK_MS = 200;

export class Countdown {
  #element;
  #lead = "";
  /** @type {number | undefined} */
  #endsAt;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    setInterval(() => this.#draw(), TICK_MS);
  }

  /** @param {Standings} standings */
  set({ state, starts_in }) {
    if (typeof starts_in !== "number") return this.clear();
    this.count(state, starts_in);
  }

  /**
   * @param {Stage} state
   * @param {number} seconds Rounded up.
   */
  count(state, seconds) {
    this.#lead = state === "between" ? "Next round" : state === "lobby" ? "Starting" : "Rematch";
    const endsAt = performance.now() + seconds * 1000;
    // Following each report would make the count stutter, or go up.
    const isKnown = this.#endsAt && endsAt >= this.#endsAt && endsAt - this.#endsAt < 1500;
    if (!isKnown) this.#endsAt = endsAt;
    this.#draw();
  }

  clear() {
    this.#endsAt = undefined;
    this.#draw();
  }

  #draw() {
    if (!this.#endsAt) return setChildren(this.#element);
    const left = Math.max(1, Math.ceil((this.#endsAt - liveTime()) / 1000));
    setChildren(this.#element, `${this.#lead} in ${plural(left, "second")}`);
  }
}
