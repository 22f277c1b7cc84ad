/** Lets a projector follow the host's tab that opened it, from one room to the next. */

import { randomKey } from "../places/once-keys.js";
import { tabStore } from "../places/storage.js";
import { roomInUrl } from "./address.js";

const TAB_KEY = "bullpen.projector-channel";
const QUESTION = "which-room";

/**
 * A channel reaches only this browser, and only the pages that know its key.
 * @param {string} key
 */
function openChannel(key) {
  try {
    return new BroadcastChannel(`bullpen.projector.${key}`);
  } catch {
    // Firefox refuses one while storage is blocked.
    return undefined;
  }
}

/** The host's end. */
export class Projectors {
  /** @type {string} */
  #key = tabStore.get(TAB_KEY) ?? randomKey();
  #channel = openChannel(this.#key);
  /** @type {string | undefined} */
  #room;

  constructor() {
    tabStore.set(TAB_KEY, this.#key);
    this.#channel?.addEventListener("message", ({ data }) => {
      if (data === QUESTION && this.#room) this.show(this.#room);
    });
  }

  /**
   * The address of a projector that follows this tab.
   * @param {string} room
   */
  url(room) {
    return `/screen?room=${room}#follow=${this.#key}`;
  }

  /** @param {string} room */
  show(room) {
    this.#room = room;
    this.#channel?.postMessage({ room });
  }
}

/**
 * The projector's end. The key is moved from the address to the history entry. A reloaded page
 * therefore still follows the host, but a page opened from a copied address does not.
 * @returns {() => void} Stops following.
 */
export function followHost() {
  const key = new URLSearchParams(location.hash.slice(1)).get("follow") ?? history.state?.follow;
  if (!key) return () => {};
  history.replaceState({ follow: key }, "", location.pathname + location.search);
  const channel = openChannel(key);
  channel?.addEventListener("message", ({ data: { room } }) => {
    if (!room || room === roomInUrl()) return;
    // A new page has nothing left over from the last class.
    history.replaceState(history.state, "", `?room=${room}`);
    location.reload();
  });
  // The host may have moved on while this page was not loaded.
  channel?.postMessage(QUESTION);
  return () => {
    channel?.close();
    history.replaceState(null, "");
  };
}
