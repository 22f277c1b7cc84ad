/** Holds the keys with which a player chooses another's code. */

import { findGame } from "../games/index.js";
import { Draft } from "../places/draft.js";
import { takesKeys } from "../ui/dialog.js";
import { byId, focusIfLost } from "../ui/dom.js";
import { clearToast, showFailure } from "../ui/notices.js";

/** @import { Chooser } from "../games/interface.d.ts" */
/** @import { EventOf } from "../net/messages.d.ts" */
/** @import { Tab } from "../places/tab.js" */
/** @import { Standings } from "../protocol.d.ts" */
/** @import { Clock } from "../ui/clock.js" */

/** With this many seconds left, a code that is typed is chosen. It must reach the server in time. */
const LAST_SECONDS = 3;
const TICK_MS = 250;

export class ChoicePanel {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #clock;
  /** @type {Chooser | undefined} */
  #view;
  /** @type {Draft | undefined} */
  #draft;
  #tab;
  #afterChoice;

  /**
   * @param {Tab} tab
   * @param {Clock} clock
   * @param {() => void} afterChoice
   */
  constructor(tab, clock, afterChoice) {
    this.#tab = tab;
    this.#clock = clock;
    this.#afterChoice = afterChoice;
  }

  /** @param {EventOf<"choose"> | Standings} asked If a keypad is open, it is left as it is. */
  open(asked) {
    if (this.#view) return;
    this.#draft = new Draft(this.#tab.place?.code, asked.round);
    const duel = findGame(asked.game)?.player.duel;
    this.#view = duel?.createChooser(asked, (answer) => this.#choose(answer), this.#draft);
    byId("choice").replaceChildren(this.#view?.element ?? "");
    byId("play").classList.add("is-choosing");
    scrollTo(0, 0);
    const confirmInTime = () => this.#clock.secondsLeft <= LAST_SECONDS && this.#view?.confirm();
    clearInterval(this.#timer);
    this.#timer = setInterval(confirmInTime, TICK_MS);
  }

  close() {
    this.#draft?.discard();
    this.#view = this.#draft = undefined;
    clearInterval(this.#timer);
    byId("choice").replaceChildren();
    byId("play").classList.remove("is-choosing");
  }

  /** @param {boolean} isPaused */
  show(isPaused) {
    byId("choice").hidden = isPaused;
    if (this.#view && !isPaused) focusIfLost(this.#view);
  }

  /** @param {KeyboardEvent} event From anywhere on the page. */
  onKeyDown(event) {
    if (takesKeys(byId("choice"))) this.#view?.onKeyDown(event);
  }

  /**
   * Sends the choice. Repeating it does no harm, so it is sent again after each drop.
   * @param {string} answer
   */
  async #choose(answer) {
    const { link } = this.#tab;
    const view = this.#view;
    clearToast();
    const reply = await link
      .persist(async () => view === this.#view && link.send(`SECRET ${answer}`))
      .catch(showFailure);
    if (!reply || view !== this.#view) return false;
    this.#afterChoice();
    return true;
  }
}
