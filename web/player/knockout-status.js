/** What a player in a knockout is told whenever they have no move to make. */

import { knockoutVerdict, whySentence } from "../match/knockout-results.js";
import { isLastRound } from "../net/standings.js";
import { h, isolatedName } from "../ui/dom.js";
import { answerLines, finalPlace, line } from "./status-lines.js";

/** @import { Standings, StandingsRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */
/** @import { Report } from "./seat-report.js" */

const LATE = "The knockout has begun without you. You will play from the next round.";
const TOO_LATE = "This is the last round of the knockout. You will play if there is a rematch.";

/**
 * A headline and its detail, while a round runs.
 * @param {Report} report
 * @param {GamePanel} panel
 * @returns {Child[]}
 */
export function pairStatus({ standings, pair }, panel) {
  const isLast = isLastRound(standings);
  if (!pair) return ["You’re in!", isLast ? TOO_LATE : LATE];
  if (pair.opponent && !pair.outcome) {
    const headline = panel.outcome === "won" ? "You solved it!" : "Not solved";
    return [headline, "Your pair is decided once ", opponentName(pair), " has finished."];
  }
  const [headline, why] = outcomeText(pair);
  const next = isLast ? "" : line(prospect(pair));
  return [headline, line(why), next, line("Others are still playing.")];
}

/**
 * A headline and its detail, after a round.
 * @param {Report} report
 * @param {GamePanel} panel
 * @param {boolean} isClosed
 * @returns {Child[]}
 */
export function knockoutResultStatus({ standings, totals, pair }, panel, isClosed) {
  const verdict = line(...knockoutVerdict(isClosed ? closed(standings) : standings));
  const isOver = standings.state === "over";
  if (!pair) {
    if (isClosed) return ["You were not in this round", verdict];
    const next = isOver ? "This knockout is over. You will play if there is a rematch." : LATE;
    return ["You’re in!", line(next), verdict];
  }
  const [outcome, why] = outcomeText(pair);
  const own = totals?.rows.find((row) => row.you);
  if (!isOver || !own) {
    const next = isClosed ? "" : line(prospect(pair));
    return [outcome, line(why), ...answerLines(panel), next, verdict];
  }
  const lastPair = [line(outcome, ". ", why), ...answerLines(panel)];
  if (own.name === standings.winner) return ["You are the champion!", ...lastPair];
  return [finalPlace(own), verdict, ...lastPair];
}

/**
 * @param {Standings} standings
 * @returns {Standings}
 */
const closed = (standings) => ({ ...standings, state: "closed" });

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
