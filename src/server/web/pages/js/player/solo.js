/** A game played alone. It is kept once, and from then on the server saves each move. */

import { gameTitle } from "../games/describe.js";
import { CommandError } from "../net/errors.js";
import { byId, fillSlots, h, setChildren, showState } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { reportErrors } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";
import { forgetUnfinished, rememberUnfinished } from "./unfinished-games.js";

/** @import { ResumeCodes } from "../net/resume-codes.js" */
/** @import { Message, SendCommand } from "../net/protocol.js" */

/** Holds the code of the game whose review this tab has open. */
const OPEN_REVIEW_KEY = "bullpen.review";

export class Solo {
  #send;
  #resumeCodes;
  #started;
  /** Undefined until the game is on the server's disk. @type {string | undefined} */
  #code;

  /**
   * @param {SendCommand} send
   * @param {ResumeCodes} resumeCodes
   * @param {Message} started The reply that started or resumed it.
   */
  constructor(send, resumeCodes, started) {
    this.#send = send;
    this.#resumeCodes = resumeCodes;
    this.#started = started;
    // The last game's code must not pass for this one's.
    if (started.word === "started") resumeCodes.forget();
    this.#code = resumeCodes.current?.code;
    this.panel = new GamePanel(send, (reply) => this.#afterMove(reply));
    this.panel.deal(started);
    fillSlots({ title: gameTitle(started.game), unsaved: "" });
    this.#updateUnfinished();
    this.#draw(started);
  }

  get isSaved() {
    return this.#code !== undefined;
  }

  /** The command for another game like this one. */
  get playAgainCommand() {
    return this.panel.game?.player.playAgainCommand(this.#started);
  }

  /** Keeps a new game, or brings back the review that a resumed one had open. */
  async open() {
    if (!this.#code) await this.#keep();
    else if (sessionStorage.getItem(OPEN_REVIEW_KEY) === this.#code) {
      // Not awaited, as the page is connected however long the coach takes.
      reportErrors(() => this.panel.review());
    }
  }

  async review() {
    await this.panel.review();
    if (this.#code) sessionStorage.setItem(OPEN_REVIEW_KEY, this.#code);
  }

  /** A game that cannot be kept can still be played, under a warning. */
  async #keep() {
    try {
      const { resume } = await this.#send("KEEP");
      this.#code = resume;
      this.#resumeCodes.save({ code: resume });
      this.#updateUnfinished();
      fillSlots({ unsaved: "" });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      fillSlots({ unsaved: `This game is not saved, so a reload would lose it. ${error.message}` });
    }
    byId("show-code").hidden = !this.isSaved;
  }

  /** @param {Message} reply */
  async #afterMove(reply) {
    this.#updateUnfinished();
    if (this.panel.outcome !== "playing") this.#draw(reply);
    else if (!this.isSaved) await this.#keep();
  }

  #updateUnfinished() {
    if (!this.#code) return;
    if (this.panel.outcome === "playing") rememberUnfinished(this.#code, this.#started.game);
    else forgetUnfinished(this.#code);
  }

  /** @param {Message} reply One that started, resumed or ended the game. */
  #draw(reply) {
    const { game, outcome } = this.panel;
    showState(outcome === "playing" ? "solo" : "solo-over");
    if (outcome === "won" || outcome === "lost") {
      const hints = reply.hints
        ? [h("span", { class: "line" }, `You used ${plural(reply.hints, "hint")}.`)]
        : [];
      setChildren(byId("headline"), outcome === "won" ? "You solved it!" : "Game over");
      setChildren(byId("detail"), ...(game?.player.soloResult(outcome, reply) ?? []), ...hints);
    }
    this.panel.show();
  }
}
