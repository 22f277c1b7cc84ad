/** The host's page: leads from the list of rooms into one of them, and back. */

import { followAddress } from "../net/address.js";
import { Projectors } from "../net/projector-channel.js";
import { isInRound } from "../net/standings.js";
import { addBackStop, onBack } from "../places/back.js";
import { Tab } from "../places/tab.js";
import { confirmed, showCodeDialog, showDialog } from "../ui/dialog.js";
import { byId, fillSlots, groupedCode, h } from "../ui/dom.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { briefToast, onAction, toast } from "../ui/notices.js";
import { HostedRoom } from "./hosted-room.js";
import { bindRoomButtons } from "./room-buttons.js";
import { leaveLabel, RoomView } from "./room-view.js";
import { Setup } from "./setup.js";

/** @import { Entered } from "../net/messages.d.ts" */
/** @import { Closure, Event, Standings } from "../protocol.d.ts" */

/** The player list is polled, because no event reports that an idle time has grown. */
const REFRESH_MS = 2000;

/** @type {Partial<Record<Closure, string>>} */
const CLOSED_TEXTS = {
  expired: "The room closed, as no round was started in it for 100 days. Make a new one.",
  deleted: "The room was deleted on the server. Make a new one.",
};

const tab = new Tab("host", { prepare, enter, showHome, onEvent });
const setup = new Setup(tab);
const view = new RoomView();
const projectors = new Projectors((stray) => {
  byId("stray-projector").hidden = !stray;
  fillSlots({ projected: stray?.room ? groupedCode(stray.room) : "no room" });
});
/** @type {HostedRoom | undefined} */
let room;
const refreshAddress = followAddress(({ site, terminal, shared, hostPage }) => {
  setup.rooms.offerMove(hostPage);
  fillSlots({ site, terminal });
  document.body.classList.toggle("browsers-only", !terminal);
  byId("local-only").hidden = shared;
});

/** The address is not awaited, so that a request which hangs cannot keep the host from their room. */
async function prepare() {
  refreshAddress();
}

/** @param {Entered} reply */
async function enter(reply) {
  const standings = await tab.link.send(
    reply.state === "closed" ? "STANDINGS" : `WATCH ${reply.room}`,
  );
  if (room) return room.update(standings);
  addBackStop("/host");
  room = new HostedRoom(tab.link, tab.place?.code ?? "", standings, draw);
  // Only the reply that makes a room has its code.
  if (standings.state !== "closed") projectors.enter(standings.room, Boolean(reply.resume));
  draw();
}

/** @param {Standings} [before] */
function draw(before) {
  if (!room) return;
  const { game, state, title } = room.standings;
  if (game !== before?.game || state !== before.state || title !== before.title)
    tab.hold({ code: room.code, game, state, title, isMissing: false });
  view.draw(room, before);
}

function showHome() {
  if (room) room.isActive = false;
  room = undefined;
  projectors.leave(false);
  setup.show();
}

/** @param {Event} event */
function onEvent(event) {
  if (event.word === "standings") room?.update(event);
  if (event.word !== "closed") return;
  if (event.reason === "lesson") briefToast("The lesson has ended. Every result is kept.");
  // Closing sends the host out too, but their code still leads to the results.
  if (event.reason === "host" || event.reason === "lesson") return tab.link.restart();
  tab.forget();
  tab.goHome();
  toast(CLOSED_TEXTS[event.reason] ?? "The room has closed. Make a new one.");
}

async function leaveRoom() {
  if (room && isInRound(room.standings)) {
    const question = `Leave room ${room.standings.room} in the middle of a round?`;
    const consequence = "The round does not end. You can come back to it from “Your rooms”.";
    if (!(await confirmed(question, consequence, leaveLabel(room.standings)))) return;
  }
  projectors.leave(true);
  tab.goHome();
}

async function showCode() {
  const instructions = "Type it on the host page of any device to run this room from there.";
  await showCodeDialog("Your host code", room?.code ?? "", instructions);
}

onAction("show-code", async () => {
  const warning = h("p", {}, "Anyone who sees it can run this room. Is this screen on the wall?");
  if (await showDialog("Show your host code?", [warning], { "Show code": "primary" })) {
    await showCode();
  }
});
onAction("write-down", showCode);
onAction("summon-projector", async () => projectors.summon());
onAction("new-room", leaveRoom);
onBack(
  () => Boolean(room),
  leaveRoom,
  () => tab.goForward(),
);
bindRoomButtons(() => room);
ignoreDoubleTaps();
setInterval(() => {
  if (!room) setup.rooms.refresh();
  else if (room.standings.state !== "closed") view.refreshPlayers();
}, REFRESH_MS);
fillSlots({ origin: location.origin });
setup.rooms.addRoomsInUrl();
tab.start();
