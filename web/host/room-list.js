/** "Your rooms": what the list says of each room, and adding the rooms that a link names. */

import { gameTitle } from "../games/describe.js";
import { coalesced } from "../net/coalesce.js";
import { bareCode } from "../net/codes.js";
import { dateText, PlaceList } from "../places/place-list.js";
import { button, byId } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { briefToast, reportErrors, toast } from "../ui/notices.js";
import { download } from "./download.js";

/** @import { ReplyTo } from "../net/messages.d.ts" */
/** @import { Place } from "../places/saved-places.js" */
/** @import { Tab } from "../places/tab.js" */

/** @type {Record<string, string>} */
const ROUND_STATES = { running: "Round running", paused: "Round paused" };
/** This many of the rooms that were used last are asked about each time that the list is shown. */
const RECENT_ROOMS = 10;
/** The server gives ages, so a date that is worked out twice differs by the network's delay. */
const SAME_DATE_MS = 10_000;

/** @param {Place} place */
function facts({ room, title, game, isClosed, isClass, players, rounds }) {
  return [
    title && `Room ${room}`,
    isClosed && "Closed",
    game && gameTitle(game),
    players !== undefined && plural(players, isClass ? "pupil" : "player"),
    rounds && plural(rounds, "round"),
  ].flatMap((fact) => fact || []);
}

/** @param {Place} place */
const dates = ({ madeAt, lastRoundAt }) =>
  madeAt
    ? `Made ${dateText(madeAt)}${lastRoundAt ? ` · Last played ${dateText(lastRoundAt)}` : ""}`
    : undefined;

/**
 * @param {number | null | undefined} secondsAgo
 * @param {number} [known]
 */
function timeOf(secondsAgo, known = 0) {
  if (typeof secondsAgo !== "number") return undefined;
  const time = Date.now() - 1000 * secondsAgo;
  return Math.abs(time - known) < SAME_DATE_MS ? known : time;
}

export class RoomList {
  #tab;
  #list;
  /** The codes that have been asked about since the list was shown. @type {Set<string>} */
  #asked = new Set();
  /** @type {string | undefined} */
  #lastingPage;

  /** @param {Tab} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#list = new PlaceList(tab, {
      heading: "Your rooms",
      verb: () => "Open",
      alert: ({ state = "" }) => ROUND_STATES[state],
      facts,
      dates,
      extras: (place) => [
        this.#downloadButton(place, "totals", "Totals CSV"),
        this.#downloadButton(place, "rounds", "Rounds CSV"),
        ...(place.isClass || place.title ? [this.#downloadButton(place, "term", "Term CSV")] : []),
      ],
    });
    // The link holds host codes, so they are put into it only when it is followed.
    byId("copy-rooms").addEventListener("click", () => {
      location.assign(`${this.#lastingPage}#rooms=${this.#codes.join(",")}`);
    });
    addEventListener("hashchange", () => this.addRoomsInUrl());
  }

  show() {
    this.#asked.clear();
    this.#list.draw();
    this.#drawOffer();
    this.refresh();
  }

  /** @param {string | undefined} page The host page's lasting address, if this page has another. */
  offerMove(page) {
    this.#lastingPage = page;
    this.#drawOffer();
  }

  /** The host codes of the listed rooms that the server still has. */
  get #codes() {
    return this.#tab.saved.all.filter(({ isMissing }) => !isMissing).map(({ code }) => code);
  }

  #drawOffer() {
    byId("other-address").hidden = !this.#lastingPage || !this.#codes.length;
  }

  /**
   * Updates the rooms that are in a round, and those that may have changed. A room that the server
   * has lost is not asked about again, because the server delays its reply to each unknown code.
   */
  refresh = coalesced(async () => {
    const places = this.#tab.saved.all.sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0));
    for (const [index, { code, state = "", madeAt, isMissing }] of places.entries()) {
      const isDue = !this.#asked.has(code) && (index < RECENT_ROOMS || !madeAt);
      if (this.#tab.place || isMissing || !(isDue || ROUND_STATES[state])) continue;
      const before = JSON.stringify(this.#tab.saved.find(code));
      const now = await this.#tab.peek({ code });
      this.#asked.add(code);
      if (!this.#tab.saved.find(code)) continue;
      if (now) this.#save(code, now);
      else this.#tab.saved.save({ code, state: undefined, isMissing: true });
      if (JSON.stringify(this.#tab.saved.find(code)) !== before) this.#list.draw();
    }
    this.#drawOffer();
  });

  /** Adds the rooms of `/host#rooms=CODE,CODE`, and takes their codes out of the address. */
  async addRoomsInUrl() {
    const codes = location.hash.match(/^#rooms=(.*)/)?.[1].match(/[\w-]+/g);
    if (location.hash) history.replaceState(history.state, "", location.pathname);
    if (!codes) return;
    await reportErrors(async () => {
      let added = 0;
      for (const code of codes) {
        const now = await this.#tab.peek({ code });
        if (now?.kind !== "host") continue;
        this.#save(code, now);
        this.#list.draw();
        added++;
      }
      const news = `${plural(added, "room is", "rooms are")} now under “Your rooms”.`;
      const unknown = plural(codes.length - added, "code");
      if (added === codes.length) briefToast(news);
      else toast(`${news} The server has no room for ${unknown} in that link.`);
    });
  }

  /**
   * @param {string} code
   * @param {ReplyTo<"PEEK">} now
   */
  #save(code, { room, title, state, players, round, age, played_ago, class: isClass }) {
    const { saved } = this.#tab;
    const known = saved.find(code);
    const madeAt = timeOf(age, known?.madeAt);
    saved.save({
      ...{ code, room, title, state, players, isClass, madeAt },
      rounds: round,
      lastRoundAt: timeOf(played_ago, known?.lastRoundAt),
      addedAt: madeAt,
      isClosed: state === "closed",
      isMissing: false,
    });
    // A room has one host code, so any other that is listed for it has been replaced.
    for (const other of saved.all) {
      if (other.room === room && bareCode(other.code) !== bareCode(code)) saved.forget(other.code);
    }
  }

  /**
   * @param {Place} place
   * @param {"rounds" | "totals" | "term"} table
   * @param {string} label
   */
  #downloadButton({ code, room }, table, label) {
    return button(label, () => reportErrors(() => download(this.#tab.link, code, "csv", table)), {
      "aria-label": `${label} of room ${room}`,
    });
  }
}
