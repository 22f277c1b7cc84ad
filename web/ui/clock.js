/** Counts a round down between the server's reports of its time, for as long as the server is heard. */

import { liveTime } from "../net/liveness.js";
import { isInRound } from "../net/standings.js";
import { setChildren } from "./dom.js";
import { clockText } from "./format.js";

/** @import { Standings } from "../protocol.d.ts" */

const TICK_MS = 200;
const URGENT_SECONDS = 10;

export class Clock {
  #element;
  #seconds = 0;
  /** When the clock read `#seconds`, if it is running. @type {number | undefined} */
  #since;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    setInterval(() => this.#draw(), TICK_MS);
  }

  /** @param {Pick<Standings, "state" | "seconds">} stage */
  set(stage) {
    const isRunning = stage.state === "running";
    const seconds = isInRound(stage) ? (stage.seconds ?? 0) : 0;
    // Reports are in whole seconds, so following each one would make the clock stutter.
    if (isRunning && this.#since && Math.abs(this.#left(performance.now()) - seconds) <= 1) return;
    this.#seconds = seconds;
    this.#since = isRunning ? performance.now() : undefined;
    this.#draw();
  }

  /** Infinite while the clock is stopped. */
  get secondsLeft() {
    return this.#since ? this.#left(performance.now()) : Infinity;
  }

  /** @param {number} now */
  #left(now) {
    const passed = this.#since ? Math.max(0, now - this.#since) / 1000 : 0;
    return Math.max(0, this.#seconds - passed);
  }

  #draw() {
    const left = Math.ceil(this.#left(liveTime()));
    setChildren(this.#element, clockText(left));
    this.#element.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
}
