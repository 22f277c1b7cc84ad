/** The projector's page. It only watches, so it is never sent a resume code or a live secret. */

import { gameText } from "../games/describe.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { roomInUrl } from "../net/address.js";
import { coalesced } from "../net/coalesce.js";
import { normalizeCode } from "../net/codes.js";
import { isDamagedRecord, isServerError, ServerError } from "../net/errors.js";
import { HostFollower } from "../net/projector-channel.js";
import { Link } from "../net/reconnect.js";
import {
  hasBracket,
  hasClosed,
  isContest,
  isHeldUp,
  isInRound,
  sentenceOf,
  withLastStage,
} from "../net/standings.js";
import { Clock } from "../ui/clock.js";
import { byId, displayName, fillSlots, inputById, showState } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { onAction } from "../ui/notices.js";
import { drawContest } from "./contest.js";
import { Countdown } from "./countdown.js";
import { choosingText, planText, tallyText, titleText } from "./headings.js";
import { refreshAddress, showRoomCode } from "./join-info.js";
import { fetchKnockout } from "./knockout.js";
import { drawKnockout } from "./knockout-view.js";
import { numberLookAlikes } from "./labels.js";
import { closedText, notOpenText } from "./notices.js";
import { showPanel } from "./panels.js";
import { drawPlayers } from "./players.js";
import { clearResults, drawResults, LEADERS_SHOWN } from "./results.js";
import { drawSlide } from "./slide.js";
import { drawTeamScores, fetchTeams, withNextTeams } from "./team-scores.js";

/** @import { Closure, ErrorWord, Event, Standings, TeamRow } from "../protocol.d.ts" */
/** @import { Knockout } from "./knockout.js" */

/** The refusals that a mistyped code can get. @type {ErrorWord[]} */
const NOT_A_ROOM = ["no-room", "bad-option", "line-too-long"];

const follower = new HostFollower();
const countdown = new Countdown();
const link = new Link({ onConnect, onEvent, onDrop: () => countdown.stop() });
const { send } = link;
const clock = new Clock(byId("clock"));
/** @type {Standings | undefined} */
let latest;
/** The bracket that is on show. @type {Knockout | undefined} */
let knockout;
/** @type {TeamRow[]} */
let teams = [];
/** Draws the results that are on show again, since names are fitted to the room that they have. */
let redrawResults = () => {};

async function onConnect() {
  const room = roomInUrl();
  // The results of a closed room stay up, though the server shows them only for a while.
  if (latest && hasClosed(latest)) return;
  await Promise.all([refreshAddress(), room && watch(room)]);
}

/** @param {Event} event */
function onEvent(event) {
  if (event.word === "standings") draw(event);
  if (event.word === "wall") refreshSlide();
  if (event.word === "countdown") countdown.announce(event.seconds);
  // Closing puts every watcher out, so the results must be asked for.
  if (event.word === "closed") link.persist(() => watch(event.room, event.reason));
}

/**
 * @param {string} typed
 * @param {Closure} [closure] Why the room has closed, if it is known to have.
 */
async function watch(typed, closure) {
  const code = normalizeCode(typed);
  try {
    const standings = await send(`WATCH ${code} closed`);
    const { room } = standings;
    history.replaceState(history.state, "", `?room=${room}`);
    showRoomCode(room);
    draw(standings);
  } catch (error) {
    if (isDamagedRecord(error)) return showRoomForm(error.message);
    if (!NOT_A_ROOM.some((word) => isServerError(error, word))) throw error;
    if (error instanceof ServerError && error.reason) return showRoomForm(error.message);
    showRoomForm(latest ? closedText(closure) : notOpenText(code));
  }
}

/** @param {string} reason It stays until another room is shown. */
function showRoomForm(reason) {
  latest = undefined;
  follower.update();
  countdown.stop();
  showState("choose");
  fillSlots({ refusal: reason, notice: "" });
  inputById("room").select();
}

