/** Holds the keys with which a player chooses another's code. */

import { findGame } from "../games/index.js";
import { Draft } from "../places/draft.js";
import { takesKeys } from "../ui/dialog.js";
import { byId, focusIfLost, setChildren } from "../ui/dom.js";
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
  /** The choice that the server has yet to answer. @type {string | undefined} */
  #sending;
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

  get isOpen() {
    return Boolean(this.#view);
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
    for (const type of ["input", "click"])
      this.#view?.element.addEventListener(type, () => this.#drawTyped());
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      if (this.#clock.secondsLeft <= LAST_SECONDS) this.#view?.confirm();
      this.#drawTyped();
    }, TICK_MS);
  }

  close() {
    this.#draft?.discard();
    this.#view = this.#draft = this.#sending = undefined;
    this.#drawTyped();
    clearInterval(this.#timer);
    byId("choice").replaceChildren();
    byId("play").classList.remove("is-choosing");
  }

  /** @param {boolean} isPaused */
  show(isPaused) {
    byId("choice").hidden = isPaused;
    this.#drawTyped();
    if (this.#view && !isPaused) focusIfLost(this.#view);
  }

  /** @param {KeyboardEvent} event From anywhere on the page. */
  onKeyDown(event) {
    if (takesKeys(byId("choice"))) this.#view?.onKeyDown(event);
  }

  /** Stands in for the server's sentence, since the server does not know what has been typed. */
  #drawTyped() {
    const typed = this.#view?.unconfirmed();
    const sending = this.#sending ? `Sending ${this.#sending}…` : "";
    const text = typed ? `If time runs out, ${typed} is used if it is valid.` : sending;
    setChildren(byId("typed-choice"), byId("choice").hidden ? "" : text);
  }

  /**
   * Sends the choice. Repeating it does no harm, so it is sent again after each drop.
   * @param {string} answer
   */
  async #choose(answer) {
    const { link } = this.#tab;
    const view = this.#view;
    clearToast();
    this.#sending = answer;
    const reply = await link
      .persist(async () => view === this.#view && link.send(`SECRET ${answer}`))
      .catch(showFailure);
    if (this.#sending === answer) this.#sending = undefined;
    if (!reply || view !== this.#view) return false;
    this.#afterChoice();
    return true;
  }
}
