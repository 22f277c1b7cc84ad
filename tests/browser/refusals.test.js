/** A refusal that has several causes is shown with the cause that the server gave. */

import {
  browserTest,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { startRound } from "./support/start.js";
import { Wire } from "./support/wire.js";
import { wiredHost } from "./support/wired-host.js";

const NO_MEMORY = /The server is short of memory just now/;

const refusal = (word, reason) => ({ status: "err", word, reason, message: "No. Type HELP." });
const waitForToast = (page, text) => waitForText(page.locator("#toast"), text);

async function addBot(host) {
  await press(host, "Add a bot…");
  await pressInDialog(host, "Easy");
}

/** Presses with the keyboard, since a quick second click on one spot counts as a double click. */
const pressByKey = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

browserTest("a round that cannot start names the limit that stopped it", async (classroom) => {
  const { host, wire } = await wiredHost(classroom, "");
  for (const [reason, text] of [
    ["memory", NO_MEMORY],
    ["rounds", "This room has had all the rounds that it can hold."],
    ["room-size", "This room has had all the moves that it can hold."],
    ["knockout", "too many players for a knockout"],
    ["one-that-is-new", "The server’s limit for that has been reached."],
  ]) {
    wire.refuse("COUNTDOWN", refusal("limit-reached", reason));
    await pressByKey(host, "Start round 1");
    await waitForToast(host, text);
  }
});

for (const [options, text] of [
  ["format=knockout", "A knockout takes two players."],
  ["codes=players", "Choosing each other’s codes takes two players."],
]) {
  browserTest(`a round with ${options} says that it needs a second player`, async (classroom) => {
    const { host, room } = await wiredHost(classroom, options);
    await classroom.seat(room, "Ada");
    await press(host, "Start round 1");
    await waitForToast(host, text);
  });
}

browserTest("a bot that cannot be added is refused for the right reason", async (classroom) => {
  const { host, wire } = await wiredHost(classroom, "");
  wire.refuse("BOT", refusal("limit-reached", "memory"));
  await addBot(host);
  await waitForToast(host, NO_MEMORY);
});

browserTest("a host whose room is full of bots is told so", async (classroom) => {
  const teacher = await classroom.host("");
  for (let bots = 0; bots < 20; bots++) await teacher.send("BOT");
  const host = await classroom.open("/host");
  await resumeWithCode(host, teacher.resume);
  await addBot(host);
  await waitForToast(host, "This room has all the bots that it can hold.");
});

browserTest("a room that cannot be made is refused for the right reason", async (classroom) => {
  const host = await classroom.open("about:blank");
  const wire = await Wire.attach(host);
  await host.goto("/host");
  for (const [reason, text] of [
    ["memory", NO_MEMORY],
    ["rooms", "The server has all the rooms that it can hold."],
  ]) {
    wire.refuse("HOST", refusal("limit-reached", reason));
    await pressByKey(host, "Create room");
    await waitForToast(host, text);
  }
});

browserTest("a player who is in the round is not said to play the next", async (classroom) => {
  const { host, wire, room } = await wiredHost(classroom, "");
  await classroom.seat(room, "Ada");
  await startRound(host, 1);
  await waitForText(host, "Round 1 of 1");
  await classroom.seat(room, "Bob");
  wire.refuse("ADMIT", refusal("not-allowed", "in-round"));
  await press(host, "Manage Bob");
  await pressInDialog(host, "Let into this round");
  await waitForToast(host, "That player is in this round already.");
});

browserTest("a change that comes too late is not called a clash of settings", async (classroom) => {
  const { host, wire } = await wiredHost(classroom, "");
  await pressByKey(host, "Change game…");
  for (const [reason, text] of [
    ["mid-match", "The format and the teams can change only between matches."],
    ["rounds-played", "This match has had that many rounds already."],
  ]) {
    await host.getByRole("dialog").waitFor();
    wire.refuse("SETTINGS", refusal("bad-option", reason));
    await pressByKey(host, "Save");
    await waitForText(host.getByRole("dialog"), text);
  }
});
