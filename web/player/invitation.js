/** The room code and the link with which a player brings a friend into a race or a duel. */

import { fetchAddress } from "../net/address.js";
import { byId, fillSlots, groupedCode, inputById } from "../ui/dom.js";
import { briefToast, onAction } from "../ui/notices.js";

/** @import { Standings } from "../protocol.d.ts" */

/** The room whose link is in the field. */
let linked = "";

/** What the link that opened this page invites to, if it was such a link. */
export const invitedTo = () =>
  ["duel", "race"].find((kind) => new URLSearchParams(location.search).has(kind));

/** @param {Standings} standings */
export async function drawInvitation({ with: rival, state, players, room, codes }) {
  byId("invitation").hidden = !(rival === "friend" && state === "lobby" && players < 2);
  if (byId("invitation").hidden) return;
  const kind = codes === "players" ? "duel" : "race";
  if (linked !== room) setLink(room, kind, location.origin);
  // This page's own address may be one that only this computer can open, and the server's may change.
  const address = await fetchAddress();
  if (address && linked === room) setLink(room, kind, address.url);
}

/**
 * @param {string} room
 * @param {"duel" | "race"} kind
 * @param {string} base
 */
function setLink(room, kind, base) {
  linked = room;
  fillSlots({ invitedTo: groupedCode(room) });
  const field = inputById("invitation-link");
  const { href } = new URL(`/?room=${room}&${kind}`, base);
  // Setting the same text would lose the selection.
  if (field.value !== href) field.value = href;
}

export function bindInvitation() {
  const link = inputById("invitation-link");
  onAction("copy-link", async () => {
    link.focus();
    link.setSelectionRange(0, link.value.length);
    // The newer clipboard interface is missing from a page that is served without TLS.
    const isCopied = document.execCommand("copy");
    briefToast(isCopied ? "The link is copied." : "The link is selected, ready to copy.");
  });
}
