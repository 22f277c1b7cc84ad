/** The pupils' cards, each with a code and a QR link. Only the host's page ever shows one. */

import { cardLink, fetchAddress } from "../net/address.js";
import { CommandError } from "../net/errors.js";
import { showDialog } from "../ui/dialog.js";
import { h, isolatedName, svg } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { Address } from "../net/address.js" */
/** @import { CardRow, PlayerRow } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

/** @typedef {Pick<CardRow, "name" | "resume" | "full_name">} Holder */

/** A scanner needs this many light squares around a QR code. */
const MARGIN = 4;

/** @param {HostedRoom} room */
export async function printCards(room) {
  const { rows } = await room.link.request("CARDS");
  const printable = rows.filter(({ resume }) => resume);
  const missing = rows.length - printable.length;
  const note = missing
    ? `${plural(missing, "card")} cannot be printed again, because your host code has changed. The old cards still work. “New code” makes another.`
    : "";
  await showCards(room, "Cards", printable, note);
}

/**
 * Replaces a pupil's code, and shows the new card.
 * @param {HostedRoom} room
 * @param {PlayerRow} player
 */
export async function showNewCard(room, player) {
  const reply = await room.performOn(`REISSUE ${player.name}`, player);
  if (!reply) return;
  const holder = { name: reply.name, resume: reply.resume, full_name: player.full_name ?? "" };
  await showCards(
    room,
    "New code",
    [holder],
    "Show it to this pupil only. Their old card no longer works.",
  );
}

/**
 * The codes are in the page only while the dialog is open.
 * @param {HostedRoom} room
 * @param {string} title
 * @param {Holder[]} holders
 * @param {string} note
 */
async function showCards(room, title, holders, note) {
  const address = await fetchAddress();
  if (!address)
    throw new CommandError(
      "The server did not give its address. Press “Print cards” to try again.",
    );
  const cards = await Promise.all(holders.map((holder) => card(room, address, holder)));
  const local = address.shared
    ? ""
    : "These QR codes work only on this computer. Restart the server with --lan first.";
  const printButton = h("button", { type: "button", class: "primary" }, "Print");
  printButton.addEventListener("click", () => print());
  const closed = showDialog(title, [
    h("p", { class: "warning" }, `${note} ${local}`.trim()),
    printButton,
    h("ul", { class: "pupil-cards" }, ...cards),
  ]);
  // The dialog would otherwise scroll past the warning, to its Done button below the last card.
  printButton.focus();
  document.body.classList.add("shows-cards");
  await closed;
  document.body.classList.remove("shows-cards");
}

/**
 * @param {HostedRoom} room
 * @param {Address} address
 * @param {Holder} holder
 */
async function card({ link, standings }, { url, site }, { name, resume, full_name }) {
  const qr = await link.request(`QR ${cardLink(url, resume ?? "")}`);
  const about = h(
    "div",
    {},
    h("h3", {}, full_name ? h("bdi", {}, full_name) : isolatedName(name)),
    h("p", {}, isolatedName(standings.title ?? "Bullpen")),
    h("p", { class: "card-code" }, resume ?? ""),
    h(
      "small",
      {},
      `Scan this, or type the code at ${site}. If that address has changed, use the one on the wall. Keep the code to yourself.`,
    ),
  );
  return h("li", {}, qrPicture(qr), about);
}

/** @param {{size: number, squares: string}} qr */
function qrPicture({ size, squares }) {
  const square = (/** @type {number} */ index) =>
    `M${MARGIN + (index % size)} ${MARGIN + Math.floor(index / size)}h1v1h-1z`;
  const d = [...squares].map((dark, index) => (dark === "1" ? square(index) : "")).join("");
  const side = size + 2 * MARGIN;
  const about = { role: "img", "aria-label": "QR code that opens this seat" };
  return svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, "shape-rendering": "crispEdges", ...about },
    svg("path", { d }),
  );
}
