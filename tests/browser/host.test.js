/** Running a room from the host's page. */

import assert from "node:assert/strict";
import {
  browserTest,
  createRoom,
  endRound,
  guess,
  openTab,
  press,
  pressInDialog,
  readCode,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { downloaded } from "./support/download.js";
import { startRound } from "./support/start.js";

async function newRoom(classroom) {
  const host = await classroom.open("/host");
  return { host, room: await createRoom(host) };
}

browserTest("the buttons run a round, and the results download", async (classroom) => {
  const { host, room } = await newRoom(classroom);
  await waitForText(host, "bullpen --lan");
  const [screen] = await Promise.all([
    host.context().waitForEvent("page"),
    host.getByRole("link", { name: "Open projector" }).click(),
  ]);
  await waitForText(screen, `nc 127.0.0.1 ${classroom.server.port}`);
  await screen.getByRole("img", { name: "QR code" }).evaluate((image) => image.decode());
  // A tab behind another draws a frame a second, and each click waits for two.
  await host.bringToFront();
  const zoe = await classroom.seat(room, "Zoë");
  await press(host, "Start round 1");
  await zoe.send("WAIT");

  const late = await classroom.phone(room, "Late");
  await press(host, "Manage Late");
  await pressInDialog(host, "Let into this round");
  await waitForText(late, "20 tries left");

  await press(host, "Pause");
  await waitForText(late, "Paused");
  await press(host, "Add a minute");
  await waitForText(screen.getByRole("timer"), /^(5:[45]\d|6:00)$/);
  await press(host, "Continue");
  await waitForText(late, "20 tries left");
  await press(host, "Lock room");
  await waitForText(screen, "The room is locked");
  await press(host, "Unlock room");
  await endRound(host);
  await waitForText(screen, "Nobody solved this one");

  const json = await downloaded(host, () => press(host, "Download rounds JSON"));
  assert.match(JSON.stringify(JSON.parse(json)), /Zoë/);
  await press(host, "Close room…");
  const csv = await downloaded(host, () => pressInDialog(host, "Download and close"));
  assert.match(csv, /^\uFEFF[^\uFEFF\n]*name.*\r\n/);
  assert.match(csv, /Zoë.*\r\n/);
  await waitForText(host, "The room is closed");
  for (const page of [late, screen]) await waitForText(page, "The room has closed.");
});

browserTest("the host renames, rescues and removes a player", async (classroom) => {
  const { host, room } = await newRoom(classroom);
  const phone = await classroom.phone(room, "Ada");
  await press(host, "Manage Ada");
  await host.getByRole("dialog").getByLabel("Name").fill("Grace");
  await host.keyboard.press("Enter");
  await waitForText(phone, "Grace (you)");

  await press(host, "Manage Grace");
  await pressInDialog(host, "New resume code");
  const code = await readCode(host);
  await waitForText(phone, "The host has given your seat a new code.");
  await resumeWithCode(phone, code);
  await waitForText(phone, "Grace (you)");

  await press(host, "Manage Grace");
  await pressInDialog(host, "Remove");
  await waitForText(host, "They lose their seat");
  await pressInDialog(host, "Remove");
  await waitForText(phone, "The host removed you");
});

browserTest(
  "a closed tab gets its room back, and the code shows only on request",
  async (classroom) => {
    const { host, room } = await newRoom(classroom);
    const device = host.context();
    await host.close();
    const reopened = await openTab(device, "/host");
    await press(reopened, `Open Room ${room}`);
    await waitForText(reopened, "Open projector");
    const before = await reopened.content();
    await press(reopened, "Host code…");
    await pressInDialog(reopened, "Show code");
    const code = await readCode(reopened);
    assert(!before.includes(code));

    // Typed into the wrong page, it still leads to the room.
    const other = await classroom.open("/");
    await resumeWithCode(other, code);
    await waitForText(other, "Open projector");
  },
);

browserTest("changing the game in a lobby keeps the other settings", async (classroom) => {
  const { host, room } = await resumeRoom(classroom, "seconds=120 rounds=2 late=play codes=each");
  await press(host, "Change game…");
  await host
    .getByRole("dialog")
    .getByLabel(/^Game(?!s)/)
    .selectOption("Sudoku");
  await host.getByRole("dialog").getByLabel("Allow hints").selectOption("Yes");
  await pressInDialog(host, "Save");
  await waitForText(host, "Sudoku · easy");
  await waitForText(await classroom.phone(room, "Ada"), "Sudoku · easy");
  await startRound(host, 1);
  await waitForText(host, "Round 1 of 2");
  const late = await classroom.seat(room, "Late");
  const { allowed, hints, codes, dealt } = await late.send("STANDINGS");
  assert.deepEqual(
    { allowed, hints, codes, dealt },
    { allowed: 120, hints: "on", codes: "each", dealt: 2 },
  );
});

browserTest("a hostile name stays text on every page", async (classroom) => {
  const name = "<img/src=x><b>&amp;";
  const { host, room } = await newRoom(classroom);
  const screen = await classroom.open(`/screen?room=${room}`);
  const phone = await classroom.phone(room, name);
  for (const page of [host, screen, phone]) await waitForText(page, name);
  await startRound(host, 1);
  await waitForText(screen.locator(".lane"), name);
  for (const page of [host, screen, phone]) {
    assert.equal(await page.locator("img[src=x], bdi > *").count(), 0);
  }
});

browserTest("the host sees who is stuck, and who was suspiciously lucky", async (classroom) => {
  const { room, resume } = await classroom.host("code=2894");
  const host = await classroom.open("/host");
  // Ages every player's last move, in place of waiting for a minute.
  await host.routeWebSocket("/ws", (socket) => {
    socket
      .connectToServer()
      .onMessage((line) => socket.send(line.replace(/"idle":[\d.]+/g, '"idle":75')));
  });
  await host.reload();
  await resumeWithCode(host, resume);
  const ada = await classroom.seat(room, "Ada");
  await classroom.seat(room, "Bob");
  await press(host, "Add a bot…");
  await pressInDialog(host, "Easy");
  await startRound(host, 1);
  await ada.send("WAIT");
  await ada.send("2894");
  await waitForText(host, "1 player may be stuck: Bob");
  await waitForText(host.getByRole("row", { name: "easy bot" }), "Playing");
  await waitForText(host.getByRole("row", { name: "Bob" }), "No move for 1:15");
  await waitForText(host.getByRole("row", { name: "Ada" }), "Very lucky: 1 in 5,040");
});

/** A room made from a terminal, and then run from the host's page. */
async function resumeRoom(classroom, options) {
  const { room, resume } = await classroom.host(options);
  const host = await classroom.open("/host");
  await resumeWithCode(host, resume);
  await waitForText(host, room);
  return { host, room, resume };
}

browserTest("a round waits for offline players until the host ends it", async (classroom) => {
  const { host, room } = await resumeRoom(classroom, "code=2894");
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.seat(room, "Ada");
  const others = [await classroom.seat(room, "Bob"), await classroom.seat(room, "Cy")];
  await startRound(host, 1);
  await ada.send("WAIT");
  await ada.send("2894");
  for (const other of others) other.close();
  for (const page of [host, screen]) await waitForText(page, "Waiting for 2 players");

  await endRound(host);
  await waitForText(host, "Ada wins with 3 points.");
  assert(await host.getByText("is offline").isHidden());
});

browserTest("a latecomer who is offline can be let in", async (classroom) => {
  const { host, room } = await resumeRoom(classroom, "code=2894");
  const ada = await classroom.seat(room, "Ada");
  await startRound(host, 1);
  await ada.send("WAIT");
  const late = await classroom.phone(room, "Late");
  await late.goto("about:blank");
  await waitForText(host.getByRole("row", { name: "Late" }), "Offline");
  await press(host, "Manage Late");
  await pressInDialog(host, "Let into this round");
  await waitForText(host.getByRole("row", { name: "Late" }), "0 tries");
  await late.goBack();
  await waitForText(late, "20 tries left");
});

browserTest("a closed room still gives its host the rounds and the totals", async (classroom) => {
  const { host, room, resume } = await resumeRoom(classroom, "code=2894");
  const ada = await classroom.seat(room, "Ada");
  await classroom.seat(room, "Bob");
  await startRound(host, 1);
  await ada.send("WAIT");
  await ada.send("2894");
  await press(host, "Close room…");
  await pressInDialog(host, "Close only");
  await assertGivesResults(host);
  await host.reload();
  await assertGivesResults(host);
  const elsewhere = await classroom.open("/host");
  await resumeWithCode(elsewhere, resume);
  await assertGivesResults(elsewhere);

  await press(elsewhere, "New room");
  await press(elsewhere, "Create room");
  await waitForText(elsewhere, "Nobody has joined yet");
  assert(await elsewhere.getByText("Ada wins").isHidden());

  async function assertGivesResults(page) {
    await waitForText(page, "The room is closed");
    await waitForText(page, "Ada wins with 2 points.");
    const totals = await downloaded(page, () => press(page, "Download totals CSV"));
    assert.match(totals, /\b1,Ada,2,/);
    const rounds = await downloaded(page, () => press(page, "Download rounds CSV"));
    assert.match(rounds, /odds.*\r\n.*Ada/);
  }
});

browserTest("a new resume code stops the old device, which says why", async (classroom) => {
  const { host, room } = await resumeRoom(classroom, "code=2894");
  const old = await classroom.phone(room, "Ada");
  await startRound(host, 1);
  await waitForText(old, "20 tries left");
  await press(host, "Manage Ada");
  await pressInDialog(host, "New resume code");
  const fresh = await classroom.open("/");
  await resumeWithCode(fresh, await readCode(host));
  await waitForText(old, "The host has given your seat a new code.");
  assert(await old.getByText("20 tries left").isHidden());

  assert(await old.locator("#places").isHidden());
  await guess(fresh, "2894");
  await waitForText(fresh, "You came 1st");
});
