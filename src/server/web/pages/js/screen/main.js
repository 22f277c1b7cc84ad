/** The projector's page. It only watches, so it is never sent a resume code or a live secret. */

import { fetchAddress, linkedRoom } from "../net/address.js";
import { link } from "../net/link.js";
import { isInRound, isRefusal, tidyCode } from "../net/wire.js";
import { playerTag } from "../ui/bots.js";
import { Clock } from "../ui/clock.js";
import { byId, fill, fillSlots, h, inputById, showState } from "../ui/dom.js";
import { onUse, toast } from "../ui/notices.js";
import { count, gameText, roundText } from "../ui/words.js";
import { lane } from "./lane.js";
import { results } from "./results.js";
import { Wall } from "./wall.js";

/** @import { Message, Standings } from "../net/wire.js" */

const ask = link({ restore, hear });
const clock = new Clock(byId("clock"));
const arrivals = new Wall(byId("arrivals"), [6, 20, 42]);
const lanes = new Wall(byId("lanes"), [7, 18, 36, 52]);

async function restore() {
  const { site, terminal } = await fetchAddress();
  fillSlots({ site, terminal });
  const room = linkedRoom();
  if (!room) return showState("choose");
  try {
    await watch(room);
  } catch (error) {
    if (!isRefusal(error, "no-room")) throw error;
    abandon("That room is not open. Check the code.");
  }
}

/** @param {Message} event */
function hear(event) {
  if (event.word === "standings") draw(/** @type {Standings} */ (event));
  if (event.word === "closed") abandon("The room has closed.");
}

/** @param {string} typed */
async function watch(typed) {
  const standings = /** @type {Standings} */ (await ask(`WATCH ${tidyCode(typed)}`));
  const { room } = standings;
  history.replaceState(null, "", `?room=${room}`);
  for (const image of document.querySelectorAll("img.qr")) image.setAttribute("src", `/qr/${room}`);
  draw(standings);
}

/** @param {string} reason */
function abandon(reason) {
  history.replaceState(null, "", location.pathname);
  showState("choose");
  toast(reason);
}

/** @param {Standings} standings */
function draw(standings) {
  const { room, state, rows, players, solvers, locked } = standings;
  showState(state);
  clock.set(standings);
  fillSlots({
    room,
    round: roundText(standings),
    game: gameText(standings),
    players: players ? count(players, "player") : "Waiting for players…",
    solved: `${solvers} of ${players} solved`,
    lock: locked ? "The room is locked" : "",
  });
  const present = rows.filter((row) => row.state !== "left" || row.solved);
  const isPlaying = isInRound(standings);
  const arrived = state === "lobby" ? present : [];
  arrivals.show(arrived, players, (row) => h("li", {}, h("div", {}, ...playerTag(row))));
  lanes.show(isPlaying ? present : [], players, (row) => lane(row, standings));
  fill(byId("results"), ...(isPlaying || state === "lobby" ? [] : results(standings)));
}

onUse("choose", () => watch(inputById("room").value));
