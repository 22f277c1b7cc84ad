/** The rules of the game that is being played, or waited for. */

import { findGame } from "../games/index.js";
import { byId, setChildren } from "../ui/dom.js";

let drawn = "";

/**
 * @param {string} id
 * @param {boolean} isOpen Applied only when it changes, so that the player can fold or unfold them.
 */
export function drawRules(id, isOpen) {
  if (drawn === `${id} ${isOpen}`) return;
  drawn = `${id} ${isOpen}`;
  const rules = findGame(id)?.player.rules();
  byId("rules").hidden = !rules;
  byId("rules").toggleAttribute("open", isOpen);
  setChildren(byId("rules-text"), ...(rules ?? []));
}
