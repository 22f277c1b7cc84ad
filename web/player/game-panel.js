/** Holds the game that is in front of the player, solo or in a round, and knows how it ended. */

import { review } from "../coach/review.js";
import { answerIn, findGame } from "../games/index.js";
import { isServerError } from "../net/errors.js";
import { Draft } from "../places/draft.js";
import { confirmed, takesKeys } from "../ui/dialog.js";
import { byId, focusIfLost, h } from "../ui/dom.js";
import { clearToast } from "../ui/notices.js";
import { endedText, MoveQueue, ROUND_ENDED, takeUnsent } from "./move-queue.js";
import { drawRules } from "./rules.js";
import { terminalOnlyView } from "./terminal-only-view.js";

/** @import { Game, GameView, MayReveal, MoveReply, Play } from "../games/interface.d.ts" */
/** @import { Dealt, Resumed } from "../net/messages.d.ts" */
/** @import { Tab } from "../places/tab.js" */

export class GamePanel {
  /** Undefined before a deal, and for a game that has no page. @type {Game | undefined} */
  game;
  /** @type {"playing" | "won" | "lost" | "stopped" | undefined} */
  outcome;
  /** Set once the server has revealed it. @type {string | undefined} */
  answer;
  /** @type {GameView | undefined} */
  #view;
  /** @type {MoveQueue | undefined} */
  #moves;
  /** Aborts when the game ends or is replaced, so that no question about it outlives it. */
  #playing = new AbortController();
  /** @type {Draft | undefined} */
  #draft;
  #tab;
  #afterMove;

  /**
   * @param {Tab} tab
   * @param {(reply: MoveReply) => unknown} afterMove
   */
  constructor(tab, afterMove) {
    this.#tab = tab;
    this.#afterMove = afterMove;
  }

  get hasUnsentMoves() {
    return this.outcome === "playing" && !this.#moves?.isEmpty;
  }

  /** How many moves the player has been shown that the server does not have. */
  get unsent() {
    return this.#moves?.unsent ?? 0;
  }

  /** Whether the game ended with moves that could not be made. */
  get hasLostMoves() {
    return this.#moves?.hasLostMoves ?? false;
  }

  /** For a question that means something only while the game is played. */
  get whilePlaying() {
    return this.outcome === "playing" ? this.#playing.signal : undefined;
  }

  get progressText() {
    return this.#view?.progressText?.();
  }

  /** Waits until every move is made, for as long as the server keeps answering. */
  async drain() {
    await this.#moves?.drain();
  }

  /** @param {Dealt} started */
  deal(started) {
    this.clear();
    this.game = findGame(started.game);
    this.#playing = new AbortController();
    const unsent = takeUnsent(this.#tab.place?.code, started);
    const moves = new MoveQueue(this.#tab, started, (reply) => {
      if (moves !== this.#moves) return;
      if (reply.word === "won" || reply.word === "lost") this.end(reply.word, reply);
      this.#afterMove(reply);
    });
    this.#moves = moves;
    const { outcome } = started;
    const isOver = outcome === "won" || outcome === "lost";
    if (isOver) moves.stop();
    this.#draft = new Draft(this.#tab.place?.code, started.round);
    let isBuilt = false;
    /** @type {Play} */
    const play = (move) => {
      // What the view asks for by itself is never refused, and must not hide the news of a lost move.
      if (!isBuilt) return moves.add(move);
      clearToast();
      moves.offer(move);
    };
    this.#view =
      this.game?.player.createView(started, play, this.#draft) ?? terminalOnlyView(started.game);
    for (const saved of unsent) this.#view.replay?.(saved);
    isBuilt = true;
    this.outcome = "playing";
    byId("game").replaceChildren(this.#view.element);
    drawRules(started.game, false);
    scrollTo(0, 0);
    if (isOver) this.end(outcome, started);
  }

  /**
   * Brings the game up to date. The view stays, and with it all that the player was in the middle of.
   * @param {Dealt & Resumed} resumed
   */
  resume(resumed) {
    if (!this.#view) return this.deal(resumed);
    this.#moves?.resume(resumed);
    this.#view.resume?.(resumed);
    if (resumed.outcome !== "playing") this.end(resumed.outcome, resumed);
  }

  /** Puts away a game that can be continued later. Its unsent moves stay in the browser. */
  suspend() {
    this.#moves?.suspend();
    this.clear();
  }

  clear() {
    this.#playing.abort();
    this.#moves?.stop(ROUND_ENDED, false);
    this.game = this.#view = this.#moves = this.#draft = this.outcome = this.answer = undefined;
    byId("game").replaceChildren();
    byId("review").replaceChildren();
  }

  /**
   * @param {"won" | "lost" | "stopped"} outcome A win or a loss is never replaced.
   * @param {MayReveal} [message]
   */
  end(outcome, message) {
    const answer = message && this.answerIn(message);
    // The result appears above the game.
    if (this.outcome === "playing") scrollTo(0, 0);
    if (this.outcome === "playing" || this.outcome === "stopped") this.outcome = outcome;
    this.answer ??= answer;
    this.#playing.abort();
    // Whatever follows a winning move was not needed.
    if (outcome === "won") this.#moves?.stop();
    else this.#moves?.stop(outcome === "stopped" ? ROUND_ENDED : endedText(message ?? {}));
    this.#draft?.discard();
    this.#view?.end(answer);
  }

  /** @param {KeyboardEvent} event From anywhere on the page. */
  onKeyDown(event) {
    if (this.outcome === "playing" && takesKeys(byId("game"))) this.#view?.onKeyDown?.(event);
  }

  /** @param {MayReveal} message */
  answerIn(message) {
    return answerIn(this.game, message);
  }

  /** Shows the game, unless it is paused, and keeps the focus on something that can be seen. */
  show({ isPaused = false, hasCoach = true } = {}) {
    const isPlaying = this.outcome === "playing" && !isPaused;
    if (isPlaying) this.#moves?.wake();
    byId("game").hidden = isPaused;
    byId("game").classList.toggle("has-hints", hasCoach);
    byId("give-up").hidden = !isPlaying || !this.game;
    byId("status").hidden = isPlaying;
    byId("review-button").hidden = !hasCoach || !this.game || this.outcome === "playing";
    this.#view?.hintButton?.toggleAttribute("hidden", !hasCoach);
    focusIfLost(isPlaying && this.#view ? this.#view : byId("headline"));
  }

  async review() {
    const view = this.#view;
    const panel = byId("review");
    panel.replaceChildren(h("p", { role: "status" }, "The coach is going over your moves…"));
    // The next round may start while the coach is thinking, and the server may then drop the review.
    const reply = await this.#tab.link
      .persist(async () => view === this.#view && this.#tab.link.send("REVIEW"))
      .catch((error) => {
        if (view === this.#view) panel.replaceChildren();
        if (view === this.#view || !isServerError(error, "not-allowed")) throw error;
      });
    if (!reply || view !== this.#view || !this.game) return;
    panel.replaceChildren(...review(this.game, reply));
    panel.focus({ preventScroll: true });
    panel.scrollIntoView();
  }

  async giveUp() {
    const consequence = "You cannot come back to this game.";
    if (await confirmed("Give up?", consequence, "Give up", this.#playing.signal)) {
      this.#moves?.offer({ awaited: "Give up", line: () => "GIVEUP" });
    }
  }
}
