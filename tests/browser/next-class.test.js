/** A teacher goes from one class's room to the next. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  createRoom,
  openTab,
  press,
  pressInDialog,
  waitForText,
} from "./support/classroom.js";
import { startRound } from "./support/start.js";

async function openProjector(host) {
  const [screen] = await Promise.all([
    host.context().waitForEvent("page"),
    host.getByRole("link", { name: "Open projector" }).click(),
  ]);
  await waitForText(screen, "Waiting for players");
  // A tab behind another draws a frame a second, and each click waits for two.
  await host.bringToFront();
  return screen;
}

async function nextRoom(host) {
  await host.bringToFront();
  await press(host, "New room");
  return createRoom(host);
}

const waitForRoom = (screen, room) =>
  screen.locator(`.invite .qr[src^="/qr/${room}?"]`).waitFor({ state: "visible" });

browserTest("a projector follows the tab that opened it, and no other does", async (classroom) => {
  const host = await classroom.open("/host");
  const first = await createRoom(host);
  await waitForText(host, `then type PLAY and ${first}`);
  const screen = await openProjector(host);
  const byAddress = await openTab(host.context(), screen.url());
  const link = await host.locator("#projector").getAttribute("href");
  const elsewhere = await classroom.open(link);
  const otherHost = await openTab(host.context(), "/host");
  const otherRoom = await createRoom(otherHost);
  const otherScreen = await openProjector(otherHost);

  await waitForRoom(screen, await nextRoom(host));
  await Promise.all([host.reload(), screen.reload()]);
  await waitForRoom(screen, await nextRoom(host));
  await press(host, "Close room…");
  await pressInDialog(host, "Close only");
  await waitForText(screen, "Show room");
  await waitForRoom(screen, await nextRoom(host));

  for (const page of [byAddress, elsewhere]) await waitForRoom(page, first);
  await waitForRoom(otherScreen, otherRoom);
});

browserTest("a projector stays on a room that somebody chose on it", async (classroom) => {
  const { room } = await classroom.host("");
  const host = await classroom.open("/host");
  await createRoom(host);
  const [chosen, following] = [await openProjector(host), await openProjector(host)];
  await press(host, "Close room…");
  await pressInDialog(host, "Close only");
  await chosen.bringToFront();
  await chosen.getByLabel("Room code").fill(room);
  await press(chosen, "Show room");
  await waitForRoom(chosen, room);
  await waitForRoom(following, await nextRoom(host));
  await chosen.reload();
  await waitForRoom(chosen, room);
});

browserTest(
  "leaving a round asks first, and its room is marked until it ends",
  async (classroom) => {
    const host = await classroom.open("/host");
    const room = await createRoom(host);
    const ada = await classroom.seat(room, "Ada");
    await startRound(host, 1);
    await waitForText(host, "End round");
    await waitForText(await classroom.open(`/screen?room=${room}`), "then type PLAY");
    await press(host, "New room");
    await pressInDialog(host, "Cancel");
    assert(await host.getByRole("button", { name: "End round" }).isVisible());
    await press(host, "New room");
    await pressInDialog(host, "New room");
    const mark = host.locator(".place", { hasText: room }).getByText("Round running");
    await mark.waitFor();
    await host.reload();
    await mark.waitFor();
    await assertAccessible(host);
    await ada.send("GIVEUP");
    await mark.waitFor({ state: "detached" });
  },
);

browserTest("a projector follows a host's tab that was closed and reopened", async (classroom) => {
  const closed = await classroom.open("/host");
  await createRoom(closed);
  const screen = await openProjector(closed);
  await closed.close();
  const host = await openTab(screen.context(), "/host");
  await host.getByRole("button", { name: /^Open Room/ }).click();
  await waitForRoom(screen, await nextRoom(host));
});

browserTest("an old room takes the wall from a round only on purpose", async (classroom) => {
  const host = await classroom.open("/host");
  const old = await createRoom(host);
  const room = await nextRoom(host);
  const screen = await openProjector(host);
  await classroom.seat(room, "Ada");
  await startRound(host, 1);
  await waitForText(screen, "Round 1 of 3");

  const second = await openTab(host.context(), "/host");
  await createRoom(second);
  await waitForText(second, `The projector is showing ${room}.`);
  await host.bringToFront();
  await press(host, "New room");
  await pressInDialog(host, "New room");
  await press(host, `Open Room ${old}`);
  await waitForText(host, `The projector is showing ${room}.`);
  await assertAccessible(host);
  await press(host, "Put this room on the projector");
  await waitForRoom(screen, old);
  await waitForText(second, `The projector is showing ${old}.`);
  await host.locator("#stray-projector").waitFor({ state: "hidden" });
});
