/** A seat in a room: follows its rounds, and keeps the player's game and view up to date. */

import { coalesced } from "../net/coalesce.js";
import { hasClosed, isChoosing, isInRound, withLastStage } from "../net/standings.js";
import { Clock } from "../ui/clock.js";
import { Countdown } from "../ui/countdown.js";
import { confirmed } from "../ui/dialog.js";
import { byId, displayName, fillSlots, isolatedName, showState } from "../ui/dom.js";
import { announce, briefToast, clearToast, toast } from "../ui/notices.js";
import { drawOwnDevice } from "./card.js";
import { ChoicePanel } from "./choice-panel.js";
import { GamePanel } from "./game-panel.js";
import { takeUnsent } from "./move-queue.js";
import { drawRules } from "./rules.js";
import { fetchReport, MAX_LEADERS } from "./seat-report.js";
import { clearSeat, drawChoosing, drawNewSeat, drawSeat } from "./seat-view.js";

/** @import { Dealt, Entered, EventOf } from "../net/messages.d.ts" */
/** @import { Tab } from "../places/tab.js" */
/** @import { Event, Standings } from "../protocol.d.ts" */
/** @import { Report, Results } from "./seat-report.js" */

/** @typedef {Extract<Entered, {room: string}>} InRoom The reply that took or resumed a seat. */

/** How often a seat notes that it is still in use. A card that goes unused is forgotten. */
const IN_USE_MS = 60_000;

const clock = new Clock(byId("clock"));
const countdown = new Countdown(byId("countdown"));

export class Seat {
  #tab;
  #name = "";
  /** The latest round that this page has heard of. */
  #round;
  /** The results on show, until an event makes them out of date. @type {Results | undefined} */
  results;
  /** The standings that were drawn last. @type {Standings | undefined} */
  #standings;
  /** Goes up with each event that outdates a report, so that one being fetched is dropped. */
  #changes = 0;
  #isActive = true;
  /** The team that the player has been moved to since their last round. @type {string | undefined} */
  #newTeam;

  /**
   * @param {Tab} tab
   * @param {InRoom} seated
   */
  constructor(tab, seated) {
    this.#tab = tab;
    this.#round = seated.round ?? 0;
    this.panel = new GamePanel(tab, () => this.refresh());
    this.choice = new ChoicePanel(tab, clock, () => {
      this.#changes++;
      this.refresh();
    });
    drawNewSeat(seated.state ?? "lobby", seated.room);
    this.resume(seated);
    this.choice.show(seated.state === "paused");
    this.panel.show({ isPaused: seated.state === "paused", hasCoach: false });
    scrollTo(0, 0);
  }

