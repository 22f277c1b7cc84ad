/**
 * Makes each move of one game exactly once, in order. One is sent at a time, so that after a drop
 * the server's count of moves says for certain whether it was made. Until then the moves are also
 * in the browser's storage, from which a later page can make them.
 */

import { ignoreFailure, isServerError } from "../net/errors.js";
import { isLive } from "../net/liveness.js";
import { lostText, readUnsent, saveUnsent } from "../places/unsent.js";
import { briefToast, showFailure, showUnsent, toast } from "../ui/notices.js";

/** @import { Move, MoveReply, SavedMove } from "../games/interface.d.ts" */
/** @import { Dealt, Resumed } from "../net/messages.d.ts" */
/** @import { Tab } from "../places/tab.js" */
/** @import { Reply } from "../protocol.d.ts" */

export const ROUND_ENDED = "The round ended";
const GAME_ENDED = "Your game ended";
const MOVED_ON = "This game went on elsewhere";
const REPEAT_HINT = "HINT again";
/** Somebody who is leaving waits no longer than this for each move. */
const PATIENCE_MS = 3000;
/** Presses this close together are meant as a run. A later one may be a retry of the first. */
const RUN_OF_PRESSES_MS = 300;

export class MoveQueue {
  /** Whether the player has been told that a move could not be made. */
  hasLostMoves = false;
  #tab;
  #onReply;
  /** It is 0 in a solo game. */
  #round;
  /** The first is being made. @type {Move[]} */
  #moves = [];
  /** The moves that the server has counted, or that will never be sent. @type {WeakSet<Move>} */
  #settled = new WeakSet();
  /** @type {WeakMap<Move, number>} */
  #addedAt = new WeakMap();
  /** How many moves the server has counted. */
  #count;
  /** @type {string | undefined} */
  #unanswered;
  /** The resumed game, if it shows that the unanswered line counted. @type {Resumed | undefined} */
  #recovered;
  /** @type {"playing" | "stopped" | "suspended"} */
  #state = "playing";
  /** @type {string | undefined} */
  #code;
  #wake = () => {};
  #onProgress = () => {};

  /**
   * @param {Tab} tab
   * @param {Dealt} started
   * @param {(reply: MoveReply) => void} onReply
   */
  constructor(tab, started, onReply) {
    this.#tab = tab;
    this.#code = tab.place?.code;
    this.#round = started.round ?? 0;
    this.#count = started.moves ?? 0;
    this.#onReply = onReply;
  }

  get isEmpty() {
    return this.#moves.length === 0;
  }

  /** How many moves the player has been shown that the server does not have. */
  get unsent() {
    return this.#pending.filter((move) => move.saved).length;
  }

