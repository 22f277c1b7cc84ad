/** Draws a knockout's final as two boards side by side, which show how each is doing and no moves. */

import { findGame } from "../games/index.js";
import { h } from "../ui/dom.js";
import { drawFitted } from "./fit-names.js";
import { gamePhrases, outcomeMark, sideLabel, winningReason } from "./pair.js";

/** @import { Standings } from "../protocol.d.ts" */
/** @import { Knockout, Side } from "./knockout.js" */

/**
 * @param {HTMLElement} element
 * @param {Knockout | undefined} knockout
 * @param {"large" | "small"} size
 */
export function drawFinal(element, knockout, size) {
  if (!knockout?.final) return void drawFitted(element);
  const { standings } = knockout;
  const outline = findGame(standings.game)?.projector.outline;
  const boards = knockout
    .sides(knockout.final)
    .map((side) =>
      h(
        "li",
        { class: "finalist", "data-outcome": side.outcome ?? false },
        h("p", {}, side.outcome ? outcomeMark(side) : "", ...sideLabel(side)),
        h("p", { class: "finalist-status" }, statusText(side, standings)),
        outline?.draw(side.board, standings, size) ?? "",
      ),
    );
  drawFitted(element, ...boards);
}

/**
 * @param {Side} side
 * @param {Standings} standings
 */
function statusText(side, standings) {
  const phrases = gamePhrases(side, standings);
  if (side.outcome === "won") {
    return [`Won: ${winningReason(side, standings)}`, ...phrases.slice(-1)].join(" · ");
  }
  return (side.reason === "forfeit" ? ["forfeit"] : phrases).join(" · ");
}
