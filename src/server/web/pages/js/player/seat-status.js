/** What a seated player is told whenever they have no move to make. */

import { gameText } from "../games/describe.js";
import { verdict } from "../match/describe.js";
import { endingVerdict } from "../match/ending.js";
import { isLastRound } from "../net/protocol.js";
import { h } from "../ui/dom.js";
import { ordinal, plural } from "../ui/format.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Totals, TotalsRow } from "../match/totals.js" */
/** @import { Standings } from "../net/protocol.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */

const NOT_DEALT = "You were not in this round";

/** @type {Record<string, string>} */
const PAUSE_CAUSES = {
  host: "The host has stopped the clock.",
  restart: "The server stopped for a while, so the clock did too.",
  store: "The server cannot save moves just now, so the clock has stopped.",
};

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
  if (standings.state === "paused") {
    return [
      "Paused",
      `${PAUSE_CAUSES[standings.reason] ?? "The clock has stopped."} Your game is safe.`,
    ];
  }
  if (!outcome || standings.rows.find((row) => row.you)?.state === "waiting") {
    return ["You’re in!", latecomerText(standings)];
  }
  return [outcome === "won" ? "You solved it!" : "Not this time", "Others are still playing."];
}

/**
 * A headline and its detail, after a round.
 * @param {Standings} standings
 * @param {Totals} totals
 * @param {GamePanel} panel
 * @param {boolean} [isClosed]
 * @returns {Child[]}
 */
export function resultStatus(standings, totals, panel, isClosed = false) {
  const inRound = standings.rows.find((row) => row.you);
  const inMatch = totals.rows.find((row) => row.you);
  const isFinal = totals.state === "over" && totals.match_rounds > 1;
  const detail = [line(...verdict(totals)), ...answerLines(panel)];
  if (isFinal && inMatch) {
    const headline = totals.scorers ? finalPlace(inMatch) : "No winner";
    return [headline, ...detail, line(`You have ${plural(inMatch.points, "point")}.`)];
  }
  if (!inRound || !inMatch || !panel.outcome) {
    if (isClosed) return [NOT_DEALT, ...detail];
    return ["You’re in!", line(latecomerText(standings)), ...detail];
  }
  const scope = totals.match_rounds > 1 ? " in this round" : "";
  const headline = inRound.solved
    ? `You came ${ordinal(inRound.rank)}${scope}`
    : "Not solved this time";
  return [headline, ...detail, line(ownTotal(inMatch, totals))];
}

/**
 * A headline and its detail, in a room that closed before its table could be fetched.
 * @param {Ending} ending
 * @param {GamePanel} panel
 * @returns {Child[]}
 */
export function endingStatus(ending, panel) {
  const { place, total } = ending.event;
  const headline = ending.isFinal ? "The match is over" : "The match ended early";
  const detail = [line(...endingVerdict(ending)), ...answerLines(panel)];
  if (typeof total !== "number") return [headline, ...detail];
  // Without points a place says little, and if nobody has any then everybody is first.
  const own = total
    ? `You finished ${ordinal(place)} overall, with ${plural(total, "point")}.`
    : "You have 0 points.";
  return [headline, ...detail, line(own)];
}

/**
 * Says that the host has gone, if the player may be waiting for them.
 * @param {Standings} standings
 */
export function hostNote({ host_state, state }) {
  if (state === "over" || !host_state || host_state === "present") return "";
  if (state === "running") {
    return host_state === "left" ? "The host has left. You can still finish this round." : "";
  }
  const gone = host_state === "left" ? "has left" : "is offline";
  return `The host ${gone}. Wait for them to come back, or choose Home. Your seat is kept.`;
}

/** @param {GamePanel} panel */
function answerLines({ game, answer }) {
  const answerLine = answer && game?.player.answerLine?.(answer);
  return answerLine ? [line(...answerLine)] : [];
}

/** @param {Standings} standings */
function latecomerText(standings) {
  if (standings.state === "over") return "This match is over. You will play if there is a rematch.";
  if (!isLastRound(standings)) return "You will play from the next round.";
  return "This is the last round. You will play if the host lets you in, or starts a rematch.";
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
