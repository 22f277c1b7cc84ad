/** Loads the page again when the server has been upgraded while it was open. */

import { tabStore } from "../places/storage.js";
import { toast } from "../ui/notices.js";

const VERSION = document.documentElement.dataset.version ?? "";
const RELOAD = "reload";
/** Holds the version that this tab last tried to replace. */
const STALE_KEY = "bullpen.stale-version";

/** The server chooses the first if it has this version of the page, and otherwise the second. */
export const SUBPROTOCOLS = [VERSION, RELOAD];

/**
 * @param {string} subprotocol The one that the server chose.
 * @returns {boolean} Whether the page is now reloading.
 */
export function reloadIfStale(subprotocol) {
  if (subprotocol !== RELOAD) return false;
  const hasTried = tabStore.get(STALE_KEY) === VERSION;
  tabStore.set(STALE_KEY, VERSION);
  // Without storage a reload would lose the seat. If a cache keeps the old page, it would never end.
  if (hasTried || !tabStore.isLasting) {
    toast("The server has been upgraded. Note your resume code, and then reload this page.");
    return false;
  }
  location.reload();
  return true;
}
