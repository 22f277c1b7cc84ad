/** The player's page: leads from the home view into a solo game or a seat, and back. */

import { linkedRoom } from "../net/address.js";
import { link } from "../net/link.js";
import { Passes } from "../net/passes.js";
import { tidyCode } from "../net/wire.js";
import { STRENGTHS } from "../ui/bots.js";
import { confirmed, revealCode } from "../ui/dialog.js";
import { byId, h, inputById, rescueFocus, showState } from "../ui/dom.js";
import { onUse, toast } from "../ui/notices.js";
import { OptionFields } from "../ui/options.js";
import { Seat } from "./seat.js";
import { Solo } from "./solo.js";

/** @import { Message } from "../net/wire.js" */

const REFRESH_MS = 3000;

/** @type {Record<string, string>} */
const FAREWELLS = { kicked: "The host removed you from the room.", closed: "The room has closed." };

const passes = new Passes("player");
const ask = link({ restore, hear });
/** @type {Solo | Seat | undefined} */
let current;

async function restore() {
  // Somebody who scans today's QR code does not want yesterday's seat.
  const wantsAnotherRoom = linkedRoom() && linkedRoom() !== passes.current?.room;
  const resumed = wantsAnotherRoom ? undefined : await passes.resume(ask);
  if (resumed) await enter(resumed);
  else goHome();
}

/** @param {Message} event */
function hear(event) {
  if (event.word in FAREWELLS) {
    passes.forget();
    goHome();
    toast(FAREWELLS[event.word]);
  } else if (current instanceof Seat) current.hear(event);
}

function goHome() {
  current = undefined;
  showState("home");
  byId("offer").hidden = true;
  rescueFocus(byId(inputById("room").value ? "name" : "room"));
}

/** @param {Message} reply One that started, joined or resumed something. */
async function enter(reply) {
  history.replaceState(null, "", "/");
  if (reply.room) {
    current = new Seat(ask, reply, passes.current?.isQuickRace ?? false);
    await current.refresh();
  } else {
    current = new Solo(ask, passes, reply);
    if (reply.word === "started") await current.keep();
  }
}

/**
 * @param {string} command
 * @param {boolean} isQuickRace
 */
async function takeSeat(command, isQuickRace) {
  const joined = await ask(`${command} ${inputById("name").value}`);
  passes.save({ code: joined.resume, room: joined.room, isQuickRace });
  await enter(joined);
}

async function leave() {
  const isSeated = current instanceof Seat;
  const loss = isSeated ? "You give up your seat in this room." : "This game will be forgotten.";
  const hasStake = isSeated || current?.table.outcome === "playing";
  if (hasStake && !(await confirmed("Leave?", loss, "Leave"))) return;
  if (isSeated) await ask("LEAVE");
  passes.forget();
  goHome();
}

for (const [game, option] of [
  ["bulls", "digits"],
  ["sudoku", "level"],
]) {
  const fields = new OptionFields([option]);
  byId(`${game}-options`).append(fields.element);
  onUse(`play-${game}`, async () => enter(await ask(`NEW ${game} ${fields}`)));
}
for (const strength of STRENGTHS) {
  const id = `bot-${strength}`;
  byId("bots").append(
    h("button", { type: "button", id, "aria-label": `${strength} bot` }, strength),
  );
  onUse(id, () => ask(`BOT ${strength}`));
}
onUse("join", () => takeSeat(`JOIN ${tidyCode(inputById("room").value)}`, false));
onUse("race", () => takeSeat("RACE", true));
passes.acceptTyped(ask, enter);
onUse("again", async () => current instanceof Solo && enter(await ask(current.again)));
onUse("rematch", () => ask("START"));
onUse("give-up", async () => current?.table.giveUp());
onUse("ask-review", async () => current?.table.review());
onUse("leave", leave);
onUse("reveal", () =>
  revealCode(
    "Your resume code",
    passes.current?.code ?? "None yet",
    "Type it on another device to carry on there. Anyone who has it can play as you.",
  ),
);

inputById("room").value = linkedRoom() ?? "";
setInterval(() => current instanceof Seat && current.refresh(), REFRESH_MS);
