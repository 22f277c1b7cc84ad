/** One player's lane during a round. It shows how much they have done, and never what. */

import { playerTag } from "../ui/bots.js";
import { h, measure } from "../ui/dom.js";
import { progressText } from "../ui/words.js";

/** @import { Row, Standings } from "../net/wire.js" */

/** Past this many tries, a notch for each would be a blur. */
const MOST_NOTCHES = 30;

/** @type {Partial<Record<Row["state"], string>>} */
const ABSENCES = { waiting: "next round", done: "out", away: "offline", left: "left" };

/**
 * @param {Row} row
 * @param {Standings} standings
 */
export function lane(row, { game, limit, blanks }) {
  const absence = row.solved ? undefined : ABSENCES[row.state];
  const share = game === "bulls" ? row.tries / limit : (row.filled ?? 0) / blanks;
  const track = measure(h("span", { class: "track" }), {
    share: row.solved ? 1 : share,
    notches: !row.solved && limit <= MOST_NOTCHES ? limit : 1,
  });
  return h(
    "li",
    { class: `lane ${row.solved ? "solved" : ""} ${absence ? "absent" : ""}` },
    h(
      "div",
      {},
      row.solved ? h("b", { class: "rank" }, String(row.rank)) : "",
      ...playerTag(row),
      h("span", { class: "progress" }, absence ?? `${row.solved ? "✓ " : ""}${progressText(row)}`),
      track,
    ),
  );
}
