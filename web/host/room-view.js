/** Draws the room that the page is hosting. */

import { matchText } from "../games/describe.js";
import { contestTable } from "../match/contest.js";
import { verdict } from "../match/describe.js";
import { knockoutVerdict } from "../match/knockout-results.js";
import { matchTable } from "../match/table.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { coalesced } from "../net/coalesce.js";
import { followingUrl } from "../net/projector-channel.js";
import {
  hasBracket,
  isContest,
  isHeld,
  isHeldUp,
  isInRound,
  sentenceOf,
} from "../net/standings.js";
import { Clock } from "../ui/clock.js";
import { Countdown } from "../ui/countdown.js";
import {
  byId,
  displayName,
  fillSlots,
  focusIfLost,
  groupedCode,
  isolatedName,
  setChildren,
  showState,
} from "../ui/dom.js";
import { plural, roundText } from "../ui/format.js";
import { reportErrors } from "../ui/notices.js";
import { showCard } from "./cards.js";
import { clearFormat, drawFormat } from "./format-view.js";
import { GoingOver } from "./going-over.js";
import { canPause, isStarting } from "./hosted-room.js";
import { managePlayer } from "./manage-player.js";
import { PlayerList } from "./player-list.js";
import { choiceText } from "./room-form.js";
import { drawTerm } from "./term-table.js";

/** @import { PlayerRow, Stage, Standings } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

const MAX_LEADERS = 5;

/** @type {Partial<Record<Stage, string>>} */
const FOCUSED_BUTTONS = { running: "pause", paused: "continue", closed: "totals-csv" };

/**
 * Whoever leaves a class is more likely to want another of their classes than a new room.
 * @param {Standings} standings
 */
export const leaveLabel = (standings) => (standings.class ? "Your rooms" : "New room");

/** @param {Standings} standings */
function startLabel(standings) {
  // This stays true through a pause, and while the server is not heard.
  if (isInRound(standings)) return `Round ${standings.match_round} has begun`;
  if (standings.state === "over" && isContest(standings)) return "Run it again";
  return standings.state === "over"
    ? "Start a rematch"
    : `Start round ${standings.match_round + 1}`;
}

/**
 * The standings' own count of players includes absent pupils who have results. A class is therefore
 * counted from its list, so that those who are here and those who are absent add up to the class.
 * @param {Standings} standings
 * @param {PlayerRow[]} players
 */
function attendanceText(standings, players) {
  if (!standings.class) return plural(standings.players, "player");
  const seated = players.filter(({ state }) => state !== "left");
  const pupils = seated.filter(({ pupil }) => pupil).length;
  if (!seated.length) return "Pupils";
  const absent = seated.filter((it) => it.pupil && (it.absent || it.state === "away")).length;
  const others = seated.length - pupils;
  return `${pupils - absent} here · ${absent} absent${others ? ` · ${plural(others, "other player")}` : ""}`;
}

/**
 * Gives the focus to the button that is most likely wanted next, if it has been lost.
 * @param {Standings} standings
 * @param {Standings} [before]
 */
function moveFocus(standings, before) {
  const { state, reason } = standings;
  if (state !== before?.state) {
    if (isInRound(standings)) byId("start").blur();
    // A key that was meant for Pause must not start the next round.
    const otherwise = before && isInRound(before) ? "round-title" : "start";
    focusIfLost(byId(FOCUSED_BUTTONS[state] ?? otherwise));
  } else if (reason !== before.reason) focusIfLost(byId(reason ? "continue" : "pause"));
}

/** @param {HostedRoom} room */
async function drawContest(room) {
  const totals = await room.link.send(`TOTALS ${Math.min(MAX_LEADERS, room.standings.scorers)}`);
  if (!room.isActive || !totals.rows.length) return;
  setChildren(byId("verdict"), displayName(sentenceOf(totals)));
  setChildren(byId("match-table"), contestTable(totals, 0, MAX_LEADERS));
  byId("match").hidden = false;
}

