/** A game played alone, which is kept on the server after every move so that it can be resumed. */

import { tiles } from "../games/tiles.js";
import { byId, fill, fillSlots, h, showState } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { count, GAME_NAMES, triesText } from "../ui/words.js";
import { Table } from "./table.js";

/** @import { Passes } from "../net/passes.js" */
/** @import { Ask, Message } from "../net/wire.js" */

export class Solo {
  #ask;
  #passes;
  #game;

  /**
   * @param {Ask} ask
   * @param {Passes} passes
   * @param {Message} game The reply that started or resumed it.
   */
  constructor(ask, passes, game) {
    this.#ask = ask;
    this.#passes = passes;
    this.#game = game;
    this.table = new Table(ask, (reply) => this.#moved(reply));
    this.table.deal(game);
    showState("solo");
    fillSlots({ title: GAME_NAMES[/** @type {keyof typeof GAME_NAMES} */ (game.game)] });
    this.table.present();
  }

  /** The command for another game like this one. */
  get again() {
    const { game, digits, level } = this.#game;
    return `NEW ${game} ${digits ? `digits=${digits}` : `level=${level}`}`;
  }

  /** A game that cannot be kept can still be played, so a failure is only reported. */
  keep() {
    return attempt(async () => this.#passes.save({ code: (await this.#ask("KEEP")).resume }));
  }

  /** @param {Message} reply */
  async #moved({ word, tries, score, code, hints }) {
    if (this.table.outcome === "playing") return this.keep();
    this.#passes.forget();
    showState("solo-over");
    fill(byId("headline"), word === "won" ? "You solved it!" : "Game over");
    if (code) fill(byId("detail"), "The code was ", tiles(code));
    else if (word === "lost") fill(byId("detail"), "Here is the solution.");
    else fill(byId("detail"), score === undefined ? `In ${triesText(tries)}.` : `Score ${score}.`);
    if (hints) byId("detail").append(h("span", {}, `You used ${count(hints, "hint")}.`));
    this.table.present();
  }
}