  /** @param {InRoom} seated */
  resume(seated) {
    this.#setName(seated.name ?? "");
    // Events may have been missed.
    this.#changes++;
    this.#enterRound(seated.round ?? 0);
    if (!isChoosing(seated)) this.choice.close();
    if (seated.outcome) this.panel.resume(seated);
    else takeUnsent(this.#tab.place?.code);
    // The reply has the answer only if the round is over.
    if (this.panel.answerIn(seated) || seated.state === "closed") this.panel.end("stopped", seated);
    if (seated.state) clock.set(seated);
    this.refresh();
  }

  /** @param {Event} event */
  onEvent(event) {
    if (["start", "finish", "match"].includes(event.word)) {
      this.results = undefined;
      this.#changes++;
      this.choice.close();
    }
    if (event.word === "countdown") {
      countdown.count(this.#standings?.state ?? "lobby", event.seconds);
      // Refresh on the first event of a countdown only, since the whole class gets each one.
      if (this.#standings?.starts_in) return;
    }
    if (event.word === "choose") this.#onChoose(event);
    // Only a watcher's `start` has `codes`, and that one deals no game.
    if (event.word === "start" && !("codes" in event)) this.#onStart(event);
    if (event.word === "finish") this.panel.end("stopped", event);
    if (event.word === "voided") {
      this.#changes++;
      countdown.clear();
    }
    if (event.word === "team") {
      briefToast(event.message ?? "");
      this.#newTeam = event.team;
    }
    if (event.word === "timeout") this.panel.end("stopped");
    if (event.word === "notice" || event.word === "timeout") toast(event.message ?? "");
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
    const standings = withLastStage(await request(`STANDINGS ${MAX_LEADERS}`));
    const changes = this.#changes;
    const report = await fetchReport(request, standings);
    // If a round began between the replies, these standings would end its game.
    if (report && changes === this.#changes) this.#draw(report);
  });

  /** Looks for changes that no event announces. A closed room has none. */
  poll() {
    if (!this.#standings || !hasClosed(this.#standings)) this.refresh();
  }

  /** @param {string} line One that asks for a round, and so is dropped once one has begun. */
  async sendBeforeNextRound(line) {
    const { link } = this.#tab;
    const round = this.#round;
    await link.persist(async () => this.#isActive && round === this.#round && link.send(line));
    this.refresh();
  }

  async leave() {
    const wayBack = this.#tab.place?.isQuickRace ? "" : " Only the host can give it back.";
    const consequence = this.#standings?.class
      ? "You keep your seat and your points. This browser forgets you, so come back with your card."
      : `${displayName(this.#name)} gives up this seat.${wayBack} To keep it, choose Home.`;
    if (!(await confirmed("Leave the room?", consequence, "Leave"))) return;
    await this.panel.drain();
    await this.#tab.leave();
  }

  /** Goes to the home view, and keeps the seat. */
  async stepOut() {
    const { whilePlaying } = this.panel;
    if (whilePlaying || this.choice.isOpen) {
      const clockRuns =
        this.#standings?.state === "paused"
          ? "The host may start the clock again"
          : "The clock keeps running";
      const consequence = `${clockRuns} while you are away. You keep your seat, and can continue from the home page.`;
      const question = "Go home in the middle of a round?";
      if (!(await confirmed(question, consequence, "Go home", whilePlaying))) return;
    }
    await this.panel.drain();
    if (this.#isActive) this.#tab.goHome();
  }

  dispose() {
    this.#isActive = false;
    this.panel.suspend();
    this.choice.close();
    countdown.clear();
    clearSeat();
  }

  /** @param {number} round If it is a new one, nothing of the last stays on show. */
  #enterRound(round) {
    if (round === this.#round) return;
    this.#round = round;
    // The news of a lost move stays, because it may have come only a moment ago.
    if (!this.panel.hasLostMoves) clearToast();
    this.results = undefined;
    this.panel.clear();
    this.choice.close();
    countdown.clear();
    clearSeat();
  }

  /** @param {EventOf<"choose">} event */
  #onChoose(event) {
    const isNew = event.round !== this.#round;
    this.#changes++;
    this.#enterRound(event.round);
    this.choice.open(event);
    // The event is repeated after a resume, when the round may be paused and not running.
    if (!isNew) return;
    showState("running");
    clock.set({ state: "running", seconds: event.seconds });
    drawChoosing(event.for);
    this.choice.show(false);
    this.panel.show({ hasCoach: false });
  }

  /** @param {Extract<Dealt, {word: "start"}>} event */
  #onStart(event) {
    this.#enterRound(event.round);
    // The start itself may have moved the player, a moment before this event.
    if (this.#newTeam) briefToast(`You play for the ${this.#newTeam}.`);
    this.#newTeam = undefined;
    this.panel.deal(event);
    // Show the game now: the reply to STANDINGS may be delayed by a pending REVIEW.
    showState("running");
    clock.set({ state: "running", seconds: event.seconds });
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
   * Notes what the list on the home page needs to know of this room.
   * @param {Standings} standings
   */
  #remember({ with: rival, round, rounds, match_round }) {
    const { place } = this.#tab;
    // A friend who joined by its code did not know that the room has no host.
    const isQuickRace = rival ? true : place?.isQuickRace;
    const earlierRounds = round - match_round;
    const isKnown = place?.lastRound === rounds && place.earlierRounds === earlierRounds;
    const isRecent = Date.now() - (place?.usedAt ?? 0) < IN_USE_MS;
    if (place && !(isKnown && isRecent && isQuickRace === place.isQuickRace))
      this.#tab.hold({ ...place, isQuickRace, lastRound: rounds, earlierRounds });
  }

  /** @param {Report} report */
  #draw(report) {
    if (!this.#isActive) return;
    const { standings, totals } = report;
    const { state } = standings;
    this.#remember(standings);
    this.#enterRound(standings.round);
    this.#standings = standings;
    this.results = totals && { ...report, totals };
    // A player who has chosen gets no `* choose` after a reload, so the keypad is opened here.
    if (isChoosing(standings) && report.opponent) this.choice.open(standings);
    // The finish may have come while this page was not connected.
    if (standings.voided) this.panel.clear();
    else if (!isInRound(standings)) this.panel.end("stopped", standings);
    clock.set(standings);
    countdown.set(standings);
    drawSeat(report, this.panel);
    drawOwnDevice(isInRound(standings) ? undefined : this.#tab.place);
    if (!this.panel.outcome) drawRules(standings.game, true);
    const hasCoach = isInRound(standings) ? standings.hints === "on" : !hasClosed(standings);
    this.choice.show(state === "paused");
    this.panel.show({ isPaused: state === "paused", hasCoach });
  }
}
