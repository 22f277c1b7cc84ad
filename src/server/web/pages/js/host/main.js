/** The host's page: makes or resumes a room, and keeps its view up to date. */

import { fetchAddress } from "../net/address.js";
import { coalesced, link } from "../net/link.js";
import { Passes } from "../net/passes.js";
import { isInRound } from "../net/wire.js";
import { Clock } from "../ui/clock.js";
import { choose, revealCode } from "../ui/dialog.js";
import { byId, fillSlots, h, rescueFocus, showState } from "../ui/dom.js";
import { attempt, onUse, toast } from "../ui/notices.js";
import { OptionFields } from "../ui/options.js";
import { count, gameText, roundText } from "../ui/words.js";
import { ROUND_OPTIONS, wireControls } from "./controls.js";
import { manage } from "./manage.js";
import { Roster } from "./roster.js";

/** @import { Message, Standings } from "../net/wire.js" */

/** Idle times grow with nothing happening, so no event reports them. */
const REFRESH_MS = 2000;

const STORE_FAILED = "The server cannot save moves, so the clock has stopped. Check its disk.";

/** @type {Record<string, string>} */
const NEXT_BUTTONS = { running: "pause", paused: "continue" };

const passes = new Passes("host");
const ask = link({ restore, hear });
const clock = new Clock(byId("clock"));
const roster = new Roster((name) => attempt(() => manage(ask, name, traits(name))));
/** @type {Standings | undefined} */
let standings;

async function restore() {
  const { site, terminal, shared } = await fetchAddress();
  fillSlots({ site, terminal });
  byId("unshared").hidden = shared;
  const resumed = await passes.resume(ask);
  if (resumed) await enter(resumed);
  else showSetup();
}

/** @param {Message} event */
function hear(event) {
  if (event.word === "standings" && standings) draw(event);
  if (event.word === "paused" && event.reason === "store") toast(STORE_FAILED);
  if (event.word === "closed") closed();
}

function showSetup() {
  standings = undefined;
  showState("setup");
  rescueFocus(byId("setup-title"));
}

function closed() {
  passes.forget();
  showSetup();
  toast("The room is closed.");
}

/** @param {Message} reply One that made or resumed a room. */
async function enter({ room }) {
  byId("projector").setAttribute("href", `/screen?room=${room}`);
  draw(await ask(`WATCH ${room}`));
}

/** @param {Message} message */
function draw(message) {
  const before = standings?.state;
  standings = /** @type {Standings} */ (message);
  const { room, state, round, players, solvers, locked } = standings;
  showState(state);
  clock.set(standings);
  fillSlots({
    room,
    round: `${roundText(standings)}${state === "paused" ? " · Paused" : ""}`,
    game: gameText(standings),
    tally: `${count(players, "player")}${state === "lobby" ? "" : ` · ${solvers} solved`}`,
    start: state === "over" ? "Start a rematch" : `Start round ${round + 1}`,
    lock: locked ? "Unlock room" : "Lock room",
  });
  if (state !== before) rescueFocus(byId(NEXT_BUTTONS[state] ?? "start"));
  refreshRoster();
}

const refreshRoster = coalesced(async () => {
  if (!standings) return;
  const { rows = [] } = await ask("PLAYERS");
  if (standings) roster.draw(rows, standings);
});

/** @param {string} name */
function traits(name) {
  const row = standings?.rows.find((row) => row.name === name);
  const isLate = Boolean(row?.state === "waiting" && standings && isInRound(standings));
  return { isLate, isBot: Boolean(row?.bot) };
}

const basics = new OptionFields([...ROUND_OPTIONS, "rounds"]);
const extras = new OptionFields(["rank", "late", "names"]);
byId("basics").append(basics.element);
byId("extras").append(extras.element);

onUse("create", async () => {
  const hosting = await ask(`HOST ${basics} ${extras}`);
  passes.save({ code: hosting.resume, room: hosting.room });
  await enter(hosting);
});
passes.acceptTyped(ask, enter);
onUse("reveal", async () => {
  const warning = h("p", {}, "Anyone who sees it can run this room. Is this screen on the wall?");
  if (!(await choose("Show your host code?", [warning], { "Show code": "primary" }))) return;
  const advice = "Type it on the host page of any device to run this room from there.";
  await revealCode("Your host code", passes.current?.code ?? "", advice);
});
wireControls(ask, () => standings, closed);
setInterval(refreshRoster, REFRESH_MS);
