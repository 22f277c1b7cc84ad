/** One player's lane during a round. It shows how much they have done, and never what. */

import { playerLabel } from "../ui/bots.js";
import { h, setCssVariables } from "../ui/dom.js";
import { progressText } from "../ui/format.js";

/** @import { StandingsRow, Standings } from "../net/protocol.js" */

/** Past this many tries, a segment for each would be too thin to see. */
const MAX_SEGMENTS = 30;

/** @type {Partial<Record<StandingsRow["state"], string>>} */
const INACTIVE_LABELS = { waiting: "next round", done: "out", away: "offline", left: "left" };

/**
 * @param {StandingsRow} row
 * @param {Standings} standings
 */
export function lane(row, { game, limit, blanks }) {
  const inactiveLabel = row.solved ? undefined : INACTIVE_LABELS[row.state];
  const share = game === "bulls" ? row.tries / limit : (row.filled ?? 0) / blanks;
  const bar = setCssVariables(h("span", { class: "progress-bar" }), {
    share: row.solved ? 1 : share,
    segments: !row.solved && limit <= MAX_SEGMENTS ? limit : 1,
  });
  return h(
    "li",
    { class: `lane ${row.solved ? "solved" : ""} ${inactiveLabel ? "inactive" : ""}` },
    h(
      "div",
      {},
      row.solved ? h("b", { class: "rank" }, String(row.rank)) : "",
      ...playerLabel(row),
      h(
        "span",
        { class: "progress-text" },
        inactiveLabel ?? `${row.solved ? "✓ " : ""}${progressText(row)}`,
      ),
      bar,
    ),
  );
}
