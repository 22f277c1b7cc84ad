/** What a host can do about one player. */

import { confirmed, showCodeDialog, showDialog } from "../ui/dialog.js";
import { displayName, h, isolatedName } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { showCard } from "./cards.js";
import { ROOM_RULES } from "./room-rules.js";

/** @import { PlayerRow } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

/**
 * @param {HostedRoom} room
 * @param {PlayerRow} player
 */
export async function managePlayer(room, player) {
  if (player.state === "left") return manageLeaver(room, player);
  const { name, bot: isBot } = player;
  const { phase } = room;
  const input = h("input", {
    value: displayName(name),
    required: true,
    autocomplete: "off",
    dir: "auto",
  });
  const titled = (/** @type {string} */ start) => h("span", {}, start, isolatedName(name));
  const admit = player.state === "benched" ? "Let back in" : "Let into this round";
  const choice = await showDialog(titled("Manage "), [h("label", {}, "Name", input)], {
    Rename: "primary",
    ...(player.admissible && { [admit]: "" }),
    ...(player.team && { "Move to a team…": "" }),
    ...(!isBot && { "New resume code": "" }),
    Remove: "danger",
    ...(player.pupil && { Erase: "danger" }),
  });
  if (choice === "Rename") await room.performOn(`RENAME ${name} ${input.value}`, player);
  if (choice === "Let into this round")
    await room.performOn(`ADMIT ${name}`, player, ({ dealt }) => !dealt && !phase.aborted);
  if (choice === "Let back in")
    await room.performOn(`ADMIT ${name}`, player, ({ state }) => state === "benched");
  if (choice === "Move to a team…") await moveToTeam(room, player);
  if (choice === "Erase") await erase(room, player);
  if (choice === "New resume code" && player.pupil) return showCard(room, player);
  if (choice === "New resume code") {
    const reissued = await room.performOn(`REISSUE ${name}`, player);
    const instructions = "Show it to this player only. Their old code no longer works.";
    if (reissued) await showCodeDialog(titled("New code for "), reissued.resume, instructions);
  }
  if (choice === "Remove") {
    const consequence = isBot
      ? "It loses its seat."
      : "They lose their seat and their points, unless you bring them back.";
    if (await confirmed(titled("Remove "), consequence, "Remove"))
      await room.performOn(`KICK ${name}`, player);
  }
}

/**
 * @param {HostedRoom} room
 * @param {PlayerRow} player
 */
async function moveToTeam(room, player) {
  const { teams } = await room.link.request("SETTINGS");
  const others = ROOM_RULES.teams.slice(0, teams ?? 0).filter((team) => team !== player.team);
  const effect =
    room.standings.state === "over"
      ? "It counts from the next match."
      : "It counts from the next round, and earlier rounds stay as they were.";
  const team = await showDialog(
    h("span", {}, "Move ", isolatedName(player.name)),
    [h("p", {}, `They are with the ${player.team}. ${effect}`)],
    Object.fromEntries(others.map((team) => [team, ""])),
  );
  if (team) await room.performOn(`TEAM ${player.name} ${team}`, player, (now) => now.team !== team);
}

/**
 * @param {HostedRoom} room
 * @param {PlayerRow} player
 */
async function manageLeaver(room, player) {
  const { name, removable } = player;
  const title = h("span", {}, "Manage ", isolatedName(name));
  if (!removable) {
    const obstacle = "Another player has taken this name since. Rename or remove them first.";
    await showDialog(title, [h("p", {}, obstacle)]);
    return;
  }
  const about =
    "They have left already. If you remove them, they lose their points, and the others move up.";
  const choices = { "Give the seat back": "", Remove: "danger" };
  const choice = await showDialog(title, [h("p", {}, about)], choices);
  if (choice === "Remove") await room.performOn(`KICK ${name}`, player, (now) => now.removable);
  if (choice === "Give the seat back") {
    const reply = await room.performOn(`ADMIT ${name}`, player, (now) => now.state === "left");
    if (reply?.resume) await showNewCode(name, reply.resume);
  }
}

/**
 * @param {string} name
 * @param {string} code
 */
function showNewCode(name, code) {
  const title = h("span", {}, "New code for ", isolatedName(name));
  return showCodeDialog(title, code, "Show it to this player only.");
}

/**
 * Asks which removed player to bring back.
 * @param {HostedRoom} room
 */
export async function bringBack(room) {
  const removed = async () => (await room.link.send("PLAYERS removed")).rows;
  const players = (await room.link.request("PLAYERS removed")).rows;
  const list = h("select", {}, ...players.map(({ name }) => h("option", {}, displayName(name))));
  const body = [
    h("label", {}, "Player", list),
    h("p", {}, "They get their seat and their points back."),
  ];
  const hasPupils = players.some(({ pupil }) => pupil);
  const choices = { "Bring back": "primary", ...(hasPupils && { Erase: "danger" }) };
  const choice = await showDialog("Bring back a removed player", body, choices);
  if (choice === "Erase") return erase(room, players[list.selectedIndex]);
  if (!choice) return;
  const { name, seat, bot } = players[list.selectedIndex];
  const reply = await room.perform(`ADMIT ${name}`, async () =>
    (await removed()).some((player) => player.seat === seat),
  );
  if (reply?.resume) {
    await showNewCode(name, reply.resume);
  } else if (reply && !bot) {
    toast(`${displayName(name)} is back, and can choose their seat on their home page.`);
  }
}

/**
 * @param {HostedRoom} room
 * @param {PlayerRow} pupil
 */
async function erase(room, { name, seat }) {
  const consequence =
    "Their seat, name and ID are gone for good. The other pupils keep their points.";
  if (
    !(await confirmed(h("span", {}, "Erase ", isolatedName(name)), consequence, "Erase for good"))
  )
    return;
  await room.perform(`FORGET ${name}`, async () => {
    // The name may have passed to somebody else. The server looks among the seated players first.
    const everybody = [
      ...(await room.players()),
      ...(await room.link.send("PLAYERS removed")).rows,
    ];
    return everybody.find((player) => player.name === name)?.seat === seat;
  });
}
