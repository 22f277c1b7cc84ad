/** A seat in a room: follows its rounds, and shows the player where they stand. */

import { gameText, progressText } from "../games/describe.js";
import { coalesced } from "../net/coalesce.js";
import { isInRound } from "../net/protocol.js";
import { playerLabel } from "../ui/bots.js";
import { Clock } from "../ui/clock.js";
import { byId, fillSlots, h, isolatedName, setChildren, showState } from "../ui/dom.js";
import { ordinal, plural, roundText } from "../ui/format.js";
import { announce, toast } from "../ui/notices.js";
import { GamePanel } from "./game-panel.js";

/** @import { Message, SendCommand, StandingsRow, Standings } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */

const MAX_LEADERS = 10;

const clock = new Clock(byId("clock"));

export class Seat {
  #send;
  #name;
  #isQuickRace;
  #isOfferedBot = false;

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
    if (event.word === "start") {
      this.panel.deal(event);
      // Show the game now: the reply to STANDINGS may be delayed by a pending REVIEW.
      showState("running");
      this.panel.show({ hasCoach: false });
      announce(`Round ${event.round} has started.`);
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
    this.#draw(/** @type {Standings} */ (await this.#send(`STANDINGS ${MAX_LEADERS}`)));
  });

  /** @param {Standings} standings */
  #draw(standings) {
    const { state, rows } = standings;
    // The finish may have come while this page was not connected.
    if (!isInRound(standings)) this.panel.end("stopped", standings);
    showState(state === "over" && this.#isQuickRace ? "rematch" : state);
    clock.set(standings);
    fillSlots({
      title: isolatedName(this.#name),
      room: `${standings.room} · ${roundText(standings)}`,
      players: plural(standings.players, "player"),
    });
    const own = rows.find((row) => row.name === this.#name);
    const [headline, ...detail] = this.#statusMessage(standings, own);
    setChildren(byId("headline"), headline);
    setChildren(byId("detail"), ...detail);
    setChildren(byId("leaders"), ...rows.map((row) => leaderRow(row, row === own, standings)));
    byId("bot-offer").hidden = !(this.#isOfferedBot && state === "lobby");
    const hasCoach = standings.hints === "on" || !isInRound(standings);
    this.panel.show({ isPaused: state === "paused", hasCoach });
  }

  /**
   * A headline and its detail, for whenever the player has no move to make.
   * @param {Standings} standings
   * @param {StandingsRow | undefined} own
   * @returns {Child[]}
   */
  #statusMessage(standings, own) {
    const { state } = standings;
    const { game, outcome, answer } = this.panel;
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
    const answerLine = answer && game?.player.answerLine?.(answer);
    const isFinal = state === "over" && own.place !== null;
    return [
      isFinal ? `You finished ${ordinal(Number(own.place))} overall` : result,
      ...(answerLine ? [h("span", { class: "line" }, ...answerLine)] : []),
      h("span", { class: "line" }, `You have ${plural(own.points, "point")}.`),
    ];
  }
}

/**
 * @param {StandingsRow} row
 * @param {boolean} isOwn
 * @param {Standings} standings
 */
function leaderRow(row, isOwn, standings) {
  const hints = row.hints ? h("small", {}, plural(row.hints, "hint")) : "";
  return h(
    "tr",
    { class: isOwn && "own-row" },
    h("td", {}, row.solved ? ordinal(row.rank) : "–"),
    h("th", { scope: "row" }, ...playerLabel(row), isOwn ? " (you)" : ""),
    h("td", {}, `${row.solved ? "✓ " : ""}${progressText(row, standings)}`, hints),
    h("td", {}, standings.state === "lobby" ? "" : String(row.points)),
  );
}
