/** A game played alone, which is kept on the server after every move so that it can be resumed. */

import { gameTitle } from "../games/describe.js";
import { byId, fillSlots, h, setChildren, showState } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { reportErrors } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";

/** @import { ResumeCodes } from "../net/resume-codes.js" */
/** @import { Message, SendCommand } from "../net/protocol.js" */

export class Solo {
  #send;
  #resumeCodes;
  #started;

  /**
   * @param {SendCommand} send
   * @param {ResumeCodes} resumeCodes
   * @param {Message} started The reply that started or resumed it.
   */
  constructor(send, resumeCodes, started) {
    this.#send = send;
    this.#resumeCodes = resumeCodes;
    this.#started = started;
    this.panel = new GamePanel(send, (reply) => this.#afterMove(reply));
    this.panel.deal(started);
    showState("solo");
    fillSlots({ title: gameTitle(started.game) });
    this.panel.show();
  }

  /** The command for another game like this one. */
  get playAgainCommand() {
    return this.panel.game?.player.playAgainCommand(this.#started);
  }

  /** A game that cannot be kept can still be played, so a failure is only reported. */
  keep() {
    return reportErrors(async () =>
      this.#resumeCodes.save({ code: (await this.#send("KEEP")).resume }),
    );
  }

  /** @param {Message} reply */
  async #afterMove(reply) {
    const { word, hints } = reply;
    if (this.panel.outcome === "playing") return this.keep();
    this.#resumeCodes.forget();
    showState("solo-over");
    setChildren(byId("headline"), word === "won" ? "You solved it!" : "Game over");
    setChildren(byId("detail"), ...(this.panel.game?.player.soloResult(reply) ?? []));
    if (hints)
      byId("detail").append(h("span", { class: "line" }, `You used ${plural(hints, "hint")}.`));
    this.panel.show();
  }
}
