/** A seat in a room: follows its rounds, and shows the player where they stand. */

import { tiles } from "../games/tiles.js";
import { coalesced } from "../net/link.js";
import { isInRound } from "../net/wire.js";
import { playerTag } from "../ui/bots.js";
import { Clock } from "../ui/clock.js";
import { byId, fill, fillSlots, h, nameTag, showState } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { count, gameText, ordinal, progressText, roundText } from "../ui/words.js";
import { Table } from "./table.js";

/** @import { Ask, Message, Row, Standings } from "../net/wire.js" */
/** @import { Child } from "../ui/dom.js" */

const LEADERS = 10;

const clock = new Clock(byId("clock"));

export class Seat {
  #ask;
  #name;
  #isQuickRace;
  #isOfferedBot = false;

  /**
   * @param {Ask} ask
   * @param {Message} seated The reply that took or resumed the seat.
   * @param {boolean} isQuickRace Whether the room is a race between strangers, with no host.
   */
  constructor(ask, seated, isQuickRace) {
    this.#ask = ask;
    this.#name = seated.name;
    this.#isQuickRace = isQuickRace;
    this.table = new Table(ask, async () => void this.refresh());
    if (seated.outcome) this.table.deal(seated);
    // After the round, the reply has the answer.
    if (seated.code || seated.solution) this.table.end("stopped", seated);
  }

  /** @param {Message} event */
  hear(event) {
    if (event.word === "start") {
      this.table.deal(event);
      // The standings may be waiting behind a review of the last round.
      showState("running");
      this.table.present({ hasCoach: false });
      announce(`Round ${event.round} has started.`);
    }
    if (event.word === "finish") this.table.end("stopped", event);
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
    this.#draw(/** @type {Standings} */ (await this.#ask(`STANDINGS ${LEADERS}`)));
  });

  /** @param {Standings} standings */
  #draw(standings) {
    const { state, rows } = standings;
    // The finish may have come while this page was not connected.
    if (!isInRound(standings)) this.table.end("stopped", standings);
    showState(state === "over" && this.#isQuickRace ? "rematch" : state);
    clock.set(standings);
    fillSlots({
      title: nameTag(this.#name),
      room: `${standings.room} · ${roundText(standings)}`,
      players: count(standings.players, "player"),
    });
    const own = rows.find((row) => row.name === this.#name);
    const [headline, ...detail] = this.#news(standings, own);
    fill(byId("headline"), headline);
    fill(byId("detail"), ...detail);
    fill(byId("leaders"), ...rows.map((row) => leader(row, row === own, standings)));
    byId("offer").hidden = !(this.#isOfferedBot && state === "lobby");
    const hasCoach = standings.hints === "on" || !isInRound(standings);
    this.table.present({ isCovered: state === "paused", hasCoach });
  }

  /**
   * A headline and its detail, for whenever the player has no move to make.
   * @param {Standings} standings
   * @param {Row | undefined} own
   * @returns {Child[]}
   */
  #news(standings, own) {
    const { state } = standings;
    const { outcome, code } = this.table;
    if (state === "lobby") {
      const awaited = this.#isQuickRace ? "an opponent" : "the host to start";
      return ["You’re in!", `${gameText(standings)}. Waiting for ${awaited}.`];
    }
    if (state === "paused") return ["Paused", "The clock has stopped. Your game is safe."];
    if (!own || !outcome) return ["You’re in!", "You will play from the next round."];
    if (state === "running") {
      return [outcome === "won" ? "You solved it!" : "Not this time", "Others are still playing."];
    }
    const result = own.solved ? `You came ${ordinal(own.rank)}` : "Not solved this time";
    const isFinal = state === "over" && own.place !== null;
    return [
      isFinal ? `You finished ${ordinal(Number(own.place))} overall` : result,
      ...(code ? [h("span", {}, "The code was ", tiles(code))] : []),
      h("span", {}, `You have ${count(own.points, "point")}.`),
    ];
  }
}

/**
 * @param {Row} row
 * @param {boolean} isOwn
 * @param {Standings} standings
 */
function leader(row, isOwn, { state }) {
  const hints = row.hints ? h("small", {}, count(row.hints, "hint")) : "";
  return h(
    "tr",
    { class: isOwn && "own" },
    h("td", {}, row.solved ? ordinal(row.rank) : "–"),
    h("th", { scope: "row" }, ...playerTag(row), isOwn ? " (you)" : ""),
    h("td", {}, `${row.solved ? "✓ " : ""}${progressText(row)}`, hints),
    h("td", {}, state === "lobby" ? "" : String(row.points)),
  );
}
