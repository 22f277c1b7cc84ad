/** Adds each game's style sheets to the page, so that no HTML file has to list them. */

import { h } from "../ui/dom.js";
import { GAMES } from "./index.js";

/** @import { Game } from "./interface.d.ts" */

/**
 * Resolves once all have loaded or failed. Wait for it before drawing, or a game may flash unstyled.
 * @param {(game: Game) => URL[]} sheetsOf
 */
export function loadGameStylesheets(sheetsOf = (game) => [game.stylesheet]) {
  const loads = GAMES.flatMap(sheetsOf).map(({ href }) => {
    const link = h("link", { rel: "stylesheet", href });
    document.head.append(link);
    return new Promise((resolve) => {
      link.onload = link.onerror = resolve;
    });
  });
  return Promise.all(loads);
}
