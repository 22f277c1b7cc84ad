/** One player's lane during a round. It shows how much they have done, and never what. */

import { progressText, timeText } from "../games/describe.js";
import { findGame } from "../games/index.js";
import { isChoosing, isLastRound } from "../net/standings.js";
import { h, setCssVariables } from "../ui/dom.js";
import { wallLabel } from "./labels.js";

/** @import { SeatState, Standings, StandingsRow } from "../protocol.d.ts" */

/** More segments than this would be too thin to see. */
const MAX_SEGMENTS = 30;

/** @type {Partial<Record<SeatState, string>>} */
const INACTIVE_LABELS = { waiting: "next round", done: "out", away: "offline", left: "left" };

/**
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
function whyInactive({ solved, state }, standings) {
  if (solved) return undefined;
  return state === "waiting" && isLastRound(standings) ? "joined late" : INACTIVE_LABELS[state];
}

/**
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
export function lane(row, standings) {
  const inactiveLabel = whyInactive(row, standings);
  const { share = 0, segments = 1 } =
    findGame(standings.game)?.projector.laneProgress(row, standings) ?? {};
  const figure = row.solved && standings.rank === "time" ? timeText : progressText;
  const progress = isChoosing(standings) ? "" : figure(row, standings);
  const bar = setCssVariables(h("span", { class: "progress-bar" }), {
    share: row.solved ? 1 : share,
    segments: !row.solved && segments <= MAX_SEGMENTS ? segments : 1,
  });
  return h(
    "li",
    { class: `lane ${row.solved ? "solved" : ""} ${inactiveLabel ? "inactive" : ""}` },
    row.solved ? h("b", { class: "rank" }, String(row.rank)) : "",
    ...wallLabel(row),
    h("span", { class: "progress-text" }, inactiveLabel ?? `${row.solved ? "✓ " : ""}${progress}`),
    bar,
  );
}
