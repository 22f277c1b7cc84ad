/** What a host can do about one player. */

import { choose, confirmed, revealCode } from "../ui/dialog.js";
import { h, nameTag } from "../ui/dom.js";

/** @import { Ask } from "../net/wire.js" */

/**
 * @param {Ask} ask
 * @param {string} name
 * @param {object} traits
 * @param {boolean} traits.isBot
 * @param {boolean} traits.isLate Whether they are sitting out a round that is under way.
 */
export async function manage(ask, name, { isBot, isLate }) {
  const input = h("input", { value: name, required: true, autocomplete: "off", dir: "auto" });
  const titled = (/** @type {string} */ start) => h("span", {}, start, nameTag(name));
  const choice = await choose(titled("Manage "), [h("label", {}, "Name", input)], {
    Rename: "primary",
    ...(isLate && { "Let into this round": "" }),
    ...(!isBot && { "New resume code": "" }),
    Remove: "danger",
  });
  if (choice === "Rename") await ask(`RENAME ${name} ${input.value}`);
  if (choice === "Let into this round") await ask(`ADMIT ${name}`);
  if (choice === "New resume code") {
    const { resume } = await ask(`REISSUE ${name}`);
    const advice = "Show it to this player only. Their old code no longer works.";
    await revealCode(titled("New code for "), resume, advice);
  }
  if (choice === "Remove") {
    const loss = isBot
      ? "It loses its seat."
      : "They lose their seat, and their resume code stops working.";
    if (await confirmed(titled("Remove "), loss, "Remove")) await ask(`KICK ${name}`);
  }
}
