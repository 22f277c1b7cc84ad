/** Adds each game's style sheet to the page, so that no HTML file has to list them. */

import { h } from "../ui/dom.js";
import { GAMES } from "./index.js";

/** Resolves once all have loaded or failed. Wait for it before drawing, or a game may flash unstyled. */
export function loadGameStylesheets() {
  const loads = GAMES.map(({ stylesheet }) => {
    const link = h("link", { rel: "stylesheet", href: stylesheet.href });
    document.head.append(link);
    return new Promise((resolve) => {
      link.onload = link.onerror = resolve;
    });
  });
  return Promise.all(loads);
}
