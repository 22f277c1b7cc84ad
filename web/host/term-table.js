/** The term's table on the host's page. */

import { dataTable } from "../ui/data-table.js";
import { byId, h, setChildren } from "../ui/dom.js";
import { exportLine } from "./download.js";

/** @import { TermRow } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

/** The text above the table gives this number too. */
const MATCHES_SHOWN = 6;

/** @param {HostedRoom} room */
export async function drawTerm(room) {
  const reply = await room.link.send(exportLine(room.code, "csv", "term"));
  if (!room.isActive) return;
  const rows = /** @type {(TermRow & Record<string, unknown>)[]} */ (reply.rows);
  // The heading of each match's column starts with the match's number.
  const matches = Object.keys(rows[0] ?? {})
    .filter((key) => /^\d/.test(key))
    .slice(-MATCHES_SHOWN);
  const lines = rows
    .sort((a, b) => b.points - a.points)
    .map((row) => {
      const figures = [
        row.points,
        row.matches,
        row.solved,
        ...matches.map((key) => row[key] ?? ""),
      ];
      const name = h("th", { scope: "row" }, h("bdi", {}, row.full_name));
      return h("tr", {}, name, ...figures.map((figure) => h("td", {}, String(figure))));
    });
  const table = dataTable(["Name", "Points", "Matches", "Solved", ...matches], lines, {
    label: "The term’s table",
  });
  const frame = byId("term-table");
  // A wide table scrolls sideways, and a keyboard can scroll only what it can reach.
  frame.tabIndex = matches.length ? 0 : -1;
  setChildren(frame, matches.length ? table : "The table appears after the first round.");
}
