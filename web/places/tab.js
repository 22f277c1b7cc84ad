/** The place that this tab is in: takes it, returns to it after a drop or a reload, and lets it go. */

import {
  ConnectionError,
  ignoreFailure,
  isDamagedRecord,
  isServerError,
  ServerError,
} from "../net/errors.js";
import { Link } from "../net/reconnect.js";
import { closeDialogs, confirmed } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { enterOnce, toast } from "../ui/notices.js";
import {
  elsewhereText,
  FORGOTTEN_CARD_TEXT,
  goneText,
  placeTitle,
  REISSUED_TEXT,
} from "./describe.js";
import { Drops } from "./drops.js";
import { hasExpired, hasLessonEnded, roundOfLesson } from "./lesson.js";
import { dropOnceKey, onceKey, randomKey } from "./once-keys.js";
import { SavedPlaces } from "./saved-places.js";
import { browserStore, tabStore } from "./storage.js";
import { countUnsent, lostText } from "./unsent.js";

/** @import { Entered, SendCommand } from "../net/messages.d.ts" */
/** @import { Event } from "../protocol.d.ts" */
/** @import { Place, Role } from "./saved-places.js" */

/**
 * @typedef {object} Page
 * @property {() => Promise<unknown>} prepare Runs first on each connection.
 * @property {(reply: Entered) => void | Promise<void>} enter Shows a place. It is called again with
 *   the reply to `RESUME` after each drop.
 * @property {() => void} showHome
 * @property {(event: Event) => void} onEvent
 */

const PAGE_ID = randomKey();
const [NAVIGATION] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/** @param {unknown} error */
const isClosedRoom = (error) => error instanceof ServerError && error.reason === "closed";

/** @param {unknown} error */
const isLostPlace = (error) => isDamagedRecord(error) || isServerError(error, "bad-resume");

export class Tab {
  #page;
  /** Whether this page has held the tab's place. A duplicated tab has the place but never held it. */
  #isHeld = NAVIGATION?.type === "reload";
  #isLeaving = false;
  #drops = new Drops();
  /** The code of the place that this page held last. */
  #lastCode = "";

  /**
   * @param {Role} role
   * @param {Page} page
   */
  constructor(role, page) {
    this.role = role;
    this.#page = page;
    this.saved = new SavedPlaces(role);
    this.link = new Link({
      onConnect: () => this.#onConnect(),
      onEvent: (event) => this.#onEvent(event),
      onDrop: (unanswered, heardAt) => this.#drops.add(unanswered, heardAt),
    });
  }

  get place() {
    return this.saved.inThisTab;
  }

  /** Goes on with what the tab was doing before this page loaded, or shows the home view. */
  start() {
    const line = tabStore.get(openingKey(this.role));
    if (line || !this.place) this.goHome();
    if (line) enterOnce(() => this.open(line));
  }

  /**
   * Takes a place exactly once, whatever becomes of the connection or the page meanwhile.
   * @param {string} line `JOIN`, `RACE`, `HOST` or `RESUME`.
   * @param {Place["keptFor"]} keptFor It applies if the line has a class card that is new to this browser.
   */
  async open(line, keptFor = "lesson") {
    const [command, code] = line.split(" ");
    const isResume = command === "RESUME";
    tabStore.set(openingKey(this.role), line);
    const reply = await this.link
      .request(isResume ? `RESUME ${code}` : `ONCE ${onceKey(line)} ${line}`)
      .finally(() => {
        tabStore.remove(openingKey(this.role));
        dropOnceKey(line);
      });
    const isQuickRace = command === "RACE" || undefined;
    const isNewCard = isResume && reply.class && this.role === "player" && !this.saved.find(code);
    const place = { code: reply.resume ?? code, isQuickRace, ...(isNewCard && { keptFor }) };
    try {
      await this.#enter(place, reply);
    } catch (error) {
      // The place is held by now, so reconnecting enters it.
      if (!(error instanceof ConnectionError)) throw error;
    }
  }

