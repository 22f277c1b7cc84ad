/** A contest on the wall: one live table, since its rounds pass too quickly to be watched. */

import { contestTable } from "../match/contest.js";
import { sentenceOf } from "../net/standings.js";
import { byId, displayName, fillSlots, setChildren, setCssVariables } from "../ui/dom.js";
import { PAGE_MS, pageOf } from "./paging.js";

/** @import { MatchTable } from "../protocol.d.ts" */

/** A table with more rows than this is split into two columns. */
const SHORT_TABLE = 12;
const ROWS_ON_A_PAGE = 36;

/** @type {MatchTable | undefined} */
let shown;
let turns = 0;

/** @param {MatchTable} [totals] Without them, the wall is cleared for another match. */
export function drawContest(totals) {
  shown = totals;
  if (!totals) turns = 0;
  const { first, size, pages } = pageOf(totals?.rows ?? [], ROWS_ON_A_PAGE, turns);
  const height = size > SHORT_TABLE ? Math.ceil(size / 2) : size;
  const starts = height < size ? [first, first + height] : [first];
  const table = (/** @type {number} */ start) =>
    totals ? contestTable(totals, start, Math.min(start + height, first + size)) : "";
  const tables = byId("contest-tables");
  setCssVariables(tables, { rows: Math.max(height, SHORT_TABLE), columns: starts.length });
  setChildren(tables, ...starts.map(table));
  const page = pages > 1 ? ` Page ${(turns % pages) + 1} of ${pages}.` : "";
  fillSlots({ lead: totals ? displayName(sentenceOf(totals)) + page : "" });
}

setInterval(() => {
  turns++;
  drawContest(shown);
}, PAGE_MS);
