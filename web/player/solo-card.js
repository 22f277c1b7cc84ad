/** A game's card on the home page, from which it is played solo. */

import { h } from "../ui/dom.js";
import { onEntry } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";

/** @import { Game } from "../games/interface.d.ts" */
/** @import { NewCommand } from "./solo.js" */

/**
 * @param {HTMLElement} parent
 * @param {Game} game
 * @param {(command: NewCommand) => Promise<void>} start
 */
export function addSoloCard(parent, { id, title, blurb, player }, start) {
  const fields = new OptionFields(player.options);
  const card = h(
    "form",
    { id: `play-${id}`, class: "card stack" },
    h("h2", {}, title),
    h("p", { class: "muted" }, blurb),
    fields.element,
    h("button", { type: "submit", "aria-label": `Play solo: ${title}` }, "Play solo"),
  );
  parent.append(card);
  onEntry(card.id, () => start(`NEW ${id} ${fields}`));
}
