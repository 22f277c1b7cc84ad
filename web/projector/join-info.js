/** Tells the class how to join: the address, the room's code, and a QR code of both. */

import { followAddress } from "../net/address.js";
import { fillSlots, groupedCode, setCssVariables } from "../ui/dom.js";

let shownSite = "";
let shownRoom = "";

export const refreshAddress = followAddress(({ site, terminal }) => {
  shownSite = site;
  fillSlots({ site, terminal });
  document.body.classList.toggle("browsers-only", !terminal);
  setCssVariables(document.body, { "site-letters": site.length });
  drawQrCodes();
});

/** @param {string} room */
export function showRoomCode(room) {
  shownRoom = room;
  fillSlots({ room: groupedCode(room) });
  setCssVariables(document.body, { "room-letters": room.length + 1 });
  drawQrCodes();
}

function drawQrCodes() {
  if (!shownRoom) return;
  // The server ignores the query. It makes the browser fetch a new picture for a new address.
  const source = `/qr/${shownRoom}?for=${encodeURIComponent(shownSite)}`;
  for (const image of document.querySelectorAll("img")) {
    const hasFailed = image.complete && !image.naturalWidth;
    const isOutdated = image.getAttribute("src") !== source || hasFailed;
    if (image.matches(".qr") && isOutdated) image.src = source;
  }
}
