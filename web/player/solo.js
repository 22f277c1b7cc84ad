/** A game played alone. After one `KEEP`, the server saves each move. */

import { gameTitle } from "../games/describe.js";
import { ignoreFailure, ServerError } from "../net/errors.js";
import { tabStore } from "../places/storage.js";
import { confirmed } from "../ui/dialog.js";
import { byId, fillSlots, setChildren, showState } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { showFailure } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";
import { line } from "./status-lines.js";

/** @import { GameEnd, MoveReply } from "../games/interface.d.ts" */
/** @import { Dealt, Resumed } from "../net/messages.d.ts" */
/** @import { Tab } from "../places/tab.js" */

/** @typedef {`NEW ${string}`} NewCommand */

/** Holds the code of the game whose review this tab has open. */
const OPEN_REVIEW_KEY = "bullpen.open-review";

/**
 * Has this tab show a game's review whenever it opens that game.
 * @param {string | undefined} code
 */
export const openReviewOf = (code) => tabStore.set(OPEN_REVIEW_KEY, code ?? null);

/**
 * Starts a game and keeps it, in one round trip. The game is not shown until both commands are
 * answered, so after a drop it is safe to start another. If `KEEP` is refused, the refusal is
 * returned with the game.
 * @param {Tab} tab
 * @param {NewCommand} command
 */
export function newSoloGame(tab, command) {
  const { link } = tab;
  return link.persist(async () => {
    const [started, kept] = await Promise.all([
      link.send(command),
      link.send("KEEP").catch((error) => {
        if (error instanceof ServerError) return error;
        throw error;
      }),
    ]);
    if (kept instanceof ServerError) {
      tab.saved.inThisTab = undefined;
      return { started, failure: kept };
    }
    tab.hold({ code: kept.resume, game: started.game });
    return { started };
  });
}

export class Solo {
  #tab;
  #started;
  #isActive = true;

  /**
   * @param {Tab} tab
   * @param {Dealt} started
   * @param {ServerError} [failure] Why it could not be kept.
   */
  constructor(tab, started, failure) {
    this.#tab = tab;
    this.#started = started;
    this.panel = new GamePanel(tab, (reply) => this.#afterMove(reply));
    const unsaved =
      failure && `This game is not saved, so a reload would lose it. ${failure.message}`;
    fillSlots({ title: gameTitle(started.game), unsaved: unsaved ?? "" });
    byId("bot-offer").hidden = true;
    this.panel.deal(started);
    this.#draw(started);
    if (tab.place && tabStore.get(OPEN_REVIEW_KEY) === tab.place.code) {
      this.panel.review().catch(showFailure);
    }
  }

  /**
   * The command for another game like this one.
   * @returns {NewCommand | undefined}
   */
  get playAgainCommand() {
    const { game } = this.panel;
    return game && `NEW ${game.id} ${game.player.optionsLike(this.#started)}`;
  }

  /** @param {Dealt & Resumed} resumed */
  resume(resumed) {
    this.panel.resume(resumed);
    this.#draw(resumed);
  }

  async review() {
    await this.panel.review();
    openReviewOf(this.#tab.place?.code);
  }

  async leave() {
    if (this.panel.outcome !== "playing") return this.#tab.goHome();
    if (await confirmed("Leave?", this.#leavingText(), "Leave")) await this.#drainAndGo();
  }

  /** Goes to the home view, and asks first only if that would lose the game. */
  stepOut() {
    return this.#isSafe ? this.#drainAndGo() : this.leave();
  }

  dispose() {
    this.#isActive = false;
    this.panel.suspend();
  }

  get #isSafe() {
    return Boolean(this.#tab.place);
  }

  #leavingText() {
    if (!this.#isSafe) return "This game is not saved, and will be lost.";
    const text = "You can continue this game from the home page.";
    return this.panel.unsent
      ? `${text} This browser keeps any move that it cannot send now.`
      : text;
  }

  async #drainAndGo() {
    await this.panel.drain();
    if (this.#isActive) this.#tab.goHome();
  }

  /** Notes what the list on the home page says of this game. */
  #remember(code = this.#tab.place?.code) {
    const { game, outcome, progressText } = this.panel;
    if (!code || !this.#isActive) return;
    const setup = game?.settingsText(this.#started);
    this.#tab.hold({ code, game: this.#started.game, setup, progress: progressText, outcome });
  }

  /** @param {MoveReply} reply */
  async #afterMove(reply) {
    if (this.panel.outcome !== "playing") return this.#draw(reply);
    const code = this.#tab.place?.code ?? (await this.#keep());
    if (!code || this.panel.outcome !== "playing") return;
    this.#remember(code);
    fillSlots({ unsaved: "", code });
    byId("show-code").hidden = false;
  }

  async #keep() {
    return (await this.#tab.link.send("KEEP").catch(ignoreFailure))?.resume;
  }

  /** @param {Dealt | MoveReply} reply One that started, resumed or ended the game. */
  #draw(reply) {
    const { game, outcome } = this.panel;
    const { place } = this.#tab;
    this.#remember();
    showState(outcome === "playing" ? "solo" : "solo-over");
    if (!place) byId("show-code").hidden = true;
    const isEnding = reply.word === "won" || reply.word === "lost" || reply.word === "resumed";
    if (isEnding && (outcome === "won" || outcome === "lost")) {
      /** @type {GameEnd} */
      const end = reply;
      const hints = end.hints ? [line(`You used ${plural(end.hints, "hint")}.`)] : [];
      setChildren(byId("headline"), outcome === "won" ? "You solved it!" : "Game over");
      setChildren(byId("detail"), ...(game?.player.soloResult(outcome, end) ?? []), ...hints);
    }
    this.panel.show();
  }
}
