/** What a player in a knockout is told whenever they have no move to make. */

import { knockoutVerdict, whySentence } from "../match/knockout-results.js";
import { hasClosed, isLastRound } from "../net/standings.js";
import { h, isolatedName } from "../ui/dom.js";
import { answerLines, endingText, finalPlace, line, noGameText } from "./status-lines.js";

/** @import { StandingsRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */
/** @import { Report } from "./seat-report.js" */

/**
 * A headline and its detail, while a round runs.
 * @param {Report} report
 * @returns {Child[]}
 */
export function pairStatus({ standings, pair }) {
  if (!pair?.ending) return [noGameText(standings)];
  if (pair.opponent && !pair.outcome) {
    const detail = ["Your pair is decided once ", opponentName(pair), " has finished."];
    return [endingText(pair.ending), ...detail];
  }
  const [headline, why] = outcomeText(pair);
  return [headline, line(why), isLastRound(standings) ? "" : line(prospect(pair))];
}

/**
 * A headline and its detail, after a round.
 * @param {Report} report
 * @param {GamePanel} panel
 * @returns {Child[]}
 */
export function knockoutResultStatus({ standings, totals, pair }, panel) {
  const verdict = line(...knockoutVerdict(standings));
  if (!pair) return [noGameText(standings), verdict];
  const [outcome, why] = outcomeText(pair);
  const own = totals?.rows.find((row) => row.you);
  if (standings.state !== "over" || !own) {
    const next = hasClosed(standings) ? "" : line(prospect(pair));
    return [outcome, line(why), ...answerLines(panel), next, verdict];
  }
  const lastPair = [line(outcome, ". ", why), ...answerLines(panel)];
  if (own.name === standings.winner) return ["You are the champion!", ...lastPair];
  return [finalPlace(own), verdict, ...lastPair];
}

/** @param {StandingsRow} pair */
const opponentName = ({ opponent }) => isolatedName(opponent ?? "");

/**
 * Who won the pair, and why.
 * @param {StandingsRow} pair
 * @returns {[Child, string]}
 */
function outcomeText(pair) {
  if (pair.outcome === "bye")
    return ["You got a bye", "It counts as a win, and your game was practice."];
  if (!pair.why) return ["That game was practice", "The bracket was full when you came."];
  const hasWon = pair.outcome === "won";
  const words = hasWon ? ["You beat ", opponentName(pair)] : [opponentName(pair), " beat you"];
  return [h("span", {}, ...words), whySentence(pair.why)];
}

/** @param {StandingsRow} pair One that is decided. */
function prospect({ title, outcome, stake }) {
  if (stake === "practice") return "You have a practice game in every round.";
  if (!title) return "You play on for the places.";
  return outcome === "lost"
    ? "You are out of the running for the title, and play on for the places."
    : "You are still in the running for the title.";
}
