/** Helps a page that has reconnected to tell whether its place is still its own. */

/** How long a line from an abandoned connection may still be on its way to the server. */
const STRAY_LINE_MS = 2 * 60_000;
/** After this long away, the player may well have gone on somewhere else. */
const LONG_ABSENCE_MS = 5 * 60_000;

export class Drops {
  /** Each `ONCE` or `RESUME` whose reply never came. @type {{line: string, lostAt: number}[]} */
  #strays = [];
  /** @type {number | undefined} */
  #awaySince;
  #mayBeTaken = false;
  /**
   * The server's number for the connection that last held the place.
   * @type {number | null | undefined}
   */
  holder;

  /**
   * @param {string[]} unanswered
   * @param {number} [heardAt]
   */
  add(unanswered, heardAt) {
    const line = unanswered.find((line) => /^(ONCE|RESUME) /.test(line));
    if (line) {
      this.#strays.push({ line, lostAt: Date.now() });
      this.holder = undefined;
    }
    this.#awaySince ??= heardAt;
  }

  /** @param {boolean} hasStrayArrived Whether the reply shows that a lost line did reach the server. */
  onEntered(hasStrayArrived) {
    if (hasStrayArrived) this.#strays.pop();
    this.#awaySince = undefined;
    this.#mayBeTaken = false;
    this.holder = undefined;
  }

  /** Whether this page lost its place to one of its own earlier lines, which arrived late. */
  explainReplacement() {
    const stray = this.#strays.pop();
    if (!stray || Date.now() - stray.lostAt > STRAY_LINE_MS) return false;
    // Nobody else has the key of a ONCE, but another device may have the code of a RESUME.
    this.#mayBeTaken = stray.line.startsWith("RESUME");
    this.holder = undefined;
    return true;
  }

  /** Whether a connection in the place is likely to be somebody else's, if `holder` is unknown. */
  get mayBeTaken() {
    return this.#mayBeTaken || Date.now() - (this.#awaySince ?? Infinity) > LONG_ABSENCE_MS;
  }
}
