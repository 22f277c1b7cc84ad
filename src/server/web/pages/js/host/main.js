/** The host's page: makes or resumes a room, and keeps its view up to date. */

import { gameText } from "../games/describe.js";
import { verdict } from "../match/describe.js";
import { matchTable } from "../match/table.js";
import { fetchTotals, hasResults } from "../match/totals.js";
import { fetchAddress } from "../net/address.js";
import { coalesced } from "../net/coalesce.js";
import { ServerError } from "../net/errors.js";
import { keepConnected } from "../net/reconnect.js";
import { ResumeCodes } from "../net/resume-codes.js";
import { Clock } from "../ui/clock.js";
import { confirmed, showCodeDialog, showDialog } from "../ui/dialog.js";
import { byId, fillSlots, focusIfLost, h, setChildren, showState } from "../ui/dom.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { plural, roundText, waitingText } from "../ui/format.js";
import { onAction, reportErrors, toast } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";
import { download } from "./download.js";
import { managePlayer } from "./manage-player.js";
import { PlayerList } from "./player-list.js";
import { bindRoomButtons } from "./room-buttons.js";
import { basicOptions, MORE_OPTIONS } from "./room-options.js";

/** @import { Message, Standings } from "../net/protocol.js" */

/** The player list is polled, because no event reports that an idle time has grown. */
const REFRESH_MS = 2000;
const MAX_LEADERS = 5;

const STORE_FAILED = "The server cannot save moves, so the clock has stopped. Check its disk.";

/** @type {Record<string, string>} */
const FOCUSED_BUTTONS = { running: "pause", paused: "continue", closed: "totals-csv" };

const resumeCodes = new ResumeCodes("host");
const send = keepConnected({ onConnect, onEvent });
const clock = new Clock(byId("clock"));
const playerList = new PlayerList((player, everybody) =>
  reportErrors(async () => standings && managePlayer(send, player, everybody, standings)),
);
/** @type {Standings | undefined} */
let standings;
/** Set from "Download and close" until the room is next entered. */
let isDownloadDue = false;

async function onConnect() {
  const { site, terminal, shared } = await fetchAddress();
  fillSlots({ site, terminal });
  byId("local-only").hidden = shared;
  await resumeRoom();
}

async function resumeRoom() {
  const resumed = await resumeCodes.resume(send);
  if (resumed) await enter(resumed);
  else showSetup();
}

/** @param {Message} event */
function onEvent(event) {
  if (event.word === "standings" && standings) draw(event);
  if (event.word === "paused" && event.reason === "store") toast(STORE_FAILED);
  if (event.word === "closed") onClosed(event);
}

function showSetup() {
  standings = undefined;
  showState("setup");
  focusIfLost(byId("setup-title"));
}

/** @param {Message} event */
function onClosed({ reason }) {
  // Closing sends the host out too, but their code still leads to the results.
  if (reason === "host") return reportErrors(resumeRoom);
  resumeCodes.forget();
  showSetup();
  toast("The room is closed.");
}

/** @param {Message} reply One that made or resumed a room. */
async function enter({ room, state }) {
  byId("projector").setAttribute("href", `/screen?room=${room}`);
  draw(await send(state === "closed" ? "STANDINGS" : `WATCH ${room}`));
  if (isDownloadDue && state === "closed") reportErrors(() => download(send, "csv", "rounds"));
  isDownloadDue = false;
}

/**
 * Closing ends and scores a running round, so the download waits until the closed room is resumed.
 * @param {boolean} wantsDownload
 */
async function closeRoom(wantsDownload) {
  isDownloadDue = wantsDownload;
  try {
    await send("CLOSE");
  } catch (error) {
    // If only the reply was lost, the room has closed all the same.
    if (error instanceof ServerError) isDownloadDue = false;
    throw error;
  }
}

/** @param {Message} message */
function draw(message) {
  const before = standings;
  standings = /** @type {Standings} */ (message);
  const { room, state, match_round, players, solvers, locked } = standings;
  showState(state);
  clock.set(standings);
  fillSlots({
    room,
    round: `${roundText(standings)}${state === "paused" ? " · Paused" : ""}`,
    game: gameText(standings),
    playerCount: `${plural(players, "player")}${state === "lobby" ? "" : ` · ${solvers} solved`}`,
    start: state === "over" ? "Start a rematch" : `Start round ${match_round + 1}`,
    waiting: waitingText(standings),
    lock: locked ? "Unlock room" : "Lock room",
  });
  byId("waiting").hidden = !standings.waiting_for;
  if (standings.round !== before?.round || room !== before.room) byId("match").hidden = true;
  if (state !== before?.state) focusIfLost(byId(FOCUSED_BUTTONS[state] ?? "start"));
  refreshPlayerList();
  refreshMatch();
}

const refreshPlayerList = coalesced(async () => {
  if (!standings) return;
  const { rows = [] } = await send("PLAYERS");
  if (standings) playerList.draw(rows, standings);
});

const refreshMatch = coalesced(async () => {
  if (!standings || !hasResults(standings)) return;
  const totals = await fetchTotals(send, standings, MAX_LEADERS);
  if (!totals) return;
  setChildren(byId("verdict"), ...verdict(totals));
  setChildren(byId("match-table"), matchTable(totals));
  byId("match").hidden = false;
});

const basics = new OptionFields(basicOptions());
const extras = new OptionFields(MORE_OPTIONS);
byId("basic-options").append(basics.element);
byId("more-options").append(extras.element);

onAction("create", async () => {
  const hosting = await send(`HOST ${basics} ${extras}`);
  resumeCodes.save({ code: hosting.resume, room: hosting.room });
  await enter(hosting);
});
resumeCodes.bindResumeForm(send, enter);
onAction("show-code", async () => {
  const warning = h("p", {}, "Anyone who sees it can run this room. Is this screen on the wall?");
  if (!(await showDialog("Show your host code?", [warning], { "Show code": "primary" }))) return;
  const instructions = "Type it on the host page of any device to run this room from there.";
  await showCodeDialog("Your host code", resumeCodes.current?.code ?? "", instructions);
});
onAction("new-room", async () => {
  const consequence = "This page will forget the closed room. Download its results first.";
  if (!(await confirmed("Set up a new room?", consequence, "New room"))) return;
  await send("LEAVE");
  resumeCodes.forget();
  showSetup();
});
bindRoomButtons(send, () => standings, closeRoom);
ignoreDoubleTaps();
setInterval(() => standings?.state !== "closed" && refreshPlayerList(), REFRESH_MS);
