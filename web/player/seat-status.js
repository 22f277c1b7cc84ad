/** What a seated player is told whenever they have no move to make. */

import { matchText } from "../games/describe.js";
import { answerIn, findGame } from "../games/index.js";
import { verdict } from "../match/describe.js";
import { endingVerdict } from "../match/ending.js";
import { teamVerdict } from "../match/team-results.js";
import {
  goesOnByItself,
  hasBracket,
  isChoosing,
  isHeld,
  isLastRound,
  ownRow,
} from "../net/standings.js";
import { h, isolatedName } from "../ui/dom.js";
import { ordinal, plural } from "../ui/format.js";
import { teamBadge } from "../ui/team-badge.js";
import { knockoutResultStatus, pairStatus } from "./knockout-status.js";
import { answerLines, finalPlace, line } from "./status-lines.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { MatchTable, Pause, Rival, Standings, TotalRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */
/** @import { GamePanel } from "./game-panel.js" */
/** @import { Report, Results } from "./seat-report.js" */

const NOT_DEALT = "You were not in this round";

/** @type {Record<Pause, string>} */
const PAUSE_CAUSES = {
  host: "The host has stopped the clock.",
  restart: "The server stopped for a while, so the clock did too.",
  store: "The server cannot save moves just now, so the clock has stopped.",
};

/** @type {Partial<Record<Rival, string>>} */
const AWAITED = { stranger: "an opponent", friend: "your friend" };

/**
 * A headline and its detail, before or during a round.
 * @param {Report} report
 * @param {GamePanel} panel
 * @param {boolean} mustChoose Whether the player has a code to choose, and has not yet.
 * @returns {Child[]}
 */
export function waitingStatus(report, panel, mustChoose) {
  const { standings, opponent } = report;
  const { outcome } = panel;
  if (standings.state === "lobby") {
    const awaited = (standings.with && AWAITED[standings.with]) ?? "the host to start";
    const next = standings.starts_in ? "Get ready." : `Waiting for ${awaited}.`;
    return ["You’re in!", `${matchText(standings)}. ${next}`];
  }
  if (standings.state === "paused") {
    return [
      "Paused",
      `${(standings.reason && PAUSE_CAUSES[standings.reason]) ?? "The clock has stopped."} Your game is safe.`,
    ];
  }
  if (isChoosing(standings) && opponent) {
    const game = findGame(standings.game);
    const chosen = mustChoose ? undefined : answerIn(game, opponent);
    return choosingStatus(
      opponent.name,
      chosen ? game?.player.duel?.answerFigure(chosen) : undefined,
    );
  }
  if (hasBracket(standings)) return pairStatus(report, panel);
  if (isChoosing(standings) && ownRow(standings)?.state !== "waiting") {
    return ["You’re in!", "The others are choosing codes. You play once they have."];
  }
  if (!outcome || ownRow(standings)?.state === "waiting") {
    return ["You’re in!", latecomerText(standings)];
  }
  return [outcome === "won" ? "You solved it!" : "Not this time", "Others are still playing."];
}

/**
 * A headline and its detail, while the player chooses another's code.
 * @param {string} name The player whose code it will be.
 * @param {HTMLElement} [chosen]
 * @returns {Child[]}
 */
export function choosingStatus(name, chosen) {
  const headline = h("span", {}, "Choose a code for ", isolatedName(name));
  if (!chosen) return [headline, "If time runs out, they get a random one."];
  return [headline, "You chose ", chosen, ". You can change it until play begins."];
}

/**
 * A headline and its detail, after a round.
 * @param {Results} results
 * @param {GamePanel} panel
 * @param {boolean} [isClosed]
 * @returns {Child[]}
 */
export function resultStatus(results, panel, isClosed = false) {
  const { standings, totals, teams } = results;
  if (hasBracket(standings)) return knockoutResultStatus(results, panel, isClosed);
  const inRound = ownRow(standings);
  const inMatch = totals.rows.find((row) => row.you);
  const isFinal = totals.state === "over" && totals.match_rounds > 1;
  const teamLine = teams ? line(...teamVerdict(teams)) : "";
  const detail = [teamLine, line(...verdict(totals)), ...answerLines(panel)];
  if (isFinal && inMatch) {
    const headline = totals.scorers ? finalPlace(inMatch) : "No winner";
    return [headline, ...detail, line(`You have ${plural(inMatch.points, "point")}.`)];
  }
  if (!inRound || !inMatch || inRound.state === "waiting") {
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
 * @param {boolean} wasKnockout
 * @returns {Child[]}
 */
export function endingStatus(ending, panel, wasKnockout) {
  const { event } = ending;
  const { place, total } = event;
  const team = event.word === "match" && event.winning_team;
  const headline = ending.isFinal ? "The match is over" : "The match ended early";
  // In a knockout, the winner of a round is only that of the player's own pair.
  const verdict = wasKnockout && !ending.isFinal ? "" : line(...endingVerdict(ending));
  const teamLine = team ? line("The ", teamBadge(team), " win!") : "";
  const detail = [teamLine, verdict, ...answerLines(panel)];
  if (typeof total !== "number") return [headline, ...detail];
  // A player with no points is told no place, because it could be a tie of everybody for first.
  const own = total
    ? `You finished ${ordinal(place)} overall, with ${plural(total, "point")}.`
    : "You have 0 points.";
  return [headline, ...detail, line(own)];
}

/**
 * Says that the host has gone, if the player may be waiting for them.
 * @param {Standings} standings
 */
export function hostNote(standings) {
  const { host_state, state } = standings;
  if (goesOnByItself(standings)) return "";
  if (state === "over" || !host_state || host_state === "present") return "";
  if (state === "running") {
    return host_state === "left" ? "The host has left. You can still finish this round." : "";
  }
  const gone = host_state === "left" ? "has left" : "is offline";
  return `The host ${gone}. Wait for them to come back, or choose Home. Your seat is kept.`;
}

/**
 * Says why a match that runs by itself is not going on.
 * @param {Standings} standings
 */
export function holdNote(standings) {
  if (!isHeld(standings)) return "";
  return standings.reason === "host"
    ? "The host is holding the match. The next round waits for them."
    : "The server stopped for a while, so the match is on hold.";
}

/** @param {Standings} standings */
function latecomerText(standings) {
  if (standings.state === "over") return "This match is over. You will play if there is a rematch.";
  if (!isLastRound(standings)) return "You will play from the next round.";
  return "This is the last round. You will play if the host lets you in, or starts a rematch.";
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
