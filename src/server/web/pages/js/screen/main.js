/** The projector's page. It only watches, so it is never sent a resume code or a live secret. */

import { gameText } from "../games/describe.js";
import { loadGameStylesheets } from "../games/stylesheets.js";
import { changesResults, endingOf } from "../match/ending.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { fetchAddress, roomInUrl } from "../net/address.js";
import { coalesced } from "../net/coalesce.js";
import { isDamagedRecord, isServerError } from "../net/errors.js";
import { followHost } from "../net/projector-channel.js";
import { normalizeCode } from "../net/protocol.js";
import { keepConnected } from "../net/reconnect.js";
import { Clock } from "../ui/clock.js";
import { byId, fillSlots, inputById, setCssVariables, showState } from "../ui/dom.js";
import { plural, roundText, waitingText } from "../ui/format.js";
import { onAction } from "../ui/notices.js";
import { numberLookAlikes } from "./labels.js";
import { closedText, notOpenText, roomNotice } from "./notices.js";
import { drawPlayers } from "./players.js";
import { clearResults, drawEnding, drawResults, LEADERS_SHOWN } from "./results.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Message, Standings } from "../net/protocol.js" */

/** The refusals that a mistyped code can get. */
const NOT_A_ROOM = ["no-room", "bad-option", "line-too-long"];

const stopFollowing = followHost();
const stylesheetsLoaded = loadGameStylesheets();
const send = keepConnected({ onConnect, onEvent });
const clock = new Clock(byId("clock"));
/** @type {Standings | undefined} */
let latest;
/** @type {Ending | undefined} */
let ending;
/** @type {Message | undefined} */
let finish;
/** Whether results are on show that no event has made out of date. */
let hasCurrentResults = false;
let isClosed = false;
/** Draws the results that are on show again, since names are fitted to the room that they have. */
let redrawResults = () => {};

async function onConnect() {
  if (isClosed) return;
  await stylesheetsLoaded;
  const { site, terminal } = await fetchAddress();
  fillSlots({ site, terminal });
  setCssVariables(document.body, { "site-letters": site.length });
  const room = roomInUrl();
  if (room) await watch(room);
  else showState("choose");
}

/** @param {Message} event */
function onEvent(event) {
  if (event.word === "standings") draw(/** @type {Standings} */ (event));
  if (event.word === "finish") finish = event;
  if (changesResults(event)) {
    ending = endingOf(event);
    hasCurrentResults = false;
  }
  if (event.word === "closed") onClosed(event.reason);
}

/**
 * Leaves the result on the wall, if there is one.
 * @param {string} [reason]
 */
function onClosed(reason) {
  if (!latest || !(hasCurrentResults || ending)) return showRoomForm(closedText(reason));
  isClosed = true;
  showState("closed");
  fillSlots({ notice: "" });
  if (hasCurrentResults || !ending) return;
  fillSlots({ round: ending.isFinal ? "Final results" : "The match ended early" });
  byId("round-summary").hidden = true;
  redrawResults = drawEnding.bind(null, ending, finish, latest);
  redrawResults();
}

/** @param {string} typed */
async function watch(typed) {
  const code = normalizeCode(typed);
  // Events may have been missed since these came.
  ending = finish = undefined;
  try {
    const standings = /** @type {Standings} */ (await send(`WATCH ${code}`));
    const { room } = standings;
    history.replaceState(history.state, "", `?room=${room}`);
    for (const qr of document.querySelectorAll("img.qr")) qr.setAttribute("src", `/qr/${room}`);
    setCssVariables(document.body, { "room-letters": room.length });
    draw(standings);
  } catch (error) {
    if (isDamagedRecord(error)) return showRoomForm(error.message);
    if (!NOT_A_ROOM.some((word) => isServerError(error, word))) throw error;
    if (!latest) return showRoomForm(notOpenText(code));
    // It closed while the connection was down, so only final results are surely its last.
    hasCurrentResults &&= latest.state === "over";
    onClosed();
  }
}

/** @param {string} reason It stays until another room is shown. */
function showRoomForm(reason) {
  latest = undefined;
  showState("choose");
  fillSlots({ refusal: reason, notice: "" });
  inputById("room").select();
}

/** @param {Standings} standings */
function draw(standings) {
  const { room, state, rows, players, solvers, dealt, locked } = standings;
  if (room !== latest?.room || standings.round !== latest.round) {
    clearResults();
    redrawResults = () => {};
    hasCurrentResults = false;
  }
  latest = standings;
  showState(state);
  clock.set(standings);
  fillSlots({
    room,
    round: roundText(standings),
    game: gameText(standings),
    players: players ? plural(players, "player") : "Waiting for players…",
    solved: `${solvers} of ${dealt} solved`,
    waiting: waitingText(standings),
    notice: roomNotice(standings),
    lock: locked ? "The room is locked" : "",
  });
  numberLookAlikes(rows);
  drawPlayers(standings);
  refreshResults();
}

const refreshResults = coalesced(async () => {
  const standings = latest;
  if (!standings || !hasResults(standings)) return;
  const totals = await fetchTotals(send, standings, LEADERS_SHOWN);
  if (!totals || isClosed) return;
  redrawResults = () => drawResults(standings, totals);
  redrawResults();
  hasCurrentResults = true;
});

new ResizeObserver(() => redrawResults()).observe(byId("results"));
addEventListener("resize", () => latest && drawPlayers(latest));
onAction("choose", async () => {
  await watch(inputById("room").value);
  // A room that somebody has chosen here stays, wherever the host goes.
  if (latest) stopFollowing();
});
