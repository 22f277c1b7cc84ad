/** Shows a knockout as it stands: its bracket, its final, or its champion. */

import { byId, fillSlots } from "../ui/dom.js";
import { drawBracket } from "./bracket.js";
import { drawChampion } from "./champion.js";
import { drawFinal } from "./final.js";
import { bracketNote } from "./headings.js";
import { showPanel } from "./panels.js";

/** @import { Knockout } from "./knockout.js" */

/** @param {Knockout} [knockout] With none, nothing of the last one is left on the page. */
export function drawKnockout(knockout) {
  const isOver = knockout?.standings.state === "over";
  const live = isOver ? undefined : knockout;
  if (knockout) showPanel(isOver ? "champion" : "bracket");
  fillSlots({ "bracket-note": live ? bracketNote(live) : "" });
  byId("pairs").hidden = Boolean(live?.final);
  drawFinal(byId("final"), live, "large");
  drawBracket(live?.final ? undefined : live);
  drawChampion(isOver ? knockout : undefined);
}