  /**
   * Returns to a saved place, but asks first if somebody is in it.
   * @param {Place} place
   * @param {boolean} [isConfirmed] Whether the person already knows that somebody is in it.
   */
  async continueIn(place, isConfirmed) {
    try {
      if (await this.link.persist(() => this.#turnAwayOldCard(place))) return;
      const { connected } = await this.link.request(`PEEK ${place.code}`);
      const question = `Continue ${placeTitle(place)} here?`;
      const consequence = `${elsewhereText(place, this.role)} It will stop there.`;
      const mustAsk = connected && !isConfirmed;
      if (mustAsk && !(await confirmed(question, consequence, "Continue here"))) return;
      await this.open(`RESUME ${place.code}`);
    } catch (error) {
      if (!isServerError(error, "bad-resume")) throw error;
      if (isClosedRoom(error) && (await this.enterClosed(place, this.link.request))) return;
      this.#reportGone(place, error);
    }
  }

  /**
   * Asks the server about a saved place, without entering it.
   * @param {Place} place
   * @returns Nothing if the place cannot be opened.
   */
  async peek(place) {
    try {
      const now = await this.link.request(`PEEK ${place.code}`);
      if (!(await hasLessonEnded(place, now))) return now;
      this.saved.forget(place.code);
    } catch (error) {
      if (!isLostPlace(error)) throw error;
    }
    return undefined;
  }

  /** Sends the tab home if its card has expired, which happens when the server stays out of reach. */
  leaveIfExpired() {
    if (this.place && hasExpired(this.#latest(this.place))) this.#forgetCard(this.place);
  }

  /** Returns to the place that this page held last, unless it has been forgotten. */
  async goForward() {
    const place = this.saved.find(this.#lastCode);
    if (place) await enterOnce(() => this.continueIn(place));
  }

  /**
   * Shows a seat's results in a room that has closed.
   * @param {Place} place
   * @param {SendCommand} send
   * @returns {Promise<boolean>} False if the room left no results.
   */
  async enterClosed(place, send) {
    const standings = await send(`WATCH ${place.room} closed ${place.code}`).catch((error) => {
      if (!isServerError(error, "no-room")) throw error;
    });
    if (!standings) return false;
    const { room, state, round } = standings;
    this.hold({ ...place, isClosed: true, outcome: "closed" });
    await this.#page.enter(/** @type {Entered} */ ({ room, state, round, name: place.name }));
    return true;
  }

  /**
   * Makes a place this tab's, or notes something more about the one that is.
   * @param {Place} place
   */
  hold(place) {
    this.#isHeld = true;
    this.#lastCode = place.code;
    const known = Object.entries(place).filter(([, value]) => (value ?? null) !== null);
    const held = { ...Object.fromEntries(known), code: place.code, holder: PAGE_ID };
    this.saved.save({ ...held, usedAt: Date.now() });
    this.saved.inThisTab = this.saved.find(place.code);
    byId("no-storage").hidden = browserStore.isLasting && tabStore.isLasting;
  }

  /** Lets go of the place, which stays in the list. */
  goHome() {
    const hadPlace = this.place && this.#isHeld;
    this.saved.inThisTab = undefined;
    this.#isLeaving = false;
    if (hadPlace) this.link.restart();
    closeDialogs();
    this.#page.showHome();
    scrollTo(0, 0);
  }

  /** For a place that is certainly gone. */
  forget() {
    if (this.place) this.saved.forget(this.place.code);
    this.saved.inThisTab = undefined;
  }

  /** Gives up a seat for good. */
  async leave() {
    this.#isLeaving = true;
    try {
      await this.link.persist(async () => this.place && this.link.send("LEAVE"));
    } finally {
      this.#isLeaving = false;
    }
    this.forget();
    this.goHome();
  }

  async #onConnect() {
    await this.#page.prepare();
    const { place } = this;
    if (!place) return;
    try {
      if (await this.#turnAwayOldCard(place)) return;
      // Resume at once after a reload or a drop, unless another tab or device may have the place.
      const wasTaken = this.#latest(place).holder !== place.holder;
      const ownHolder = this.#drops.holder;
      if (!this.#isHeld || wasTaken || ownHolder !== undefined || this.#drops.mayBeTaken) {
        const { connected, holder, state, outcome } = await this.link.send(`PEEK ${place.code}`);
        if (connected && holder !== ownHolder) return this.#reportElsewhere(place);
        const isOver = state === "over" || outcome === "won" || outcome === "lost";
        const isFinished = this.role === "player" && isOver;
        // Somebody who types the address has come for something new, and not for an old result.
        if (isFinished && !this.#isHeld && NAVIGATION?.type === "navigate") return this.goHome();
      }
      await this.#enter(this.#latest(place), await this.link.send(`RESUME ${place.code}`));
    } catch (error) {
      const wantsResults = isClosedRoom(error) && !this.#isLeaving;
      if (wantsResults && (await this.enterClosed(place, this.link.send))) return;
      this.#onRefused(place, error);
    }
  }

  /** @param {Place} place Another tab may have used it since this copy was made. */
  #latest(place) {
    return this.saved.find(place.code) ?? place;
  }

  /**
   * @param {Place} place
   * @returns {Promise<boolean>} Whether it was a card for an earlier lesson, and is now forgotten.
   */
  async #turnAwayOldCard(place) {
    const card = this.#latest(place);
    if (card.keptFor !== "lesson") return false;
    const isOld =
      hasExpired(card) || (await hasLessonEnded(card, await this.link.send(`PEEK ${card.code}`)));
    if (isOld) this.#forgetCard(card);
    return isOld;
  }

  /** @param {Place} card */
  #forgetCard({ code }) {
    this.saved.forget(code);
    this.goHome();
    toast(FORGOTTEN_CARD_TEXT);
  }

  /**
   * @param {Place} place
   * @param {unknown} error
   */
  #onRefused(place, error) {
    if (!isLostPlace(error)) throw error;
    // The LEAVE did arrive, and only its reply was lost.
    if (this.#isLeaving) return this.forget();
    this.goHome();
    if (isDamagedRecord(error)) toast(error.message);
    else this.#reportGone(place, error);
  }

  /**
   * @param {Place} place
   * @param {Entered} reply
   */
  async #enter({ code, isQuickRace, keptFor }, reply) {
    const { room, name, game, state, title } = reply;
    // Only a ONCE that the server has seen before is answered `resumed` with a `resume` code.
    this.#drops.onEntered(reply.word === "resumed" && Boolean(reply.resume));
    this.hold({
      code,
      room,
      name: name ?? undefined,
      title,
      game,
      isQuickRace,
      isClosed: state === "closed",
      keptFor,
      lessonRound: reply.class ? roundOfLesson(reply) : undefined,
    });
    this.link.send(`PEEK ${code}`).then(({ holder }) => {
      this.#drops.holder = holder;
    }, ignoreFailure);
    await this.#page.enter(reply);
  }

  /** @param {Event} event */
  #onEvent(event) {
    const { place } = this;
    if (event.word !== "bye" || event.reason !== "replaced") return this.#page.onEvent(event);
    if (!place) return;
    if (event.cause === "reissued") {
      this.saved.forget(place.code);
      this.goHome();
      return toast(REISSUED_TEXT);
    }
    // Otherwise the server closes the connection, and the next one takes the place back.
    if (!this.#drops.explainReplacement()) this.#reportElsewhere(place);
  }

  /** @param {Place} place */
  #reportElsewhere(place) {
    this.goHome();
    const takeBack = () => enterOnce(() => this.continueIn(place, true));
    toast(elsewhereText(place, this.role), ["Continue here", takeBack]);
  }

  /**
   * @param {Place} place It stays listed, because restoring the server's data would revive it.
   * @param {unknown} error
   */
  #reportGone(place, error) {
    const isClosed = isClosedRoom(error);
    const forget = async () => {
      this.saved.forget(place.code);
      this.#page.showHome();
    };
    const unsent = countUnsent(place.code);
    const lost = unsent ? ` ${lostText("It cannot be continued", unsent, false)}` : "";
    toast(goneText({ ...place, isClosed }, this.role) + lost, ["Forget it", forget]);
  }
}

/**
 * Holds the line that is taking a place, until it is answered.
 * @param {Role} role
 */
export const openingKey = (role) => `bullpen.opening.${role}`;
