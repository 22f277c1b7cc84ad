/** A seat in a room: follows its rounds, and shows the player where they stand. */

import { progressText } from "../games/describe.js";
import { changesResults, endingOf } from "../match/ending.js";
import { matchTable } from "../match/table.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { coalesced } from "../net/coalesce.js";
import { isInRound } from "../net/protocol.js";
import { playerLabel } from "../ui/bots.js";
import { Clock } from "../ui/clock.js";
import { byId, fillSlots, h, isolatedName, setChildren, showState } from "../ui/dom.js";
import { ordinal, plural, roundText } from "../ui/format.js";
import { announce, toast } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";
import { endingStatus, resultStatus, waitingStatus } from "./seat-status.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Totals } from "../match/totals.js" */
/** @import { Message, SendCommand, StandingsRow, Standings } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */

const MAX_LEADERS = 10;

const clock = new Clock(byId("clock"));

export class Seat {
  #send;
  #name;
  #isQuickRace;
  #isOfferedBot = false;
  /** @type {Ending | undefined} */
  #ending;
  /**
   * The results on show, until an event makes them out of date.
   * @type {{standings: Standings, totals: Totals} | undefined}
   */
  #results;
  isClosed = false;

  /**
   * @param {SendCommand} send
   * @param {Message} seated The reply that took or resumed the seat.
   * @param {boolean} isQuickRace Whether the room is a race between strangers, with no host.
   */
  constructor(send, seated, isQuickRace) {
    this.#send = send;
    this.#name = seated.name;
    this.#isQuickRace = isQuickRace;
    this.panel = new GamePanel(send, async () => void this.refresh());
    if (seated.outcome) this.panel.deal(seated);
    // The reply has the answer only if the round is over.
    if (this.panel.answerIn(seated)) this.panel.end("stopped", seated);
  }

  /** @param {Message} event */
  onEvent(event) {
    if (event.word === "bye") return this.#onBye(event);
    if (changesResults(event)) {
      this.#ending = endingOf(event);
      this.#results = undefined;
    }
    if (event.word === "start") {
      this.panel.deal(event);
      // Show the game now: the reply to STANDINGS may be delayed by a pending REVIEW.
      showState("running");
      this.panel.show({ hasCoach: false });
      announce(`Round ${event.match_round ?? event.round} has started.`);
    }
    if (event.word === "finish") this.panel.end("stopped", event);
    if (event.word === "offer") this.#isOfferedBot = true;
    if (event.word === "extended") toast("You have been given more time.");
    if (event.word === "renamed") {
      this.#name = event.name;
      toast("The host has changed your name.");
    }
    this.refresh();
  }

  /** Players ask for the standings, since watching would send every phone every change. */
  refresh = coalesced(async () => {
    if (this.isClosed) return;
    const standings = /** @type {Standings} */ (await this.#send(`STANDINGS ${MAX_LEADERS}`));
    if (!hasResults(standings)) return this.#draw(standings);
    const totals = await fetchTotals(this.#send, standings, MAX_LEADERS);
    // If a round began between the two replies, these standings would end its game.
    if (totals) this.#draw(standings, totals);
  });

  get hasResult() {
    return Boolean(this.#results ?? this.#ending);
  }

  /** Leaves the result on show in a room that has closed. The tables stay only if they are current. */
  close() {
    this.isClosed = true;
    showState("closed");
    if (this.#results) {
      const { standings, totals } = this.#results;
      drawStatus(resultStatus(standings, totals, this.panel, true));
      if (standings.state !== "over") fillSlots({ match: "When the room closed" });
      byId("round-card").hidden = isAfterLongMatch(standings);
    } else if (this.#ending) {
      drawStatus(endingStatus(this.#ending, this.panel));
      fillSlots({ room: "" });
      byId("match-card").hidden = byId("round-card").hidden = true;
    }
    byId("bot-offer").hidden = true;
    this.panel.show({ hasCoach: false });
  }

  /** @param {Message} event */
  #onBye({ reason, message }) {
    if (reason !== "replaced") return;
    showState("replaced");
    drawStatus(["Your seat has moved", message]);
    byId("bot-offer").hidden = byId("round-card").hidden = true;
    this.panel.show({ isPaused: true, hasCoach: false });
  }

  /**
   * @param {Standings} standings
   * @param {Totals} [totals] Given after a round.
   */
  #draw(standings, totals) {
    if (this.isClosed) return;
    this.#results = totals && { standings, totals };
    const { state, rows } = standings;
    // The finish may have come while this page was not connected.
    if (!isInRound(standings)) this.panel.end("stopped", standings);
    showState(state === "over" && this.#isQuickRace ? "rematch" : state);
    clock.set(standings);
    fillSlots({
      title: isolatedName(this.#name),
      room: `${standings.room} · ${roundText(standings)}`,
      players: `${totals ? `Round ${totals.match_round} · ` : ""}${plural(standings.players, "player")}`,
      match: state === "over" ? "Final table" : "Match so far",
    });
    drawStatus(
      totals
        ? resultStatus(standings, totals, this.panel)
        : waitingStatus(standings, this.panel, this.#isQuickRace),
    );
    setChildren(byId("match-table"), totals ? matchTable(totals) : "");
    setChildren(byId("leaders"), ...rows.map((row) => leaderRow(row, standings)));
    byId("round-card").hidden = isAfterLongMatch(standings);
    byId("bot-offer").hidden = !(this.#isOfferedBot && state === "lobby");
    const hasCoach = standings.hints === "on" || !isInRound(standings);
    this.panel.show({ isPaused: state === "paused", hasCoach });
  }
}

/**
 * Whether the last round's ranks would be taken for the result of the match.
 * @param {Standings} standings
 */
const isAfterLongMatch = ({ state, match_rounds }) => state === "over" && match_rounds > 1;

/** @param {Child[]} status */
function drawStatus([headline, ...detail]) {
  setChildren(byId("headline"), headline);
  setChildren(byId("detail"), ...detail);
}

/**
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
function leaderRow(row, standings) {
  const hints = row.hints ? h("small", {}, plural(row.hints, "hint")) : "";
  return h(
    "tr",
    { class: Boolean(row.you) && "own-row" },
    h("td", {}, row.solved ? ordinal(row.rank) : "–"),
    h("th", { scope: "row" }, ...playerLabel(row), row.you ? " (you)" : ""),
    h("td", {}, `${row.solved ? "✓ " : ""}${progressText(row, standings)}`, hints),
    h("td", {}, standings.state === "lobby" ? "" : String(row.points)),
  );
}
