/** A game played alone, which is kept on the server after every move so that it can be resumed. */

import { tiles } from "../games/tiles.js";
import { byId, fillSlots, h, setChildren, showState } from "../ui/dom.js";
import { GAME_NAMES, plural, triesText } from "../ui/format.js";
import { reportErrors } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";

/** @import { ResumeCodes } from "../net/resume-codes.js" */
/** @import { SendCommand, Message } from "../net/protocol.js" */

export class Solo {
  #send;
  #resumeCodes;
  #game;

  /**
   * @param {SendCommand} send
   * @param {ResumeCodes} resumeCodes
   * @param {Message} game The reply that started or resumed it.
   */
  constructor(send, resumeCodes, game) {
    this.#send = send;
    this.#resumeCodes = resumeCodes;
    this.#game = game;
    this.panel = new GamePanel(send, (reply) => this.#afterMove(reply));
    this.panel.deal(game);
    showState("solo");
    fillSlots({ title: GAME_NAMES[/** @type {keyof typeof GAME_NAMES} */ (game.game)] });
    this.panel.show();
  }

  /** The command for another game like this one. */
  get playAgainCommand() {
    const { game, digits, level } = this.#game;
    return `NEW ${game} ${digits ? `digits=${digits}` : `level=${level}`}`;
  }

  /** A game that cannot be kept can still be played, so a failure is only reported. */
  keep() {
    return reportErrors(async () =>
      this.#resumeCodes.save({ code: (await this.#send("KEEP")).resume }),
    );
  }

  /** @param {Message} reply */
  async #afterMove({ word, tries, score, code, hints }) {
    if (this.panel.outcome === "playing") return this.keep();
    this.#resumeCodes.forget();
    showState("solo-over");
    setChildren(byId("headline"), word === "won" ? "You solved it!" : "Game over");
    if (code) setChildren(byId("detail"), "The code was ", tiles(code));
    else if (word === "lost") setChildren(byId("detail"), "Here is the solution.");
    else
      setChildren(
        byId("detail"),
        score === undefined ? `In ${triesText(tries)}.` : `Score ${score}.`,
      );
    if (hints) byId("detail").append(h("span", {}, `You used ${plural(hints, "hint")}.`));
    this.panel.show();
  }
}
