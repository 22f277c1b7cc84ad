/** Draws the room that the page is hosting. */

import { gameText } from "../games/describe.js";
import { verdict } from "../match/describe.js";
import { matchTable } from "../match/table.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { coalesced } from "../net/coalesce.js";
import { Projectors } from "../net/projector-channel.js";
import { Clock } from "../ui/clock.js";
import { byId, fillSlots, focusIfLost, setChildren, showState } from "../ui/dom.js";
import { plural, roundText, waitingText } from "../ui/format.js";
import { reportErrors } from "../ui/notices.js";
import { managePlayer } from "./manage-player.js";
import { PlayerList } from "./player-list.js";

/** @import { Standings } from "../net/protocol.js" */
/** @import { HostedRoom } from "./hosted-room.js" */

const MAX_LEADERS = 5;

/** @type {Record<string, string>} */
const FOCUSED_BUTTONS = { running: "pause", paused: "continue", closed: "totals-csv" };

/** @type {Record<string, string>} */
const PAUSE_CAUSES = {
  host: "The clock is stopped, and every move is safe. Continue when the class is ready.",
  restart:
    "The server stopped for a while, so the clock did too. Every move is safe. Continue once the class is back.",
  store: "The server cannot save moves, so the clock has stopped. Check its disk, then continue.",
};

export class RoomView {
  #clock = new Clock(byId("clock"));
  #projectors = new Projectors();
  #playerList = new PlayerList((player, everybody) =>
    reportErrors(async () => this.#room && managePlayer(this.#room, player, everybody)),
  );
  /** @type {HostedRoom | undefined} */
  #room;

  /**
   * @param {HostedRoom} room
   * @param {Standings} [before] Missing for a room that has just been entered.
   */
  draw(room, before) {
    this.#room = room;
    const { standings } = room;
    const { state, match_round, players, solvers, locked } = standings;
    showState(state);
    this.#clock.set(standings);
    fillSlots({
      room: standings.room,
      round: `${roundText(standings)}${state === "paused" ? " · Paused" : ""}`,
      game: gameText(standings),
      pause: PAUSE_CAUSES[standings.reason] ?? PAUSE_CAUSES.host,
      playerCount: `${plural(players, "player")}${state === "lobby" ? "" : ` · ${solvers} solved`}`,
      start: state === "over" ? "Start a rematch" : `Start round ${match_round + 1}`,
      waiting: waitingText(standings),
      lock: locked ? "Unlock room" : "Lock room",
    });
    byId("waiting").hidden = !standings.waiting_for;
    if (!before) {
      byId("projector").setAttribute("href", this.#projectors.url(standings.room));
      if (state !== "closed") this.#projectors.show(standings.room);
      this.#playerList.draw([], standings);
      scrollTo(0, 0);
    }
    if (standings.round !== before?.round) {
      byId("match").hidden = true;
      fillSlots({ next: "" });
    }
    if (state !== before?.state) focusIfLost(byId(FOCUSED_BUTTONS[state] ?? "start"));
    this.refreshPlayers();
    this.#refreshMatch();
  }

  refreshPlayers = coalesced(async () => {
    const room = this.#room;
    if (!room?.isActive) return;
    const players = await room.players();
    if (room.isActive) this.#playerList.draw(players, room.standings);
  });

  #refreshMatch = coalesced(async () => {
    const room = this.#room;
    if (!room?.isActive || !hasResults(room.standings)) return;
    const totals = await fetchTotals(room.link.send, room.standings, MAX_LEADERS);
    if (!totals || !room.isActive) return;
    setChildren(byId("verdict"), ...verdict(totals));
    setChildren(byId("match-table"), matchTable(totals));
    byId("match").hidden = false;
    if (totals.state === "closed") return;
    // The standings describe the round that was played, which the next may differ from.
    const next = gameText(/** @type {Standings} */ (await room.link.send("SETTINGS")));
    fillSlots({ next: next === gameText(room.standings) ? "" : `Next: ${next}` });
  });
}
