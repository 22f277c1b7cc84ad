/** A seat in a room: follows its rounds, and keeps the player's game and view up to date. */

import { changesResults, endingOf } from "../match/ending.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { coalesced } from "../net/coalesce.js";
import { isInRound } from "../net/protocol.js";
import { Clock } from "../ui/clock.js";
import { confirmed } from "../ui/dialog.js";
import { byId, displayName, fillSlots, isolatedName, showState } from "../ui/dom.js";
import { announce, briefToast, clearToast, toast } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";
import { drawRules } from "./rules.js";
import { drawClosedSeat, drawNewSeat, drawSeat } from "./seat-view.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Totals } from "../match/totals.js" */
/** @import { Message, Standings } from "../net/protocol.js" */
/** @import { Tab } from "../places/tab.js" */
/** @import { Results } from "./seat-view.js" */

const MAX_LEADERS = 10;
/** A little longer than the server waits, whose offer a page that is not connected misses. */
const BOT_OFFER_MS = 11_000;

const clock = new Clock(byId("clock"));

export class Seat {
  #tab;
  #name = "";
  /** The latest round that this page has heard of. */
  #round;
  #botOfferAt = Date.now() + BOT_OFFER_MS;
  /** @type {Ending | undefined} */
  #ending;
  /** The results on show, until an event makes them out of date. @type {Results | undefined} */
  #results;
  #isActive = true;

  /**
   * @param {Tab} tab
   * @param {Message} seated The reply that took or resumed the seat.
   */
  constructor(tab, seated) {
    this.#tab = tab;
    this.#round = seated.round ?? 0;
    this.panel = new GamePanel(tab, () => this.refresh());
    drawNewSeat(seated.state ?? "lobby", seated.room);
    this.resume(seated);
    this.panel.show({ isPaused: seated.state === "paused", hasCoach: false });
    scrollTo(0, 0);
  }

  /** @param {Message} seated */
  resume(seated) {
    this.#setName(seated.name);
    // Events may have been missed.
    this.#ending = undefined;
    if (seated.round !== this.#round) {
      this.#results = undefined;
      this.panel.clear();
    }
    this.#round = seated.round ?? 0;
    if (seated.outcome) this.panel.resume(seated);
    // The reply has the answer only if the round is over.
    if (this.panel.answerIn(seated)) this.panel.end("stopped", seated);
    if (seated.state) clock.set(/** @type {Standings} */ (seated));
    this.refresh();
  }

  /** @param {Message} event */
  onEvent(event) {
    if (changesResults(event)) {
      this.#ending = endingOf(event);
      this.#results = undefined;
    }
    if (event.word === "start") this.#onStart(event);
    if (event.word === "finish") this.panel.end("stopped", event);
    if (event.word === "offer") this.#botOfferAt = 0;
    if (event.word === "extended") briefToast("You have been given more time.");
    if (event.word === "renamed") {
      this.#setName(event.name);
      toast(`The host has changed your name to ${displayName(event.name)}.`);
    }
    this.refresh();
  }

  /** Players ask for the standings, since watching would send every phone every change. */
  refresh = coalesced(async () => {
    if (!this.#isActive) return;
    const { request } = this.#tab.link;
    const standings = /** @type {Standings} */ (await request(`STANDINGS ${MAX_LEADERS}`));
    if (!hasResults(standings)) return this.#draw(standings);
    const totals = await fetchTotals(request, standings, MAX_LEADERS);
    // If a round began between the two replies, these standings would end its game.
    if (totals) this.#draw(standings, totals);
  });

  get hasResult() {
    return Boolean(this.#results ?? this.#ending);
  }

  /** @param {string} line One that asks for a round, and so is dropped once one has begun. */
  async sendBeforeNextRound(line) {
    const { link } = this.#tab;
    const round = this.#round;
    await link.persist(async () => this.#isActive && round === this.#round && link.send(line));
    this.refresh();
  }

  async leave() {
    const consequence = `${displayName(this.#name)} gives up this seat for good. To keep it, choose Home.`;
    if (await confirmed("Leave the room?", consequence, "Leave")) await this.#tab.leave();
  }

  /** Stops following a room that has closed, and leaves its result on show. */
  close() {
    this.#isActive = false;
    drawClosedSeat(this.#results, this.#ending, this.panel);
    this.panel.show({ hasCoach: false });
  }

  dispose() {
    this.#isActive = false;
    this.panel.clear();
  }

  /** @param {Message} event */
  #onStart(event) {
    this.#round = event.round;
    clearToast();
    this.panel.deal(event);
    // Show the game now: the reply to STANDINGS may be delayed by a pending REVIEW.
    showState("running");
    clock.set(/** @type {Standings} */ ({ ...event, state: "running" }));
    this.panel.show({ hasCoach: false });
    announce(`Round ${event.match_round ?? event.round} has started.`);
  }

  /** @param {string} name */
  #setName(name) {
    this.#name = name;
    fillSlots({ title: isolatedName(name) });
    const { place } = this.#tab;
    if (place) this.#tab.hold({ ...place, name });
  }

  /**
   * @param {Standings} standings
   * @param {Totals} [totals] Given after a round.
   */
  #draw(standings, totals) {
    if (!this.#isActive) return;
    this.#results = totals && { standings, totals };
    const { state } = standings;
    // The finish may have come while this page was not connected.
    if (!isInRound(standings)) this.panel.end("stopped", standings);
    clock.set(standings);
    drawSeat(standings, totals, this.panel);
    if (!this.panel.outcome) drawRules(standings.game, true);
    const isAlone = state === "lobby" && !standings.host_state;
    byId("bot-offer").hidden = !isAlone || Date.now() < this.#botOfferAt;
    const hasCoach = standings.hints === "on" || !isInRound(standings);
    this.panel.show({ isPaused: state === "paused", hasCoach });
  }
}
