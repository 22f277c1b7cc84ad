/** What the projector shows when a knockout is over: its champion, the podium and every place. */

import { byWalkover } from "../match/knockout-results.js";
import { byId, isolatedName } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { drawFinal } from "./final.js";
import { drawFitted } from "./fit-names.js";
import { labelWidth, PlayerGrid } from "./player-grid.js";
import { fitsPodium, PODIUM_PLACES, placingCell, podiumSteps } from "./ranking.js";

/** @import { Knockout } from "./knockout.js" */
/** @import { Placing } from "./ranking.js" */

/** @type {PlayerGrid<Placing>} */
const placesGrid = new PlayerGrid(byId("places"), { width: 4.6, height: 1.55 }, labelWidth);

/**
 * @param {string | null | undefined} winner
 * @param {boolean} [walkover]
 */
export const championVerdict = (winner, walkover) =>
  winner ? [isolatedName(winner), ` is the champion${byWalkover(walkover)}`] : ["No champion"];

/** @param {Knockout} [knockout] */
export function drawChampion(knockout) {
  const placings = (knockout?.places ?? []).map((row) => ({
    ...row,
    position: row.place,
    isTied: Boolean(row.tied),
    // The total is called points, and not wins, because a bye earns one too.
    result: plural(row.points, "point"),
  }));
  drawFitted(
    byId("champion-title"),
    ...(knockout ? championVerdict(champion(knockout), knockout.standings.walkover) : []),
  );
  const onPodium = drawTopSteps(placings);
  // An earlier win counts for more, so points beside them would seem to be out of order.
  const rest = placings.slice(onPodium).map((placing) => ({ ...placing, result: "" }));
  byId("places").hidden = !rest.length;
  drawFinal(byId("final-result"), knockout, rest.length ? "small" : "large");
  placesGrid.show({ rows: rest, drawRow: placingCell, skipped: onPodium });
}

/**
 * The champion's name, or `null` if the host has since removed them.
 * @param {Knockout} knockout
 */
function champion({ standings: { winner }, places }) {
  return places.some(({ name }) => name === winner) ? winner : null;
}

/**
 * Draws as many of the top three places as can be read on a podium.
 * @param {Placing[]} placings
 * @returns {number} How many players are on it.
 */
function drawTopSteps(placings) {
  const podium = byId("champion-podium");
  for (let places = PODIUM_PLACES; places > 0; places--) {
    const top = placings.filter(({ position }) => position <= places);
    if (fitsPodium(top) && drawFitted(podium, ...podiumSteps(top))) return top.length;
  }
  drawFitted(podium);
  return 0;
}
