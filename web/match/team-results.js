/** The teams of a match, as the player's page and the host's show them. */

import { dataTable, rankedRow } from "../ui/data-table.js";
import { teamBadge } from "../ui/team-badge.js";
import { placeText } from "./describe.js";

/** @import { TeamRow, TeamTable } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */

const COLUMNS = ["Place", "Team", "Players", "Points"];

/** @param {TeamTable} teams */
const hasScores = ({ rows }) => rows.some((row) => row.points > 0);

/**
 * Which team has won the match, or leads it. Nothing until one has scored.
 * @param {TeamTable} teams
 * @returns {Child[]}
 */
export function teamVerdict(teams) {
  if (!hasScores(teams)) return [];
  const isOver = teams.winner !== undefined;
  const first = teams.rows.filter((row) => row.place === 1);
  if (first.length === 1) return ["The ", teamBadge(first[0].team), isOver ? " win!" : " lead."];
  return [`${first.length} teams ${isOver ? "tie for first" : "are tied for the lead"}.`];
}

/**
 * Latecomers do not add to the number of results that count.
 * @param {TeamRow} row
 */
function playersText({ players, size }) {
  const counted = Math.max(size ?? players, 1);
  if (counted >= players) return String(players);
  return `${players} (${counted === 1 ? "the best result counts" : `the best ${counted} count`})`;
}

/** @param {TeamTable} teams */
export function teamTable(teams) {
  const isScored = hasScores(teams);
  const lines = teams.rows.map((row) =>
    rankedRow(
      row,
      isScored ? placeText(row.place, row.tied) : "–",
      [teamBadge(row.team), row.you ? " (yours)" : ""],
      playersText(row),
      String(Math.round(row.points * 100) / 100),
    ),
  );
  return dataTable(COLUMNS, lines, { label: "Teams" });
}
