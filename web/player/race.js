/** What only a room for two has: the offer of a bot, and a rematch that needs both. */

import { findGame } from "../games/index.js";
import { BOT_STRENGTHS } from "../ui/bots.js";
import { byId, h } from "../ui/dom.js";
import { onAction, onEntry } from "../ui/notices.js";

/** @import { Tab } from "../places/tab.js" */
/** @import { Standings } from "../protocol.d.ts" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Tab} tab
 * @param {() => Seat | undefined} currentSeat
 */
export function bindRaceButtons(tab, currentSeat) {
  for (const strength of BOT_STRENGTHS) {
    const id = `bot-${strength}`;
    byId("bot-offer").append(
      h("button", { type: "button", id, "aria-label": `${strength} bot` }, strength),
    );
    onAction(id, async () => currentSeat()?.sendBeforeNextRound(`BOT ${strength}`));
  }
  onAction("rematch", async () => currentSeat()?.sendBeforeNextRound("REMATCH"));
  onEntry("race-again", async () => {
    const name = tab.place?.name ?? "";
    const standings = currentSeat()?.results?.standings;
    if (!standings) return;
    await tab.leave();
    await tab.open(`RACE ${sameGame(standings)} ${name}`);
  });
}

/**
 * The options of `RACE` that ask for this room's game.
 * @param {Standings} standings
 */
function sameGame(standings) {
  const options = findGame(standings.game)?.player.optionsLike(standings) ?? "";
  return `${standings.game} codes=${standings.codes} ${options}`;
}
