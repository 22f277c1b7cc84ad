/** Holds the game that is in front of the player, solo or in a round, and knows how it ended. */

import { review } from "../coach/review.js";
import { findGame } from "../games/index.js";
import { isServerError } from "../net/errors.js";
import { confirmed } from "../ui/dialog.js";
import { byId, focusIfLost } from "../ui/dom.js";
import { terminalOnlyView } from "./terminal-only-view.js";

/** @import { Commands, Game, GameView } from "../games/interface.js" */
/** @import { Message, SendCommand } from "../net/protocol.js" */

export class GamePanel {
  /** Undefined before a deal, and for a game that has no page. @type {Game | undefined} */
  game;
  /** @type {"playing" | "won" | "lost" | "stopped" | undefined} */
  outcome;
  /** Set once the server has revealed it. @type {string | undefined} */
  answer;
  /** @type {GameView | undefined} */
  #view;
  #send;
  #afterMove;

  /**
   * @param {SendCommand} send
   * @param {(reply: Message) => Promise<void>} afterMove Runs after a move, before the view shows it.
   */
  constructor(send, afterMove) {
    this.#send = send;
    this.#afterMove = afterMove;
    this.clear();
  }

  /** @param {Message} started The message that started or resumed it. */
  deal(started) {
    this.clear();
    this.game = findGame(started.game);
    /** @type {Commands} */
    const commands = { move: (line) => this.#move(line), query: this.#send };
    this.#view = this.game?.player.createView(started, commands) ?? terminalOnlyView(started.game);
    this.outcome = "playing";
    byId("game").replaceChildren(this.#view.element);
    if (started.outcome && started.outcome !== "playing") this.end(started.outcome, started);
  }

  clear() {
    this.game = this.#view = this.outcome = this.answer = undefined;
    byId("game").replaceChildren();
    byId("review").replaceChildren();
  }

  /**
   * @param {"won" | "lost" | "stopped"} outcome It does not replace one that the game already has.
   * @param {Message} [message] One that may reveal the answer.
   */
  end(outcome, message) {
    const answer = message && this.answerIn(message);
    if (this.outcome === "playing") this.outcome = outcome;
    this.answer ??= answer;
    this.#view?.end(answer);
  }

  /**
   * @param {Message} message
   * @returns {string | undefined}
   */
  answerIn(message) {
    return this.game && message[this.game.answerField];
  }

  /** Shows the game, unless it is paused, and keeps the focus on something that can be seen. */
  show({ isPaused = false, hasCoach = true } = {}) {
    const isPlaying = this.outcome === "playing" && !isPaused;
    byId("game").hidden = isPaused;
    byId("give-up").hidden = !isPlaying || !this.game;
    byId("status").hidden = isPlaying;
    byId("review-button").hidden = !hasCoach || !this.game || this.outcome === "playing";
    this.#view?.hintButton?.toggleAttribute("hidden", !hasCoach);
    focusIfLost(isPlaying && this.#view ? this.#view : byId("headline"));
  }

  async review() {
    const view = this.#view;
    // The next round may start while the coach is thinking, and the server may then drop the review.
    const reply = await this.#send("REVIEW").catch((error) => {
      if (view === this.#view || !isServerError(error, "not-allowed")) throw error;
    });
    if (!reply || view !== this.#view || !this.game) return;
    const panel = byId("review");
    panel.replaceChildren(...review(this.game, reply));
    panel.focus({ preventScroll: true });
    panel.scrollIntoView();
  }

  async giveUp() {
    if (await confirmed("Give up?", "You cannot come back to this game.", "Give up")) {
      await this.#move("GIVEUP");
    }
  }

  /** @param {string} line */
  async #move(line) {
    const reply = await this.#send(line);
    if (reply.word === "won" || reply.word === "lost") this.end(reply.word, reply);
    await this.#afterMove(reply);
    return reply;
  }
}
