/** A contest's live table, as the projector and the host's page show it. */

import { dataTable, rankedRow } from "../ui/data-table.js";
import { plural } from "../ui/format.js";
import { tableLabel } from "../ui/name-cell.js";

/** @import { MatchTable, PlayerRow, TotalRow } from "../protocol.d.ts" */

/**
 * A program's timeouts and refused lines.
 * @param {PlayerRow | TotalRow} row
 */
export const faultCounts = ({ timeouts, refused }) => [
  ...(timeouts ? [plural(timeouts, "timeout")] : []),
  ...(refused ? [`${refused} refused`] : []),
];

/** @type {Partial<Record<TotalRow["state"], string>>} */
const ABSENCES = { benched: "Benched", away: "Offline" };

/** @param {TotalRow} row */
const meanText = ({ average_tries, margin }) =>
  [average_tries, margin].flatMap((figure) => figure?.toFixed(2) ?? []).join(" ± ");

/**
 * Some of a contest's rows. The leaders are marked, and so is whoever is too close to them to call.
 * @param {MatchTable} totals
 * @param {number} from
 * @param {number} to
 */
export function contestTable({ rows, scorers, too_close: leaders = 1 }, from, to) {
  const lines = rows.slice(from, to).map((row, index) => {
    const faults = [ABSENCES[row.state], ...faultCounts(row)].filter(Boolean).join(" · ");
    const figures = [String(row.solved), meanText(row), faults];
    const line = rankedRow(row, row.solved ? String(row.place) : "", tableLabel(row), ...figures);
    line.classList.toggle("leader", scorers > 0 && from + index < leaders);
    return line;
  });
  return dataTable(["Place", "Name", "Solved", "Mean tries", "Faults"], lines, {
    label: "Contest",
  });
}
