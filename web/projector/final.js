/** Draws a knockout's final as two boards side by side, which show how each is doing and no moves. */

import { findGame } from "../games/index.js";
import { h } from "../ui/dom.js";
import { drawFitted } from "./fit-names.js";
import { gamePhrases, outcomeMark, sideLabel } from "./pair.js";

/** @import { Knockout } from "./knockout.js" */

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
        h("p", { class: "finalist-status" }, gamePhrases(side, standings).join(" · ")),
        outline?.draw(side.board, standings, size) ?? "",
      ),
    );
  drawFitted(element, ...boards);
}
