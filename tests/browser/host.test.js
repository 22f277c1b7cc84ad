/** Running a room from the host's page. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { answer, lesson, openTab, press, readCode, see, typeCode } from "./support/classroom.js";

async function createRoom(classroom) {
  const host = await classroom.open("/host");
  await press(host, "Create room");
  await see(host, "Nobody has joined yet");
  return { host, room: await host.locator(".invite .code").textContent() };
}

/** The text of the file that an action downloads. */
async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}

lesson("the buttons run a round, and the results download", async (classroom) => {
  const { host, room } = await createRoom(classroom);
  await see(host, "bullpen --lan");
  const [screen] = await Promise.all([
    host.context().waitForEvent("page"),
    host.getByRole("link", { name: "Open projector" }).click(),
  ]);
  await see(screen, `nc 127.0.0.1 ${classroom.server.port}`);
  await screen.getByRole("img", { name: "QR code" }).evaluate((image) => image.decode());
  // A tab behind another draws a frame a second, and each click waits for two.
  await host.bringToFront();
  const zoe = await classroom.seat(room, "Zoë");
  await press(host, "Start round 1");
  await zoe.ask("WAIT");

  const late = await classroom.phone(room, "Late");
  await press(host, "Manage Late");
  await answer(host, "Let into this round");
  await see(late, "20 tries left");

  await press(host, "Pause");
  await see(late, "Paused");
  await press(host, "Add a minute");
  await see(screen.getByRole("timer"), /^(5:[45]\d|6:00)$/);
  await press(host, "Continue");
  await see(late, "20 tries left");
  await press(host, "Lock room");
  await see(screen, "The room is locked");
  await press(host, "Unlock room");
  await press(host, "End round");
  await answer(host, "End round");
  await see(screen, "Nobody solved this one");

  const json = await downloaded(host, () => press(host, "Download JSON"));
  assert.match(JSON.stringify(JSON.parse(json)), /Zoë/);
  await press(host, "Close room…");
  const csv = await downloaded(host, () => answer(host, "Download and close"));
  assert.match(csv, /^\uFEFF[^\uFEFF\n]*name.*\r\n/);
  assert.match(csv, /Zoë.*\r\n/);
  await see(host, "Set up a match");
  for (const page of [late, screen]) await see(page, "The room has closed.");
});

lesson("the host renames, rescues and removes a player", async (classroom) => {
  const { host, room } = await createRoom(classroom);
  const phone = await classroom.phone(room, "Ada");
  await press(host, "Manage Ada");
  await host.getByRole("dialog").getByLabel("Name").fill("Grace");
  await host.keyboard.press("Enter");
  await see(phone, "Grace (you)");

  await press(host, "Manage Grace");
  await answer(host, "New resume code");
  const code = await readCode(host);
  await phone.reload();
  await see(phone, `Your place in room ${room} is gone.`);
  await typeCode(phone, code);
  await see(phone, "Grace (you)");

  await press(host, "Manage Grace");
  await answer(host, "Remove");
  await see(host, "They lose their seat");
  await answer(host, "Remove");
  await see(phone, "The host removed you");
});

lesson("a closed tab gets its room back, and the code shows only on request", async (classroom) => {
  const { host, room } = await createRoom(classroom);
  const device = host.context();
  await host.close();
  const reopened = await openTab(device, "/host");
  await see(reopened, room);
  const before = await reopened.content();
  await press(reopened, "Host code…");
  await answer(reopened, "Show code");
  const code = await readCode(reopened);
  assert(!before.includes(code));

  // Typed into the wrong page, it still leads to the room.
  const other = await classroom.open("/");
  await typeCode(other, code);
  await see(other, "Open projector");
});

lesson("changing the game sends only what the host changed", async (classroom) => {
  const { room, resume } = await classroom.host("seconds=120 rounds=2");
  const host = await classroom.open("/host");
  await typeCode(host, resume);
  const ada = await classroom.seat(room, "Ada");
  await press(host, "Change game…");
  await host.getByRole("dialog").getByLabel("Code length").selectOption("3 digits");
  await host.getByRole("dialog").getByLabel("Allow hints").selectOption("Yes");
  await answer(host, "Start round");
  await ada.ask("WAIT");
  await ada.ask("GIVEUP");
  await press(host, "Start round 2");
  await ada.ask("WAIT");
  await ada.ask("GIVEUP");

  await see(host, "Final results");
  await press(host, "Change game…");
  await answer(host, "Start round");
  await see(host, "Round 3 of 4");
  const { digits, allowed, hints } = await ada.ask("STANDINGS");
  assert.deepEqual({ digits, allowed, hints }, { digits: 3, allowed: 120, hints: "on" });
});

lesson("a hostile name stays text on every page", async (classroom) => {
  const name = "<img/src=x><b>&amp;";
  const { host, room } = await createRoom(classroom);
  const screen = await classroom.open(`/screen?room=${room}`);
  const phone = await classroom.phone(room, name);
  for (const page of [host, screen, phone]) await see(page, name);
  await press(host, "Start round 1");
  await see(screen.locator(".lane"), name);
  for (const page of [host, screen, phone]) {
    assert.equal(await page.locator("img[src=x], bdi > *").count(), 0);
  }
});

lesson("the host sees who is stuck, and who was suspiciously lucky", async (classroom) => {
  const { room, resume } = await classroom.host("code=2894");
  const host = await classroom.open("/host");
  // Ages every player's last move, in place of waiting for a minute.
  await host.routeWebSocket("/ws", (socket) => {
    socket
      .connectToServer()
      .onMessage((line) => socket.send(line.replace(/"idle":[\d.]+/g, '"idle":75')));
  });
  await host.reload();
  await typeCode(host, resume);
  const ada = await classroom.seat(room, "Ada");
  await classroom.seat(room, "Bob");
  await press(host, "Add a bot…");
  await answer(host, "Easy");
  await press(host, "Start round 1");
  await ada.ask("WAIT");
  await ada.ask("2894");
  await see(host, "1 player may be stuck: Bob");
  await see(host.getByRole("row", { name: "easy_bot" }), "Playing");
  await see(host.getByRole("row", { name: "Bob" }), "No move for 1:15");
  await see(host.getByRole("row", { name: "Ada" }), "Very lucky");
});
