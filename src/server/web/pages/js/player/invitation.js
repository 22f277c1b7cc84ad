/** The room code and the link with which a player brings a friend into a duel. */

import { fetchAddress } from "../net/address.js";
import { ignoreFailure } from "../net/errors.js";
import { byId, fillSlots, inputById } from "../ui/dom.js";
import { briefToast, onAction } from "../ui/notices.js";

/** @import { Standings } from "../net/protocol.js" */

/** The room whose link is in the field. */
let linked = "";

/** Whether this page was opened by such a link. */
export const isInvitation = () => new URLSearchParams(location.search).has("duel");

/** @param {Standings} standings */
export async function drawInvitation({ with: rival, state, players, room }) {
  byId("invitation").hidden = !(rival === "friend" && state === "lobby" && players < 2);
  if (byId("invitation").hidden || linked === room) return;
  linked = room;
  fillSlots({ invitedTo: room });
  const setLink = (/** @type {string} */ base) => {
    inputById("invitation-link").value = new URL(`/?room=${room}&duel`, base).href;
  };
  setLink(location.origin);
  // This page's own address may be one that only this computer can open.
  const address = await fetchAddress().catch(ignoreFailure);
  if (address && linked === room) setLink(address.url);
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
