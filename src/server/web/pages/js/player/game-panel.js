/** Holds the game that is in front of the player, solo or in a round, and knows how it ended. */

import { review } from "../coach/review.js";
import { BullsView } from "../games/bulls.js";
import { SudokuView } from "../games/sudoku.js";
import { confirmed } from "../ui/dialog.js";
import { byId, focusIfLost } from "../ui/dom.js";

/** @import { SendCommand, Message } from "../net/protocol.js" */

const VIEWS = { bulls: BullsView, sudoku: SudokuView };

export class GamePanel {
  /** @type {"playing" | "won" | "lost" | "stopped" | undefined} */
  outcome;
  /** The code of Bulls & Cows, once the server has told it. @type {string | undefined} */
  code;
  /** @type {BullsView | SudokuView | undefined} */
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

  /** @param {Message} game The message that started or resumed it. */
  deal(game) {
    const View = VIEWS[/** @type {keyof typeof VIEWS} */ (game.game)];
    this.clear();
    this.#view = new View(game, { move: (line) => this.#move(line), query: this.#send });
    this.outcome = "playing";
    byId("game").replaceChildren(this.#view.element);
    if (game.outcome && game.outcome !== "playing") this.end(game.outcome);
  }

  clear() {
    this.#view = this.outcome = this.code = undefined;
    byId("game").replaceChildren();
    byId("review").replaceChildren();
  }

  /**
   * @param {"won" | "lost" | "stopped"} outcome It does not replace one that the game already has.
   * @param {Record<string, any>} answer A message that may hold a `code` or a `solution`.
   */
  end(outcome, { code, solution } = {}) {
    if (this.outcome === "playing") this.outcome = outcome;
    this.code ??= code;
    this.#view?.end(solution);
  }

  /** Shows the game, unless it is paused, and keeps the focus on something that can be seen. */
  show({ isPaused = false, hasCoach = true } = {}) {
    const isPlaying = this.outcome === "playing" && !isPaused;
    byId("game").hidden = isPaused;
    byId("give-up").hidden = !isPlaying;
    byId("status").hidden = isPlaying;
    byId("review-button").hidden = !hasCoach || !this.outcome || this.outcome === "playing";
    this.#view?.hintPanel.button.toggleAttribute("hidden", !hasCoach);
    focusIfLost(isPlaying && this.#view ? this.#view : byId("headline"));
  }

  async review() {
    const view = this.#view;
    const reply = await this.#send("REVIEW");
    // The next round may have started while the coach was thinking.
    if (view !== this.#view) return;
    const panel = byId("review");
    panel.replaceChildren(...review(reply));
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