/** @param {Standings} sent */
function draw(sent) {
  if (sent.going_over) return showSlide(sent);
  if (latest?.going_over) {
    drawSlide();
    latest = undefined;
  }
  const standings = withNextTeams(withLastStage(sent));
  const { room, state, rows, players, locked, title } = standings;
  const isSameMatch = room === latest?.room && standings.match === latest.match;
  if (!isSameMatch || !hasBracket(standings)) clearKnockout();
  if (!isSameMatch) drawContest();
  if (!isSameMatch || !standings.teams || standings.next_teams !== latest?.next_teams)
    showTeams([], standings);
  if (
    room !== latest?.room ||
    standings.round !== latest.round ||
    standings.voided !== latest.voided
  ) {
    clearResults();
    redrawResults = () => {};
  }
  latest = standings;
  follower.update(standings);
  showState(hasClosed(standings) ? "closed" : state);
  // A bracket stays up until the next has been fetched.
  if (isContest(standings)) showPanel("contest");
  else if (!hasBracket(standings)) showPanel(isInRound(standings) ? "lanes" : "results");
  else if (!knockout) showPanel("bracket");
  clock.set(standings);
  byId("clock").hidden = isContest(standings);
  countdown.follow(standings);
  fillSlots({
    round: titleText(standings),
    plan: planText(standings),
    game: standings.next_teams ? "Next match" : gameText(standings),
    players: players ? plural(players, "player") : "Waiting for players…",
    tally: tallyText(standings),
    choosing: choosingText(standings),
    notice: sentenceOf(standings),
    lock: standings.class ? "Come in with your card" : locked ? "The room is locked" : "",
    brand: displayName(title ?? "Bullpen"),
    title: title ? `${displayName(title)} · ` : "",
  });
  // A class that is not locked also takes newcomers, who need the room's code.
  document.body.classList.toggle("uses-cards", Boolean(standings.class) && locked);
  byId("class-title").classList.toggle("is-long", (title ?? "").length > 14);
  byId("notice").classList.toggle("is-urgent", isHeldUp(standings));
  numberLookAlikes(rows);
  drawPlayers(standings, teams);
  refreshTables();
}

/**
 * These standings may leave out the results, so nothing else is drawn from them.
 * @param {Standings} standings
 */
function showSlide(standings) {
  latest = standings;
  countdown.stop();
  showState("slide");
  fillSlots({ notice: "" });
  refreshSlide();
}

const refreshSlide = coalesced(async () => {
  if (!latest?.going_over) return;
  const slide = await send("WALL");
  // The last slide stays until the standings bring the results back.
  if (slide.view && latest?.going_over) drawSlide(slide);
});

function clearKnockout() {
  if (knockout) drawKnockout(undefined);
  knockout = undefined;
}

/**
 * @param {TeamRow[]} fetched
 * @param {Standings} standings
 */
function showTeams(fetched, standings) {
  teams = fetched;
  drawTeamScores(teams, standings);
}

/** Fetches what the standings leave out. */
const refreshTables = coalesced(async () => {
  const standings = latest;
  if (!standings) return;
  if (isContest(standings)) return drawContest(await send("TOTALS"));
  if (hasBracket(standings)) return refreshKnockout(standings);
  if (standings.teams) await refreshTeams(standings);
  await refreshResults(standings);
});

/** @param {Standings} standings */
async function refreshKnockout(standings) {
  const fetched = await fetchKnockout(send, standings);
  if (!fetched || !isOnShow(standings)) return;
  knockout = fetched;
  drawKnockout(knockout);
}

/** @param {Standings} standings */
async function refreshTeams(standings) {
  const fetched = await fetchTeams(send, standings);
  if (!latest?.teams || !isOnShow(standings)) return;
  showTeams(fetched, latest);
  drawPlayers(latest, teams);
}

/**
 * Whether the projector is still on the round that these standings are of.
 * @param {Standings} standings
 */
const isOnShow = ({ room, round, voided, next_teams }) =>
  room === latest?.room &&
  round === latest.round &&
  voided === latest.voided &&
  next_teams === latest.next_teams;

/** @param {Standings} standings */
async function refreshResults(standings) {
  if (!hasResults(standings)) return;
  const totals = await fetchTotals(send, standings, LEADERS_SHOWN);
  if (!totals) return;
  redrawResults = () => drawResults(standings, totals, teams);
  redrawResults();
}

new ResizeObserver(() => redrawResults()).observe(byId("results"));
const knockoutSize = new ResizeObserver(() => knockout && drawKnockout(knockout));
for (const id of ["bracket", "champion"]) knockoutSize.observe(byId(id));
addEventListener("resize", () => latest && drawPlayers(latest, teams));
onAction("choose", async () => {
  await link.persist(() => watch(inputById("room").value));
  // A room that somebody has chosen here stays, wherever the host goes.
  if (latest) follower.stop();
});
if (!roomInUrl()) {
  showState("choose");
  follower.update();
}