export class RoomView {
  #countdown = new Countdown(byId("countdown"));
  #clock = new Clock(byId("clock"));
  #goingOver = new GoingOver();
  #playerList = new PlayerList(
    (player) => reportErrors(async () => this.#room && managePlayer(this.#room, player)),
    (pupil) => reportErrors(async () => this.#room && showCard(this.#room, pupil)),
  );
  /** @type {HostedRoom | undefined} */
  #room;
  /** @type {PlayerRow[]} */
  #players = [];
  /** What the term's table depended on when it was last drawn. */
  #termBasis = "";

  /**
   * @param {HostedRoom} room
   * @param {Standings} [before] Missing for a room that has just been entered.
   */
  draw(room, before) {
    this.#room = room;
    const { standings } = room;
    const { state, match_round, locked, title } = standings;
    showState(state);
    this.#clock.set(standings);
    this.#countdown.set(standings);
    fillSlots({
      room: groupedCode(standings.room),
      round: `${roundText(standings)}${state === "paused" ? " · Paused" : ""}`,
      game: matchText(standings),
      situation: sentenceOf(standings),
      title: isolatedName(title ?? ""),
      close: standings.class ? "End lesson…" : "Close room…",
      leave: leaveLabel(standings),
      start: startLabel(standings),
      void: `Take back round ${match_round}…`,
      lock: locked ? "Unlock room" : "Lock room",
    });
    document.body.classList.toggle("uses-cards", Boolean(standings.class));
    byId("room-title").hidden = !title;
    byId("cards").hidden = !standings.class;
    byId("term").hidden = !title && !standings.class;
    const isCounting = isStarting(standings);
    byId("cancel").hidden = !isCounting;
    byId("pause").hidden = isCounting || !canPause(standings);
    byId("continue").hidden = isCounting || (state !== "paused" && !isHeld(standings));
    byId("void").hidden = !standings.voidable || state === "closed";
    // Start keeps its own place throughout, so that a press meant for Pause can never land on it.
    byId("start").setAttribute("aria-disabled", String(isCounting || isInRound(standings)));
    byId("situation").classList.toggle("warning", isHeldUp(standings));
    if (!before) {
      byId("projector").setAttribute("href", followingUrl(standings.room));
      fillSlots({ choice: "" });
      this.#players = [];
      this.#playerList.draw([], standings);
      clearFormat();
      this.#termBasis = "";
      setChildren(byId("term-table"));
      scrollTo(0, 0);
    }
    this.#drawCount(standings);
    // A contest's table stays up from round to round.
    const isOutdated = isContest(standings)
      ? standings.match !== before?.match
      : standings.round !== before?.round || standings.voided !== before.voided;
    byId("bots").hidden = !isContest(standings);
    if (isOutdated || state === "lobby") {
      byId("match").hidden = true;
      fillSlots({ next: "" });
    }
    this.#goingOver.draw(room);
    moveFocus(standings, before);
    this.refreshPlayers();
    this.#refreshFormat();
    this.#refreshMatch();
    this.#refreshChoice();
  }

  /** @param {Standings} standings */
  #drawCount(standings) {
    const solved = standings.state === "lobby" ? "" : ` · ${standings.solvers} solved`;
    fillSlots({ playerCount: `${attendanceText(standings, this.#players)}${solved}` });
  }

  #refreshChoice = coalesced(async () => {
    const room = this.#room;
    if (!room?.isActive) return;
    const isIdle = !isInRound(room.standings) && room.standings.state !== "closed";
    const settings = isIdle && (await room.link.send("SETTINGS"));
    if (!room.isActive) return;
    fillSlots({ choice: settings ? choiceText(settings, room.standings) : "" });
  });

  refreshPlayers = coalesced(async () => {
    const room = this.#room;
    if (!room?.isActive) return;
    const { rows, removed } = await room.link.send("PLAYERS");
    if (!room.isActive) return;
    this.#players = rows;
    this.#playerList.draw(rows, room.standings);
    this.#drawCount(room.standings);
    byId("bring-back").hidden = !removed || room.standings.state === "closed";
    const { round, state, voided } = room.standings;
    const basis = JSON.stringify([round, state, voided, rows.map(({ name }) => name)]);
    // The server replays a part of the journal for this table, so it is not fetched during play.
    const isBusy =
      this.#termBasis &&
      (isInRound(room.standings) || (isContest(room.standings) && state === "between"));
    if (byId("term").hidden || isBusy || basis === this.#termBasis) return;
    await drawTerm(room);
    if (room.isActive) this.#termBasis = basis;
  });

  #refreshFormat = coalesced(async () => {
    if (this.#room?.isActive) await drawFormat(this.#room);
  });

  #refreshMatch = coalesced(async () => {
    const room = this.#room;
    if (room?.isActive && isContest(room.standings)) return drawContest(room);
    if (!room?.isActive || !hasResults(room.standings)) return;
    const { standings } = room;
    const totals = await fetchTotals(room.link.send, standings, MAX_LEADERS);
    if (!totals || !room.isActive || room.standings.state === "lobby") return;
    const inPairs = hasBracket(standings);
    setChildren(byId("verdict"), ...(inPairs ? knockoutVerdict(standings) : verdict(totals)));
    // A knockout's places are not settled until it is over.
    const isUnsettled = inPairs && standings.state === "between";
    setChildren(byId("match-table"), isUnsettled ? "" : matchTable(totals, standings));
    byId("match").hidden = false;
    if (totals.state === "closed") return;
    // The standings describe the round that was played. The next may have other settings.
    const next = matchText(await room.link.send("SETTINGS"));
    fillSlots({ next: next === matchText(room.standings) ? "" : `Next: ${next}` });
  });
}
