/** Removes a run of players at once, for when somebody has flooded the room with seats. */

import { CommandError } from "../net/errors.js";
import { showDialog } from "../ui/dialog.js";
import { displayName, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @import { PlayerRow } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

const LABEL = "Remove and lock";

/** @param {HostedRoom} room */
export async function removeMany(room) {
  // The pupils of a class are removed only one at a time.
  const everybody = (await room.link.request("PLAYERS")).rows.filter(({ pupil }) => !pupil);
  const players = everybody.filter((player) => player.state !== "left");
  if (players.length === 0) throw new CommandError("Nobody has joined yet.");
  const [from, to] = [playerMenu(players), playerMenu(players)];
  const summary = h("p", { role: "status" });
  const chosen = () => [from, to].map((menu) => players[menu.selectedIndex]);
  const summarize = () => {
    const [first, last] = chosen()
      .map((player) => player.seat)
      .sort((a, b) => a - b);
    const count = everybody.filter(({ seat }) => first <= seat && seat <= last).length;
    summary.textContent = `${plural(count, "player")} will be removed, with their points.`;
  };
  for (const menu of [from, to]) menu.addEventListener("change", summarize);
  summarize();
  const body = [
    h("p", {}, "The players are listed in the order that they joined."),
    h("label", {}, "First to remove", from),
    h("label", {}, "Last to remove", to),
    summary,
  ];
  if ((await showDialog("Remove many players", body, { [LABEL]: "danger" })) !== LABEL) return;
  const [first, last] = chosen();
  await room.perform("LOCK");
  await room.perform(`CLEAR ${first.name} ${last.name}`, async () => {
    // A name may have passed to somebody else while the dialog was open.
    const now = (await room.players()).filter((player) => player.state !== "left");
    /** @param {PlayerRow} player */
    const isThere = ({ seat, name }) => now.some((it) => it.seat === seat && it.name === name);
    if (!isThere(first) || !isThere(last)) {
      throw new CommandError("The list of players has changed. Look at it, and choose again.");
    }
    return true;
  });
}

/**
 * It starts at the newest player, so that a slip removes only one.
 * @param {PlayerRow[]} players
 */
function playerMenu(players) {
  const menu = h("select", { dir: "auto" });
  for (const [index, { name }] of players.entries()) {
    menu.add(new Option(`${index + 1}. ${displayName(name)}`));
  }
  menu.selectedIndex = players.length - 1;
  return menu;
}
