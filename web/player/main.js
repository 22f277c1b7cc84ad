/** The player's page: leads from the home view into a solo game or a seat, and back. */

import { roomInUrl, takeCardInUrl } from "../net/address.js";
import { addBackStop, onBack } from "../places/back.js";
import { lessonOverText } from "../places/describe.js";
import { Tab } from "../places/tab.js";
import { showCodeDialog } from "../ui/dialog.js";
import { fillSlots } from "../ui/dom.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { onAction, onEntry, toast } from "../ui/notices.js";
import { bindOwnDevice, openCard } from "./card.js";
import { Home } from "./home.js";
import { bindInvitation } from "./invitation.js";
import { bindRaceButtons } from "./race.js";
import { Seat } from "./seat.js";
import { newSoloGame, Solo } from "./solo.js";

/** @import { Entered } from "../net/messages.d.ts" */
/** @import { Event } from "../protocol.d.ts" */
/** @import { NewCommand } from "./solo.js" */

const REFRESH_MS = 3000;

const REMOVAL_MESSAGES = {
  kicked:
    "The host removed you from the room. If that was a mistake, ask them to bring you back, and then choose your seat here.",
  closed: "The room has closed. You can join another, or play on your own.",
};

const tab = new Tab("player", { prepare, enter, showHome, onEvent });
const home = new Home(tab, startSolo);
/** @type {Solo | Seat | undefined} */
let current;

async function prepare() {
  if (current instanceof Solo && !tab.place) {
    tab.goHome();
    toast("The connection dropped, and your game had not been saved.");
  }
}

/** @param {Entered} reply */
function enter(reply) {
  if (reply.room) {
    if (current instanceof Seat) current.resume(reply);
    else show(() => new Seat(tab, reply));
  } else if (reply.outcome) {
    if (current instanceof Solo) current.resume(reply);
    else show(() => new Solo(tab, reply));
  }
}

/** @param {NewCommand} command */
async function startSolo(command) {
  const { started, failure } = await newSoloGame(tab, command);
  show(() => new Solo(tab, started, failure));
}

/** @param {() => Solo | Seat} create */
function show(create) {
  addBackStop("/");
  current?.dispose();
  current = create();
  fillSlots({ code: tab.place?.code ?? "" });
}

function showHome() {
  current?.dispose();
  current = undefined;
  fillSlots({ code: "" });
  home.show();
}

/** @param {Event} event */
async function onEvent(event) {
  if (!(current instanceof Seat)) return;
  if (event.word !== "kicked" && event.word !== "closed") return current.onEvent(event);
  const { place } = tab;
  if (place && event.word === "closed" && event.reason === "lesson") {
    if (place.keptFor === "lesson") tab.saved.forget(place.code);
    tab.goHome();
    return toast(lessonOverText(place));
  }
  // A removed player's place is kept, because the host may bring them back.
  if (event.word === "closed") {
    if (place && (await tab.enterClosed(place, tab.link.request))) return;
    tab.forget();
  }
  tab.goHome();
  toast(REMOVAL_MESSAGES[event.word]);
}

onEntry("play-again", async () => {
  const command = current instanceof Solo && current.playAgainCommand;
  if (command) await startSolo(command);
});
bindRaceButtons(tab, () => (current instanceof Seat ? current : undefined));
bindInvitation();
bindOwnDevice(tab);
onAction("give-up", async () => current?.panel.giveUp());
onAction("review-button", async () =>
  (current instanceof Solo ? current : current?.panel)?.review(),
);
onAction("leave", async () => current?.leave());
for (const id of ["go-home", "step-out"]) onAction(id, async () => current?.stepOut());
onBack(
  () => Boolean(current),
  async () => current?.stepOut(),
  () => tab.goForward(),
);
onAction("show-code", () =>
  showCodeDialog(
    "Your resume code",
    tab.place?.code ?? "None yet",
    "Type it on another device to carry on there. Anyone who has it can play as you.",
  ),
);
document.addEventListener("keydown", (event) => {
  if (current instanceof Seat) current.choice.onKeyDown(event);
  current?.panel.onKeyDown(event);
});
addEventListener("beforeunload", (event) => {
  if (current?.panel.hasUnsentMoves) event.preventDefault();
});
ignoreDoubleTaps();
setInterval(() => {
  tab.leaveIfExpired();
  if (current instanceof Seat) current.poll();
  else if (!tab.place && !current && !document.hidden) home.rooms.refresh();
}, REFRESH_MS);

// Somebody who scans today's QR code does not want yesterday's seat.
if (roomInUrl() && roomInUrl() !== tab.place?.room) tab.saved.inThisTab = undefined;
const card = takeCardInUrl();
if (card) openCard(tab, card);
else tab.start();
addEventListener("hashchange", () => {
  const next = takeCardInUrl();
  if (next) openCard(tab, next);
});
