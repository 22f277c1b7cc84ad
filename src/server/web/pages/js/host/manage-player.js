/** What a host can do about one player. */

import { isInRound } from "../net/protocol.js";
import { confirmed, showCodeDialog, showDialog } from "../ui/dialog.js";
import { h, isolatedName } from "../ui/dom.js";

/** @import { SendCommand, Standings } from "../net/protocol.js" */
/** @import { Player } from "./player-list.js" */

/**
 * @param {SendCommand} send
 * @param {Player} player
 * @param {Player[]} everybody
 * @param {Standings} standings
 */
export async function managePlayer(send, player, everybody, standings) {
  if (player.state === "left") return removeLeaver(send, player, everybody);
  const { name, bot: isBot } = player;
  const isLate = isInRound(standings) && !player.dealt;
  const input = h("input", { value: name, required: true, autocomplete: "off", dir: "auto" });
  const titled = (/** @type {string} */ start) => h("span", {}, start, isolatedName(name));
  const choice = await showDialog(titled("Manage "), [h("label", {}, "Name", input)], {
    Rename: "primary",
    ...(isLate && { "Let into this round": "" }),
    ...(!isBot && { "New resume code": "" }),
    Remove: "danger",
  });
  if (choice === "Rename") await send(`RENAME ${name} ${input.value}`);
  if (choice === "Let into this round") await send(`ADMIT ${name}`);
  if (choice === "New resume code") {
    const { resume } = await send(`REISSUE ${name}`);
    const instructions = "Show it to this player only. Their old code no longer works.";
    await showCodeDialog(titled("New code for "), resume, instructions);
  }
  if (choice === "Remove") {
    const consequence = isBot
      ? "It loses its seat."
      : "They lose their seat and their points, and their resume code stops working.";
    if (await confirmed(titled("Remove "), consequence, "Remove")) await send(`KICK ${name}`);
  }
}

/**
 * @param {SendCommand} send
 * @param {Player} player
 * @param {Player[]} everybody
 */
async function removeLeaver(send, { name, seat }, everybody) {
  const title = h("span", {}, "Remove ", isolatedName(name));
  // `KICK` takes a name, which means whoever is seated under it, or else the last to have joined.
  const namesakes = everybody.filter((other) => other.name.toLowerCase() === name.toLowerCase());
  if (namesakes.some((other) => other.state !== "left")) {
    await showDialog(title, [h("p", {}, "Another player now has this name. Rename them first.")]);
  } else if (namesakes.some((other) => other.seat > seat)) {
    const obstacle =
      "A later player also left under this name, and would have to be removed first.";
    await showDialog(title, [h("p", {}, obstacle)]);
  } else {
    const consequence = "They have left already. They lose their points, and the others move up.";
    if (await confirmed(title, consequence, "Remove")) await send(`KICK ${name}`);
  }
}
