/** The buttons that run a room. */

import { CommandError, isServerError } from "../net/errors.js";
import { goesOnByItself, hasBracket, isHeld, isInRound } from "../net/standings.js";
import { BOT_STRENGTHS } from "../ui/bots.js";
import { confirmed, showDialog, showForm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { DOUBLE_TAP_MS } from "../ui/double-taps.js";
import { onAction, toast } from "../ui/notices.js";
import { printCards } from "./cards.js";
import { addPupils, changeTitle } from "./class-list.js";
import { download } from "./download.js";
import { canPause, isStarting } from "./hosted-room.js";
import { bringBack } from "./manage-player.js";
import { removeMany } from "./remove-many.js";
import { RoomForm } from "./room-form.js";

/** @import { HostedRoom } from "./hosted-room.js" */

/** @type {Record<string, (room: HostedRoom) => Promise<unknown>>} */
const ACTIONS = {
  start,
  pause: (room) => room.performInRound("PAUSE", canPause),
  continue: (room) =>
    room.performInRound("CONTINUE", (now) => now.state === "paused" || isHeld(now)),
  lock: (room) => room.perform(room.standings.locked ? "UNLOCK" : "LOCK"),
  csv: ({ link, code }) => download(link, code, "csv", "rounds"),
  json: ({ link, code }) => download(link, code, "json", "rounds"),
  "totals-csv": ({ link, code }) => download(link, code, "csv", "totals"),
  "totals-json": ({ link, code }) => download(link, code, "json", "totals"),
  "term-csv": ({ link, code }) => download(link, code, "csv", "term"),
  "add-pupils": addPupils,
  cards: printCards,
  retitle: changeTitle,
  extend,
  end: endRound,
  cancel: cancelStart,
  void: takeBack,
  "bring-back": bringBack,
  change: changeGame,
  bot: addBot,
  clear: clearAbsent,
  "clear-many": removeMany,
  close: (room) => (room.standings.class ? endLesson(room) : closeRoom(room)),
};

/** @param {() => HostedRoom | undefined} currentRoom */
export function bindRoomButtons(currentRoom) {
  for (const [id, action] of Object.entries(ACTIONS)) {
    onAction(id, async () => {
      const room = currentRoom();
      if (room) await action(room);
    });
  }
}

/** @param {HostedRoom} room */
async function start(room) {
  if (isInRound(room.standings)) return;
  const { round } = room.standings;
  const settings = await room.link.request("SETTINGS");
  // A duel needs no countdown, because it begins with time to choose codes.
  const isDuel = settings.codes === "players";
  try {
    await room.perform(
      isDuel ? "START" : "COUNTDOWN",
      (now) => now.round === round && !isInRound(now) && !isStarting(now),
    );
  } catch (error) {
    // The round began by itself while this was on its way.
    if (!isServerError(error, "round-running")) throw error;
  }
}

/**
 * Cancels a countdown. If its round has just begun, this takes that round back.
 * @param {HostedRoom} room
 */
async function cancelStart(room) {
  await room.perform("VOID", (now, pressed) => now.round === pressed.round && isStarting(now));
}

/** @param {HostedRoom} room */
async function takeBack(room) {
  const { voidable, match_round } = room.standings;
  const consequence =
    "Nobody keeps any points from it. You can then start it again, with a new secret.";
  if (!(await confirmed(`Take back round ${match_round}?`, consequence, "Take back"))) return;
  // The number makes this safe to send again, and keeps it from reaching a later round.
  const reply = await room.perform(`VOID round=${voidable}`);
  if (reply?.used_up)
    toast("The secret that you chose is used up, so the round will have a new one.");
}

let extendedAt = -Infinity;

/** @param {HostedRoom} room */
async function extend(room) {
  // The server accepts any number of EXTENDs, so the page ignores a quick second key press.
  const pressedAt = performance.now();
  if (pressedAt - extendedAt < DOUBLE_TAP_MS) return;
  await room.performInRound("EXTEND 60", (now, pressed) => now.allowed === pressed.allowed);
  extendedAt = pressedAt;
}

/** @param {HostedRoom} room */
async function endRound(room) {
  const { standings } = room;
  const inPairs =
    standings.undecided === 0
      ? "Every pair is decided, so only practice games are cut short."
      : "Each pair is decided as it stands. If neither has solved it, whoever is nearer wins.";
  const consequence = hasBracket(standings)
    ? inPairs
    : "Players who have not solved it get no points for this round.";
  if (await confirmed("End the round now?", consequence, "End round", room.phase)) {
    await room.performInRound("END", isInRound);
  }
}

/** @param {HostedRoom} room */
async function clearAbsent(room) {
  const consequence =
    "This removes the offline players who have never made a move. Pupils on your class list stay.";
  if (await confirmed("Clear absent players?", consequence, "Clear", room.phase)) {
    await room.perform("CLEAR");
  }
}

/** @param {HostedRoom} room */
async function changeGame(room) {
  // A match that runs by itself is held meanwhile, because a round would leave no time to save.
  const holds = goesOnByItself(room.standings);
  if (holds) await room.performInRound("PAUSE", goesOnByItself);
  try {
    await editSettings(room);
  } finally {
    if (holds) await room.performInRound("CONTINUE", isHeld);
  }
}

/** @param {HostedRoom} room */
async function editSettings(room) {
  const settings = await room.link.request("SETTINGS");
  const isMidMatch = room.standings.state === "between";
  const form = new RoomForm(room.link.request, settings, isMidMatch);
  const body = [form.basics.element, form.extras.element];
  await showForm("Change the game", body, "Save", async () => {
    await room.perform(`SETTINGS ${await form.read()}`).catch((error) => {
      if (!isServerError(error, "round-running")) throw error;
      throw new CommandError(
        "A round is running. Your changes are still here, so save them once it has ended.",
      );
    });
  });
}

/** @param {HostedRoom} room */
async function addBot(room) {
  const about = h("p", {}, "It plays at a human pace, and is left out of the downloads.");
  const choices = Object.fromEntries(BOT_STRENGTHS.map((strength) => [strength, ""]));
  const strength = await showDialog("Add a bot", [about], choices);
  if (!strength) return;
  /** @type {number | undefined} */
  let botsBefore;
  await room.perform(`BOT ${strength}`, async () => {
    const bots = (await room.players()).filter((player) => player.bot).length;
    botsBefore ??= bots;
    return bots === botsBefore;
  });
}

/** @param {HostedRoom} room */
async function closeRoom(room) {
  const consequence = "Everybody is sent out. The results stay in your list of rooms.";
  const choice = await showDialog("Close the room?", [h("p", {}, consequence)], {
    "Download and close": "primary",
    "Close only": "danger",
  });
  if (!choice) return;
  await room.perform("CLOSE", (now) => now.state !== "closed");
  // Closing ends and scores a running round, so the download comes after it.
  if (choice === "Download and close") await download(room.link, room.code, "csv", "rounds");
}

/** @param {HostedRoom} room */
async function endLesson(room) {
  const consequence =
    "An unfinished match or round is scored as it stands, and cannot be taken back afterwards. Everybody is sent out. Every seat, card and result is kept for next time.";
  if (await confirmed("End the lesson?", consequence, "End lesson")) await room.perform("CLOSE");
}
