/** A player's unsent input in one game, such as half a guess, kept through a reload. */

import { bareCode } from "../net/codes.js";
import { tabStore } from "./storage.js";

/** The storage key holds this much of the resume code, which is too little to resume with. */
const CODE_LETTERS = 5;

export class Draft {
  /** @type {string | undefined} */
  #key;

  /**
   * @param {string | undefined} code The resume code. A game without one does not survive a reload.
   * @param {number} [round]
   */
  constructor(code, round = 0) {
    const ending = code && bareCode(code).slice(-CODE_LETTERS);
    this.#key = ending && `bullpen.draft.${ending}.${round}`;
  }

  /** @returns {Record<string, any>} */
  read() {
    return (this.#key && tabStore.get(this.#key)) || {};
  }

  /** @param {Record<string, unknown>} fields They are added to those already saved. */
  save(fields) {
    if (this.#key) tabStore.set(this.#key, { ...this.read(), ...fields });
  }

  /** For a game that is over. Nothing more is saved. */
  discard() {
    if (this.#key) tabStore.remove(this.#key);
    this.#key = undefined;
  }
}
