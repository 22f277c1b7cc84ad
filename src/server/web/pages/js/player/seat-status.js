/** What a seated player is told whenever they have no move to make. */

import { gameText } from "../games/describe.js";
import { verdict } from "../match/describe.js";
import { h } from "../ui/dom.js";
import { ordinal, plural } from "../ui/format.js";

/** @import { Totals, TotalsRow } from "../match/totals.js" */
/** @import { Standings } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */

/** @param {Child[]} children */
const line = (...children) => h("span", { class: "line" }, ...children);

/**
 * A headline and its detail, before or during a round.
 * @param {Standings} standings
 * @param {GamePanel} panel
 * @param {boolean} isQuickRace
 * @returns {Child[]}
 */
export function waitingStatus(standings, { outcome }, isQuickRace) {
  if (standings.state === "lobby") {
    const awaited = isQuickRace ? "an opponent" : "the host to start";
    return ["You’re in!", `${gameText(standings)}. Waiting for ${awaited}.`];
  }
  if (standings.state === "paused") return ["Paused", "The clock has stopped. Your game is safe."];
  if (!outcome || standings.rows.find((row) => row.you)?.state === "waiting") {
    return ["You’re in!", "You will play from the next round."];
  }
  return [outcome === "won" ? "You solved it!" : "Not this time", "Others are still playing."];
}

/**
 * A headline and its detail, after a round.
 * @param {Standings} standings
 * @param {Totals} totals
 * @param {GamePanel} panel
 * @returns {Child[]}
 */
export function resultStatus(standings, totals, { game, outcome, answer }) {
  const inRound = standings.rows.find((row) => row.you);
  const inMatch = totals.rows.find((row) => row.you);
  const isFinal = totals.state === "over" && totals.match_rounds > 1;
  const answerLine = answer && game?.player.answerLine?.(answer);
  const detail = [line(...verdict(totals)), ...(answerLine ? [line(...answerLine)] : [])];
  if (isFinal && inMatch) {
    const headline = totals.scorers ? finalPlace(inMatch) : "No winner";
    return [headline, ...detail, line(`You have ${plural(inMatch.points, "point")}.`)];
  }
  if (!inRound || !inMatch || !outcome) {
    return ["You’re in!", line("You will play from the next round."), ...detail];
  }
  const scope = totals.match_rounds > 1 ? " in this round" : "";
  const headline = inRound.solved
    ? `You came ${ordinal(inRound.rank)}${scope}`
    : "Not solved this time";
  return [headline, ...detail, line(ownTotal(inMatch, totals))];
}

/** @param {TotalsRow} row */
const finalPlace = ({ place, tied }) =>
  `You ${tied ? "tied for" : "finished"} ${ordinal(place)} overall`;

/**
 * @param {TotalsRow} row
 * @param {Totals} totals
 */
function ownTotal({ place, tied, points }, { scorers }) {
  const total = plural(points, "point");
  if (!scorers) return `You have ${total}.`;
  return `You are ${tied ? "tied for " : ""}${ordinal(place)} overall, with ${total}.`;
}
