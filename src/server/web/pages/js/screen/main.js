/** The projector's page. It only watches, so it is never sent a resume code or a live secret. */

import { gameText } from "../games/describe.js";
import { loadGameStylesheets } from "../games/stylesheets.js";
import { changesResults, endingOf } from "../match/ending.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { fetchAddress, roomInUrl } from "../net/address.js";
import { coalesced } from "../net/coalesce.js";
import { isDamagedRecord, isServerError } from "../net/errors.js";
import { isInRound, normalizeCode } from "../net/protocol.js";
import { keepConnected } from "../net/reconnect.js";
import { playerLabel } from "../ui/bots.js";
import { Clock } from "../ui/clock.js";
import { byId, fillSlots, h, inputById, showState } from "../ui/dom.js";
import { plural, roundText, waitingText } from "../ui/format.js";
import { onAction, toast } from "../ui/notices.js";
import { dealtCount } from "./dealt.js";
import { lane } from "./lane.js";
import { PlayerGrid } from "./player-grid.js";
import { clearResults, drawEnding, drawResults, LEADERS_SHOWN } from "./results.js";

/** @import { Ending } from "../match/ending.js" */
/** @import { Message, Standings, StandingsRow } from "../net/protocol.js" */

const stylesheetsLoaded = loadGameStylesheets();
const send = keepConnected({ onConnect, onEvent });
const clock = new Clock(byId("clock"));
/** @type {PlayerGrid<StandingsRow>} */
const lobbyGrid = new PlayerGrid(byId("lobby-grid"), [6, 20, 42]);
/** @type {PlayerGrid<StandingsRow>} */
const lanes = new PlayerGrid(byId("lanes"), [7, 18, 36, 52]);
/** @type {Standings | undefined} */
let latest;
/** @type {Ending | undefined} */
let ending;
/** @type {Message | undefined} */
let finish;
/** Whether results are on show that no event has made out of date. */
let hasCurrentResults = false;
let isClosed = false;

async function onConnect() {
  if (isClosed) return;
  await stylesheetsLoaded;
  const { site, terminal } = await fetchAddress();
  fillSlots({ site, terminal });
  const room = roomInUrl();
  if (!room) return showState("choose");
  try {
    await watch(room);
  } catch (error) {
    if (isDamagedRecord(error)) return showRoomForm(error.message);
    if (!isServerError(error, "no-room")) throw error;
    showRoomForm("That room is not open. Check the code.");
  }
}

/** @param {Message} event */
function onEvent(event) {
  if (event.word === "standings") draw(/** @type {Standings} */ (event));
  if (event.word === "finish") finish = event;
  if (changesResults(event)) {
    ending = endingOf(event);
    hasCurrentResults = false;
  }
  if (event.word === "closed") onClosed();
}

/** Leaves the result on the wall, if there is one. */
function onClosed() {
  if (!latest || !(hasCurrentResults || ending)) return showRoomForm("The room has closed.");
  if (!hasCurrentResults && ending) {
    drawEnding(ending, finish, latest);
    fillSlots({ round: ending.isFinal ? "Final results" : "The match ended early" });
    byId("round-summary").hidden = true;
  }
  isClosed = true;
  history.replaceState(null, "", location.pathname);
  showState("closed");
}

/** @param {string} typed */
async function watch(typed) {
  const standings = /** @type {Standings} */ (await send(`WATCH ${normalizeCode(typed)}`));
  const { room } = standings;
  // Events may have been missed since these came.
  ending = finish = undefined;
  history.replaceState(null, "", `?room=${room}`);
  for (const image of document.querySelectorAll("img.qr")) image.setAttribute("src", `/qr/${room}`);
  draw(standings);
}

/** @param {string} reason */
function showRoomForm(reason) {
  latest = undefined;
  history.replaceState(null, "", location.pathname);
  showState("choose");
  toast(reason);
}

/** @param {Standings} standings */
function draw(standings) {
  const { room, state, rows, players, solvers, locked } = standings;
  if (room !== latest?.room || standings.round !== latest.round) {
    clearResults();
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
    solved: `${solvers} of ${dealtCount(standings)} solved`,
    waiting: waitingText(standings),
    lock: locked ? "The room is locked" : "",
  });
  const present = rows.filter((row) => row.state !== "left" || row.solved);
  const isPlaying = isInRound(standings);
  const arrived = state === "lobby" ? present : [];
  lobbyGrid.show(arrived, players, (row) => h("li", {}, h("div", {}, ...playerLabel(row))));
  lanes.show(isPlaying ? present : [], players, (row) => lane(row, standings));
  refreshResults();
}

const refreshResults = coalesced(async () => {
  const standings = latest;
  if (!standings || !hasResults(standings)) return;
  const totals = await fetchTotals(send, standings, LEADERS_SHOWN);
  if (!totals || isClosed) return;
  drawResults(standings, totals);
  hasCurrentResults = true;
});

onAction("choose", () => watch(inputById("room").value));
