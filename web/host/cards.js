/** The pupils' cards, each with a code and a QR link. Only the host's page ever shows one. */

import { cardLink, fetchAddress } from "../net/address.js";
import { CommandError } from "../net/errors.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { button, displayName, h, isolatedName, svg } from "../ui/dom.js";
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
  const missing = rows.filter(({ resume }) => !resume).map(({ name }) => name);
  if (!missing.length) return showCards(room, "Cards", printable, "");
  const note = `${plural(missing.length, "card")} cannot be printed again, because your host code has changed. The old cards still work.`;
  const offer = `Give ${plural(missing.length, "pupil a new code", "pupils new codes")}…`;
  if (await showCards(room, "Cards", printable, note, offer)) await renewCards(room, missing);
}

/**
 * Replaces the codes that cannot be printed, and shows the new cards.
 * @param {HostedRoom} room
 * @param {string[]} names
 */
async function renewCards(room, names) {
  const question = `Replace ${plural(names.length, "card")}?`;
  const consequence =
    "Each old card stops working. A pupil who is using one is sent out until you hand them the new card. Every seat and result is kept.";
  if (!(await confirmed(question, consequence, "Replace"))) return;
  const { link } = room;
  const theirCards = async () =>
    (await link.send("CARDS")).rows.filter(({ name }) => names.includes(name));
  // After a drop this skips the pupils who already have their new codes.
  const renewed = await link.persist(async () => {
    if (!room.isActive) return undefined;
    const due = (await theirCards()).filter(({ resume }) => !resume);
    await Promise.all(due.map(({ name }) => link.send(`REISSUE ${name}`)));
    return theirCards();
  });
  if (renewed) await showCards(room, "New cards", renewed, "The old cards no longer work.");
}

/**
 * Shows a pupil's present card, so that a slip cancels nothing. If the server cannot work out the
 * present code, the pupil gets a new one.
 * @param {HostedRoom} room
 * @param {PlayerRow} player
 */
export async function showCard(room, player) {
  const { rows } = await room.link.request("CARDS");
  const present = rows.find(({ name }) => name === player.name);
  if (present?.resume) {
    const note =
      "Show it to this pupil only. If somebody else may have their card, replace the code, and that card stops working.";
    if (!(await showCards(room, "Current code", [present], note, "Replace this code"))) return;
  } else {
    const consequence =
      "The code on their card cannot be shown. A new code stops that card working.";
    if (!(await confirmed("Replace their card?", consequence, "Replace this code"))) return;
  }
  await showNewCard(room, player);
}

/**
 * Replaces a pupil's code, and shows the new card.
 * @param {HostedRoom} room
 * @param {PlayerRow} player
 */
async function showNewCard(room, player) {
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
 * @param {string} [offer] The label of a button beside Print, which closes the dialog.
 * @returns {Promise<boolean>} Whether that button was pressed.
 */
async function showCards(room, title, holders, note, offer) {
  const address = await fetchAddress();
  if (!address)
    throw new CommandError(
      "The server did not give its address. Press “Print cards” to try again.",
    );
  const cards = await Promise.all(holders.map((holder) => card(room, address, holder)));
  const local = address.shared
    ? ""
    : "These QR codes work only on this computer. Restart the server with --lan first.";
  const printButton = cards.length
    ? button("Print", () => print(), { class: "primary" })
    : undefined;
  const offerButton = offer ? h("button", { value: offer }, offer) : "";
  const closed = showDialog(title, [
    h("p", { class: "warning" }, `${note} ${local}`.trim()),
    h("div", { class: "row" }, printButton ?? "", offerButton),
    h("ul", { class: "pupil-cards" }, ...cards),
  ]);
  // The dialog would otherwise scroll past the warning, to its Done button below the last card.
  printButton?.focus();
  document.body.classList.add("shows-cards");
  const pressed = await closed;
  document.body.classList.remove("shows-cards");
  return pressed === offer;
}

/**
 * @param {HostedRoom} room
 * @param {Address} address
 * @param {Holder} holder
 */
async function card({ link, standings }, { url, site }, { name, resume, full_name }) {
  const qr = await link.request(`QR ${cardLink(url, resume ?? "")}`);
  const hasTwoNames = full_name && full_name !== displayName(name);
  const about = h(
    "div",
    {},
    h("h3", {}, full_name ? h("bdi", {}, full_name) : isolatedName(name)),
    h("p", {}, isolatedName(standings.title ?? "Bullpen")),
    hasTwoNames ? h("p", {}, "On the wall: ", isolatedName(name)) : "",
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
