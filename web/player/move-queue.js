/**
 * Makes each move of one game exactly once, in order. One is sent at a time, so that after a drop
 * the server's count of moves says for certain whether it was made.
 */

import { CommandError, ignoreFailure, isServerError } from "../net/errors.js";
import { clearToast, showFailure } from "../ui/notices.js";

/** @import { Move, MoveReply } from "../games/interface.d.ts" */
/** @import { Dealt, Resumed } from "../net/messages.d.ts" */
/** @import { Link } from "../net/reconnect.js" */
/** @import { Reply } from "../protocol.d.ts" */

const REPEAT_HINT = "HINT again";
const MOVED_ON = "This game went on elsewhere, so your last move here was not made.";

export class MoveQueue {
  #link;
  #onReply;
  /** In a room, names the round, so that a move that is slow to arrive lands in no other. */
  #prefix;
  /** The first is being made. @type {Move[]} */
  #moves = [];
  /** The moves that were chosen on a board that has since changed. @type {Set<Move>} */
  #outdated = new Set();
  /** How many moves the server has counted. */
  #count;
  /** @type {string | undefined} */
  #unanswered;
  /** The resumed game, if it shows that the unanswered line counted. @type {Resumed | undefined} */
  #recovered;
  #isStopped = false;
  #wake = () => {};

  /**
   * @param {Link} link
   * @param {Dealt} started
   * @param {(reply: MoveReply) => void} onReply
   */
  constructor(link, started, onReply) {
    this.#link = link;
    this.#prefix = started.round ? `IN ${started.round} ` : "";
    this.#count = started.moves ?? 0;
    this.#onReply = onReply;
  }

  get isEmpty() {
    return this.#moves.length === 0;
  }

  /** @param {Move} move */
  add(move) {
    clearToast();
    if (this.#moves.push(move) === 1) this.#makeAll();
  }

  /** @param {Resumed} resumed The same game, after a drop. */
  resume(resumed) {
    const line = this.#unanswered;
    const didCount = line && resumed.moves === this.#count + 1 && isMove(line, resumed.last_move);
    if (didCount) this.#recovered = resumed;
    else if (resumed.moves !== this.#count) this.#outdated = new Set(this.#moves);
    this.#unanswered = undefined;
    this.#count = resumed.moves;
  }

  /** Tries again a move that met a pause. */
  wake() {
    this.#wake();
  }

  /** Drops the moves that have not been sent, so that none lands in a later game. */
  stop() {
    this.#isStopped = true;
    this.wake();
  }

  async #makeAll() {
    while (this.#moves.length) {
      const [move] = this.#moves;
      const { reply, shown } = await this.#make(move).catch((error) => {
        if (!this.#isStopped) showFailure(error);
        return /** @type {Answer} */ ({});
      });
      move.onDone?.(reply, shown);
      if (reply) this.#onReply(reply);
      this.#moves.shift();
    }
  }

  /**
   * @typedef {{reply?: MoveReply, shown?: Reply}} Answer
   * @param {Move} move
   * @returns {Promise<Answer>}
   */
  async #make(move) {
    /** @type {string | undefined} */
    let line;
    const attempt = async () => {
      const recovered = this.#recovered;
      this.#recovered = undefined;
      if (recovered && line !== "HINT") return { reply: recovered };
      if (recovered) line = REPEAT_HINT;
      if (this.#isStopped) return {};
      if (this.#outdated.has(move)) throw new CommandError(MOVED_ON);
      line ??= move.line();
      return line ? this.#send(line, move.query) : {};
    };
    for (;;) {
      try {
        return await this.#link.persist(attempt);
      } catch (error) {
        this.#unanswered = undefined;
        if (!isServerError(error, "paused")) throw error;
      }
      // The move was made in time, so it waits for the round to go on.
      if (!this.#isStopped) {
        await new Promise((resolve) => {
          this.#wake = () => resolve(0);
        });
      }
    }
  }

  /**
   * @param {string} line
   * @param {string} [query] Sent along with it, to share its round trip.
   */
  async #send(line, query) {
    const counts = line !== REPEAT_HINT;
    if (counts) this.#unanswered = line;
    const replied = this.#link.send(this.#prefix + line);
    const shown = query ? this.#link.send(query).catch(ignoreFailure) : undefined;
    const reply = /** @type {MoveReply} */ (await replied);
    this.#unanswered = undefined;
    if (counts) this.#count++;
    return { reply, shown: await shown };
  }
}

/**
 * Whether the server's record of a move matches this line. Only the first two words are compared,
 * because the server may write the rest differently.
 * @param {string} line
 * @param {string | null} recorded
 */
function isMove(line, recorded) {
  const words = line.toLowerCase().replace("guess ", "").split(" ").slice(0, 2);
  return recorded?.startsWith(words.join(" ")) ?? false;
}
