/** A seated player's own result, whenever they have no move to make. The server says what is next. */

import { matchText, resultText } from "../games/describe.js";
import { answerIn, findGame } from "../games/index.js";
import { verdict } from "../match/describe.js";
import { teamVerdict } from "../match/team-results.js";
import { hasBracket, isChoosing, ownRow } from "../net/standings.js";
import { h, isolatedName } from "../ui/dom.js";
import { ordinal, plural } from "../ui/format.js";
import { knockoutResultStatus, pairStatus } from "./knockout-status.js";
import { answerLines, endingText, finalPlace, line, noGameText } from "./status-lines.js";

/** @import { MatchTable, Standings, StandingsRow, TotalRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */
/** @import { Report, Results } from "./seat-report.js" */

/**
 * A headline and its detail, before or during a round.
 * @param {Report} report
 * @returns {Child[]}
 */
export function waitingStatus(report) {
  const { standings, opponent } = report;
  if (standings.state === "lobby") return [noGameText(standings), matchText(standings)];
  if (standings.state === "paused") return ["Paused"];
  if (isChoosing(standings) && opponent) {
    const game = findGame(standings.game);
    // Until the player has chosen, `OPPONENT` shows the random code that would be used.
    const chosen = standings.situation === "chosen" ? answerIn(game, opponent) : undefined;
    return choosingStatus(
      opponent.name,
      chosen ? game?.player.duel?.answerFigure(chosen) : undefined,
    );
  }
  if (hasBracket(standings)) return pairStatus(report);
  const own = ownRow(standings);
  if (!own?.ending) return [noGameText(standings)];
  return [endingText(own.ending), own.solved ? resultText(own, standings) : ""];
}

/**
 * A headline and its detail, while the player chooses another's code.
 * @param {string} name The player whose code it will be.
 * @param {HTMLElement} [chosen]
 * @returns {Child[]}
 */
export function choosingStatus(name, chosen) {
  const headline = h("span", {}, "Choose a code for ", isolatedName(name));
  return chosen ? [headline, "You chose ", chosen, "."] : [headline];
}

/**
 * A headline and its detail, after a round.
 * @param {Results} results
 * @param {GamePanel} panel
 * @returns {Child[]}
 */
export function resultStatus(results, panel) {
  const { standings, totals, teams } = results;
  if (hasBracket(standings)) return knockoutResultStatus(results, panel);
  const inRound = ownRow(standings);
  const inMatch = totals.rows.find((row) => row.you);
  const teamLine = teams ? line(...teamVerdict(teams)) : "";
  const detail = [teamLine, line(...verdict(totals)), ...answerLines(panel)];
  if (standings.state === "over" && totals.match_rounds > 1 && inMatch) {
    const headline = totals.scorers ? finalPlace(inMatch) : "No winner";
    const total = line(`You have ${plural(inMatch.points, "point")}.`);
    return [headline, total, line(lastRoundText(inRound, standings)), ...detail];
  }
  if (!inRound?.ending || !inMatch) return [noGameText(standings), ...detail];
  const total = line(ownTotal(inMatch, totals));
  if (!inRound.solved) return [endingText(inRound.ending), ...detail, total];
  const headline = `You came ${ordinal(inRound.rank)}${totals.match_rounds > 1 ? " in this round" : ""}`;
  return [headline, line(earnedText(inRound, standings)), ...detail, total];
}

/**
 * @param {StandingsRow} row A solver's.
 * @param {Standings} standings
 */
const earnedText = (row, standings) =>
  `${resultText(row, standings)} · +${plural(row.earned ?? 0, "point")}`;

/**
 * @param {StandingsRow | undefined} row
 * @param {Standings} standings
 */
function lastRoundText(row, standings) {
  if (!row?.ending) return "";
  if (!row.solved) return `Last round: ${endingText(row.ending).toLowerCase()}.`;
  return `Last round: ${ordinal(row.rank)} · ${earnedText(row, standings)}`;
}

/**
 * @param {TotalRow} row
 * @param {MatchTable} totals
 */
function ownTotal({ place, tied, points }, { scorers }) {
  const total = plural(points, "point");
  if (!scorers) return `You have ${total}.`;
  return `You are ${tied ? "tied for " : ""}${ordinal(place)} overall, with ${total}.`;
}
