/** What a host can do about one player. */

import { confirmed, showCodeDialog, showDialog } from "../ui/dialog.js";
import { h, isolatedName } from "../ui/dom.js";

/** @import { SendCommand } from "../net/protocol.js" */

/**
 * @param {SendCommand} send
 * @param {string} name
 * @param {object} player
 * @param {boolean} player.isBot
 * @param {boolean} player.isLate Whether they are sitting out a round that is under way.
 */
export async function managePlayer(send, name, { isBot, isLate }) {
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
      : "They lose their seat, and their resume code stops working.";
    if (await confirmed(titled("Remove "), consequence, "Remove")) await send(`KICK ${name}`);
  }
}
