/** Lets the projectors in this browser follow its host pages from one room to the next. */

import { randomKey } from "../places/once-keys.js";
import { roomInUrl } from "./address.js";
import { hasClosed, isInRound } from "./standings.js";

/** @import { Standings } from "../protocol.d.ts" */

/**
 * @typedef {object} Move A host's page has entered a room, or is sending a projector to one.
 * @property {"created" | "opened" | "sent"} kind
 * @property {string} room
 * @property {number} at
 * @property {string} [left] The room in which that page pressed "New room" just before.
 * @property {string} [projector] The id of the projector that is being sent.
 */

/**
 * @typedef {object} Report What a projector is showing.
 * @property {"arrived" | "showing" | "gone"} kind
 * @property {string} projector Its id.
 * @property {string} [room]
 * @property {boolean} [hasHost] Whether that room's host is connected.
 */

/** @param {(message: Move | Report) => void} onMessage */
function openChannel(onMessage) {
  try {
    const channel = new BroadcastChannel("bullpen.projectors");
    channel.addEventListener("message", ({ data }) => onMessage(data));
    return channel;
  } catch {
    // Firefox refuses one while storage is blocked.
    return undefined;
  }
}

/** @param {string} room */
export const followingUrl = (room) => `/screen?room=${room}#follow=host`;

/** The host's end. */
export class Projectors {
  #channel = openChannel((message) => this.#receive(message));
  /** By id. @type {Map<string, Report>} */
  #reports = new Map();
  /** The move into the room that this page is in. @type {Move | undefined} */
  #entry;
  /** @type {string | undefined} */
  #left;
  #onChange;

  /** @param {(stray: Report | undefined) => void} onChange Is told of a projector that is elsewhere. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {string} room
   * @param {boolean} isNew
   */
  enter(room, isNew) {
    this.#entry = { kind: isNew ? "created" : "opened", room, at: Date.now(), left: this.#left };
    this.#channel?.postMessage(this.#entry);
    // Each projector answers, unless it follows.
    this.#reports.clear();
    this.#onChange(undefined);
  }

  /** @param {boolean} isOnPurpose */
  leave(isOnPurpose) {
    if (this.#entry) this.#left = isOnPurpose ? this.#entry.room : undefined;
    this.#entry = undefined;
    this.#onChange(undefined);
  }

  /** Sends a projector to this page's room, whatever it is showing. */
  summon() {
    const projector = this.#stray?.projector;
    this.#channel?.postMessage({ ...this.#entry, kind: "sent", at: Date.now(), projector });
  }

  /** A projector that could show this page's room, if none does. One that has no host comes first. */
  get #stray() {
    const reports = [...this.#reports.values()];
    if (!this.#entry || reports.some(({ room }) => room === this.#entry?.room)) return undefined;
    return reports.find(({ hasHost }) => !hasHost) ?? reports[0];
  }

  /** @param {Move | Report} message */
  #receive(message) {
    if ("at" in message) {
      // Another tab is in charge of that room now.
      if (message.room === this.#left) this.#left = undefined;
      return;
    }
    if (message.kind === "gone") this.#reports.delete(message.projector);
    else this.#reports.set(message.projector, message);
    // The projector may not have been loaded when this page moved.
    if (message.kind === "arrived" && this.#entry) this.#channel?.postMessage(this.#entry);
    this.#onChange(this.#stray);
  }
}

/**
 * Whether a projector leaves a room without being sent.
 * @param {Standings | undefined} shown
 * @param {Move} move
 */
function follows(shown, { kind, left }) {
  if (!shown || hasClosed(shown)) return true;
  // The server may not have noticed yet that the host has left that room.
  const isLeft = left === shown.room;
  if (shown.host_state === "present" && !isLeft) return false;
  if (kind === "created") return isLeft || !isInRound(shown);
  return shown.state === "lobby" && shown.players === 0;
}

/**
 * The projector's end. It follows if the host's page opened it, or if it was opened with no room.
 * That fact is moved from the address to the history entry. A reloaded page therefore still follows,
 * but a page opened from a copied address does not.
 */
export class HostFollower {
  #id = randomKey();
  #channel;
  /** @type {Standings | undefined} */
  #shown;
  #hasArrived = false;

  constructor() {
    const isAsked = location.hash.startsWith("#follow=") || !roomInUrl();
    if (!isAsked && !history.state?.follow) return;
    const state = { follow: true, movedAt: roomInUrl() ? Date.now() : 0, ...history.state };
    history.replaceState(state, "", location.pathname + location.search);
    this.#channel = openChannel((message) => "at" in message && this.#consider(message));
    addEventListener("pagehide", () => this.#report("gone"));
  }

  /** @param {Standings} [standings] Missing while the projector shows no room. */
  update(standings) {
    const before = this.#shown;
    this.#shown = standings;
    if (!this.#hasArrived) this.#report("arrived");
    else if (before?.host_state !== standings?.host_state) this.#report("showing");
    this.#hasArrived = true;
  }

  stop() {
    this.#report("gone");
    this.#channel?.close();
    this.#channel = undefined;
    history.replaceState(null, "");
  }

  /** @param {Report["kind"]} kind */
  #report(kind) {
    const [room, hasHost] = [this.#shown?.room, this.#shown?.host_state === "present"];
    this.#channel?.postMessage({ kind, projector: this.#id, room, hasHost });
  }

  /** @param {Move} move */
  #consider(move) {
    if (!this.#hasArrived) return;
    const isFresh = move.at > history.state?.movedAt;
    // A move that was turned down is not considered again after a reload.
    if (isFresh) history.replaceState({ ...history.state, movedAt: move.at }, "");
    const goes =
      move.kind === "sent" ? move.projector === this.#id : isFresh && follows(this.#shown, move);
    if (!goes || move.room === roomInUrl()) return this.#report("showing");
    // A new page has nothing left over from the last class.
    history.replaceState(history.state, "", `?room=${move.room}`);
    location.reload();
  }
}
