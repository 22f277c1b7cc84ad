/** The player's page: leads from the home view into a solo game or a seat, and back. */

import { GAMES } from "../games/index.js";
import { loadGameStylesheets } from "../games/stylesheets.js";
import { roomInUrl } from "../net/address.js";
import { isServerError } from "../net/errors.js";
import { normalizeCode } from "../net/protocol.js";
import { keepConnected } from "../net/reconnect.js";
import { ResumeCodes } from "../net/resume-codes.js";
import { BOT_STRENGTHS } from "../ui/bots.js";
import { confirmed, showCodeDialog } from "../ui/dialog.js";
import { byId, focusIfLost, h, inputById, showState } from "../ui/dom.js";
import { ignoreDoubleTaps } from "../ui/double-taps.js";
import { onAction, toast } from "../ui/notices.js";
import { Seat } from "./seat.js";
import { Solo } from "./solo.js";
import { addSoloCard } from "./solo-card.js";
import { forgetUnfinished, UnfinishedList } from "./unfinished-games.js";

/** @import { Message } from "../net/protocol.js" */

const REFRESH_MS = 3000;

/** @type {Record<string, string>} */
const REMOVAL_MESSAGES = {
  kicked: "The host removed you from the room.",
  closed: "The room has closed.",
};

const resumeCodes = new ResumeCodes("player");
const stylesheetsLoaded = loadGameStylesheets();
const send = keepConnected({ onConnect, onEvent, replacedText });
const unfinishedList = new UnfinishedList(continueUnfinished);
/** @type {Solo | Seat | undefined} */
let current;

async function onConnect() {
  await stylesheetsLoaded;
  if (current instanceof Seat && current.isClosed) return;
  if (current instanceof Solo && !current.isSaved) {
    toast("The connection dropped, and your game had not been saved.");
  }
  // Somebody who scans today's QR code does not want yesterday's seat.
  const wantsAnotherRoom = roomInUrl() && roomInUrl() !== resumeCodes.current?.room;
  const resumed = wantsAnotherRoom ? undefined : await resumeCodes.resume(send);
  if (resumed) await enter(resumed);
  else goHome();
}

/** @param {Message} event */
function onEvent(event) {
  if (event.word in REMOVAL_MESSAGES) {
    resumeCodes.forget();
    if (event.word === "closed" && current instanceof Seat && current.hasResult) {
      return current.close();
    }
    goHome();
    toast(REMOVAL_MESSAGES[event.word]);
  } else if (current instanceof Seat) current.onEvent(event);
}

function replacedText() {
  if (current instanceof Solo) return "This game is now open on another tab or device.";
  if (!current) return undefined;
  if (resumeCodes.current?.isQuickRace) return "Your seat is open on another tab or device.";
  // The server gives one reason for a seat that was resumed elsewhere and one that was reissued.
  return "Your seat is open on another tab or device, or it has a new code: ask the host.";
}

/** @param {string} code */
async function continueUnfinished(code) {
  try {
    const resumed = await send(`RESUME ${code}`);
    resumeCodes.save({ code });
    await enter(resumed);
  } catch (error) {
    if (!isServerError(error, "bad-resume")) throw error;
    forgetUnfinished(code);
    unfinishedList.draw();
    toast("Your kept game is gone.");
  }
}

function goHome() {
  current = undefined;
  unfinishedList.draw();
  showState("home");
  byId("bot-offer").hidden = true;
  focusIfLost(byId(inputById("room").value ? "name" : "room"));
}

/** @param {Message} reply One that started, joined or resumed something. */
async function enter(reply) {
  history.replaceState(null, "", "/");
  if (reply.room) {
    current = new Seat(send, reply, resumeCodes.current?.isQuickRace ?? false);
    await current.refresh();
  } else {
    current = new Solo(send, resumeCodes, reply);
    await current.open();
  }
}

/**
 * @param {string} command
 * @param {boolean} isQuickRace
 */
async function takeSeat(command, isQuickRace) {
  const joined = await send(`${command} ${inputById("name").value}`);
  resumeCodes.save({ code: joined.resume, room: joined.room, isQuickRace });
  await enter(joined);
}

async function leave() {
  const isSeated = current instanceof Seat;
  const soloConsequence =
    current instanceof Solo && current.isSaved
      ? "You can continue this game from the home page."
      : "This game is not saved, and will be lost.";
  const consequence = isSeated ? "You give up your seat in this room." : soloConsequence;
  const hasSomethingToLose = isSeated || current?.panel.outcome === "playing";
  if (hasSomethingToLose && !(await confirmed("Leave?", consequence, "Leave"))) return;
  if (isSeated) await send("LEAVE");
  resumeCodes.forget();
  goHome();
}

for (const game of GAMES) {
  addSoloCard(byId("solo-games"), game, async (command) => enter(await send(command)));
}
for (const strength of BOT_STRENGTHS) {
  const id = `bot-${strength}`;
  byId("bots").append(
    h("button", { type: "button", id, "aria-label": `${strength} bot` }, strength),
  );
  onAction(id, () => send(`BOT ${strength}`));
}
onAction("join", () => takeSeat(`JOIN ${normalizeCode(inputById("room").value)}`, false));
onAction("race", () => takeSeat("RACE", true));
resumeCodes.bindResumeForm(send, enter);
onAction("play-again", async () => {
  const command = current instanceof Solo && current.playAgainCommand;
  if (command) await enter(await send(command));
});
onAction("rematch", () => send("START"));
onAction("give-up", async () => current?.panel.giveUp());
onAction("review-button", async () =>
  (current instanceof Solo ? current : current?.panel)?.review(),
);
onAction("leave", leave);
onAction("go-home", async () => goHome());
onAction("show-code", () =>
  showCodeDialog(
    "Your resume code",
    resumeCodes.current?.code ?? "None yet",
    "Type it on another device to carry on there. Anyone who has it can play as you.",
  ),
);

ignoreDoubleTaps();
inputById("room").value = roomInUrl() ?? "";
setInterval(() => current instanceof Seat && current.refresh(), REFRESH_MS);