  get #pending() {
    return this.#moves.filter((move) => !this.#settled.has(move));
  }

  /**
   * Adds a move that the player has just asked for, or tells them why it is not made.
   * @param {Move} move
   */
  offer(move) {
    const { awaited } = move;
    const earlier = this.#pending.find((it) => it.awaited);
    const waited = earlier ? performance.now() - (this.#addedAt.get(earlier) ?? 0) : 0;
    if (!awaited || (isLive() && waited < RUN_OF_PRESSES_MS)) return this.add(move);
    move.onDone?.();
    if (isLive()) briefToast(`That press did nothing, as ${earlier?.awaited} is still on its way.`);
    else toast(`${awaited} needs the connection, so nothing was done. Try again once it is back.`);
  }

  /** @param {Move} move */
  add(move) {
    this.#addedAt.set(move, performance.now());
    if (this.#moves.push(move) === 1) this.#makeAll();
    this.#save();
  }

  /** @param {Resumed} resumed The same game, after a drop. */
  resume(resumed) {
    if (hasCounted(resumed, this.#count, this.#unanswered)) {
      this.#recovered = resumed;
      this.#settled.add(this.#moves[0]);
    } else if (resumed.moves !== this.#count) {
      // These moves were chosen on a board that has since changed.
      this.#drop(resumed.outcome === "playing" ? MOVED_ON : endedText(resumed));
    }
    this.#unanswered = undefined;
    this.#count = resumed.moves;
    this.#save();
  }

  /** Tries again a move that met a pause. */
  wake() {
    this.#wake();
  }

  /** Waits until every move is made, for as long as the server keeps answering. */
  async drain() {
    while (this.unsent && isLive()) {
      const hasProgressed = await new Promise((resolve) => {
        this.#onProgress = () => resolve(true);
        setTimeout(resolve, PATIENCE_MS, false);
      });
      if (!hasProgressed) return;
    }
  }

  /**
   * Drops the moves that have not been made, so that none lands in a later game.
   * @param {string} [cause] What to tell the player, if there are any.
   * @param {boolean} [hasHeardAll] Whether any move that counted has had its reply by now.
   */
  stop(cause, hasHeardAll = true) {
    if (this.#state !== "playing") return;
    this.#drop(cause, hasHeardAll || !this.#unanswered);
    this.#save();
    this.#state = "stopped";
    this.wake();
  }

  /** Sends nothing more, and leaves the unsent moves in storage for when the game is opened again. */
  suspend() {
    this.#state = "suspended";
    showUnsent(0);
    this.wake();
  }

  /**
   * @param {string | undefined} cause
   * @param {boolean} [isCertain]
   */
  #drop(cause, isCertain) {
    if (cause && this.unsent) {
      this.hasLostMoves = true;
      toast(lostText(cause, this.unsent, isCertain));
    }
    for (const move of this.#moves) this.#settled.add(move);
  }

  #save() {
    if (this.#state !== "playing") return;
    // A game that could not be kept at first gets its code later.
    this.#code ??= this.#tab.place?.code;
    saveUnsent(this.#code, {
      round: this.#round,
      count: this.#count,
      unanswered: this.#unanswered,
      moves: this.#pending.map((move) => move.saved ?? null),
    });
    showUnsent(
      this.unsent,
      this.#pending.flatMap((move) => move.awaited ?? []),
    );
  }

  async #makeAll() {
    while (this.#moves.length) {
      const [move] = this.#moves;
      const { reply, shown } = await this.#make(move).catch((error) => {
        if (this.#state === "playing") showFailure(error);
        return /** @type {Answer} */ ({});
      });
      if (this.#state === "suspended") return;
      move.onDone?.(reply, shown);
      if (reply) this.#onReply(reply);
      this.#moves.shift();
      this.#save();
      this.#onProgress();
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
      if (this.#state !== "playing" || (this.#settled.has(move) && line !== REPEAT_HINT)) return {};
      line ??= move.line();
      return line ? this.#send(move, line) : {};
    };
    for (;;) {
      try {
        return await this.#tab.link.persist(attempt);
      } catch (error) {
        this.#unanswered = undefined;
        if (!isServerError(error, "paused")) throw error;
      }
      // The move was made in time, so it waits for the round to go on.
      if (this.#state === "playing") {
        await new Promise((resolve) => {
          this.#wake = () => resolve(0);
        });
      }
    }
  }

  /**
   * @param {Move} move Its query is sent along with it, to share its round trip.
   * @param {string} line
   */
  async #send(move, line) {
    const { link } = this.#tab;
    const counts = line !== REPEAT_HINT;
    if (counts) this.#unanswered = line;
    this.#save();
    // The round is named, so that a move that is slow to arrive lands in no other.
    const replied = link.send(this.#round ? `IN ${this.#round} ${line}` : line);
    const shown = move.query ? link.send(move.query).catch(ignoreFailure) : undefined;
    const reply = /** @type {MoveReply} */ (await replied);
    this.#unanswered = undefined;
    if (counts) this.#count++;
    this.#settled.add(move);
    this.#save();
    return { reply, shown: await shown };
  }
}

/**
 * Takes the moves that an earlier page left unsent out of storage. The player is told if they can
 * no longer be made.
 * @param {string | undefined} code
 * @param {Dealt} [game] As the server has it now. A seat may have none in this round.
 * @returns {SavedMove[]} The moves to make.
 */
export function takeUnsent(code, game) {
  const unsent = readUnsent(code);
  if (!unsent) return [];
  saveUnsent(code);
  const { round, count, unanswered } = unsent;
  const isSameGame = game?.word === "resumed" && (game.round ?? 0) === round;
  const made = Number(isSameGame && hasCounted(game, count, unanswered));
  const moves = unsent.moves.slice(made).filter((move) => move !== null);
  const isPlaying = isSameGame && game.outcome === "playing";
  if (isPlaying && game.moves === count + made) return moves;
  const cause = isPlaying ? MOVED_ON : isSameGame ? endedText(game) : ROUND_ENDED;
  if (moves.length) toast(lostText(cause, moves.length, isSameGame || !unanswered));
  return [];
}

/** @param {{word?: string, state?: string}} message The reply that ended a game, or that resumed it. */
export const endedText = ({ state }) =>
  state === "between" || state === "over" ? ROUND_ENDED : GAME_ENDED;

/**
 * Whether a resumed game shows that an unanswered line counted. Only the line's first two words are
 * compared with the server's record, because the server may write the rest differently.
 * @param {Resumed} resumed
 * @param {number} count How many moves came before the line.
 * @param {string | undefined} line
 */
function hasCounted({ moves, last_move }, count, line) {
  if (!line || moves !== count + 1) return false;
  const words = line.toLowerCase().replace("guess ", "").split(" ").slice(0, 2);
  return last_move?.startsWith(words.join(" ")) ?? false;
}
