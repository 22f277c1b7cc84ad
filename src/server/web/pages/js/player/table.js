/** Holds the game that is in front of the player, solo or in a round, and knows how it ended. */

import { review } from "../coach/review.js";
import { BullsView } from "../games/bulls.js";
import { SudokuView } from "../games/sudoku.js";
import { confirmed } from "../ui/dialog.js";
import { byId, rescueFocus } from "../ui/dom.js";

/** @import { Ask, Message } from "../net/wire.js" */

const VIEWS = { bulls: BullsView, sudoku: SudokuView };

export class Table {
  /** @type {"playing" | "won" | "lost" | "stopped" | undefined} */
  outcome;
  /** The code of Bulls & Cows, once the server has told it. @type {string | undefined} */
  code;
  /** @type {BullsView | SudokuView | undefined} */
  #view;
  #ask;
  #moved;

  /**
   * @param {Ask} ask
   * @param {(reply: Message) => Promise<void>} moved Runs after a move, before the view shows it.
   */
  constructor(ask, moved) {
    this.#ask = ask;
    this.#moved = moved;
    this.clear();
  }

  /** @param {Message} game The message that started or resumed it. */
  deal(game) {
    const View = VIEWS[/** @type {keyof typeof VIEWS} */ (game.game)];
    this.clear();
    this.#view = new View(game, { move: (line) => this.#move(line), look: this.#ask });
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

  /** Shows the game, unless it is covered, and keeps the focus on something that can be seen. */
  present({ isCovered = false, hasCoach = true } = {}) {
    const isPlaying = this.outcome === "playing" && !isCovered;
    byId("game").hidden = isCovered;
    byId("give-up").hidden = !isPlaying;
    byId("news").hidden = isPlaying;
    byId("ask-review").hidden = !hasCoach || !this.outcome || this.outcome === "playing";
    this.#view?.advice.key.toggleAttribute("hidden", !hasCoach);
    rescueFocus(isPlaying && this.#view ? this.#view : byId("headline"));
  }

  async review() {
    const view = this.#view;
    const reply = await this.#ask("REVIEW");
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
    const reply = await this.#ask(line);
    if (reply.word === "won" || reply.word === "lost") this.end(reply.word, reply);
    await this.#moved(reply);
    return reply;
  }
}
