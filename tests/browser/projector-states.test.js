/** What the projector says when the room, the host, the server or the browser is not as usual. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { dropWhile, proxied, waitForNoBanner } from "./support/bad-network.js";
import { browserTest, press, waitForText } from "./support/classroom.js";
import { assertFits } from "./support/projector.js";

async function openRoom(classroom, options = "code=2894 rounds=2") {
  const host = await classroom.host(options);
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const ada = await classroom.seat(host.room, "Ada");
  await waitForText(screen, "Ada");
  return { host, screen, ada };
}

async function waitThroughReload(screen, text) {
  await waitForText(screen, text);
  await screen.reload();
  await waitForText(screen, text);
}

const waitForNo = (screen, text) => screen.getByText(text).waitFor({ state: "hidden" });

browserTest("the projector keeps saying why a round is paused", async (classroom) => {
  const { host, screen } = await openRoom(classroom);
  await host.send("START");
  await host.send("PAUSE");
  await waitThroughReload(screen, "The host has stopped the clock");
  await assertAccessible(screen);
  await host.send("CONTINUE");
  await waitForNo(screen, "stopped the clock");

  await classroom.crash();
  await waitForText(screen, "Reconnecting");
  await assertFits(screen);
  await classroom.server.start();
  await waitThroughReload(screen, /The server was interrupted.*The host is offline/);
  const hostAgain = await classroom.terminal();
  await hostAgain.send(`RESUME ${host.resume}`);
  await waitForText(screen, /The server was interrupted.*when the host is ready/);
  await hostAgain.send("CONTINUE");
  await waitForNo(screen, "The server was interrupted");
});

browserTest("the projector says that the host has left, until they are back", async (classroom) => {
  const { host, screen, ada } = await openRoom(classroom);
  await host.send("START");
  await host.send("LEAVE");
  await waitThroughReload(screen, "The host has left. This round goes on.");
  await ada.send("2894");
  await waitForText(screen, "The host has left. They can come back");
  await waitForText(screen, "Round 1 winners");
  await assertFits(screen);
  await host.send(`RESUME ${host.resume}`);
  await waitForNo(screen, "The host has left");
});

browserTest("the projector's lobby follows a change of game", async (classroom) => {
  const { host, screen } = await openRoom(classroom, "digits=5 rounds=2");
  await waitForText(screen, "Bulls & Cows · 5 digits · 2 rounds");
  await host.send("SETTINGS sudoku level=hard rounds=4");
  await waitForText(screen, "Sudoku · hard · 4 rounds");
});

browserTest("a wrong or closed room is explained, and another can be shown", async (classroom) => {
  const [first, second] = [await classroom.host(""), await classroom.host("")];
  const screen = await classroom.open("/screen?room=nope");
  await waitThroughReload(screen, /never has O, 0, I or 1/);
  await assertAccessible(screen);
  const show = async (code) => {
    await screen.getByLabel("Room code").fill(code);
    await press(screen, "Show room");
  };
  await show("a=b");
  await waitForText(screen, 'never has "A"');
  await show(first.room);
  await waitForText(screen, "Waiting for players");
  await first.send("CLOSE");
  await waitForText(screen, "The room has closed. Type another room’s code");
  await screen.reload();
  await waitForText(screen, `Room ${first.room} is not open.`);
  await show(second.room);
  await waitForText(screen, `then type PLAY and ${second.room}`);
  assert.equal(await screen.getByText("is not open").isVisible(), false);
});

browserTest("the projector works with storage blocked", async (classroom) => {
  const { host, screen, ada } = await openRoom(classroom);
  await screen.addInitScript(() => {
    const get = () => {
      throw new DOMException("Storage is blocked.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  await screen.reload();
  await host.send("START");
  await ada.send("2894");
  await waitForText(screen.locator(".podium"), "Ada");
});

for (const [fault, banner] of [
  ["silence", "No answer"],
  ["cut", "Reconnecting"],
]) {
  browserTest(`the projector's clock stops through a network ${fault}`, async (classroom) => {
    const { host, screen: connected } = await openRoom(classroom);
    const { proxy, page: screen } = await proxied(classroom, `/screen?room=${host.room}`, {});
    await host.send("START");
    await waitForText(screen, "0 of 1 solved");
    proxy[fault]();
    await waitForText(screen, banner);

    // The projector that is still connected shows that time is passing.
    const read = (page) => page.getByRole("timer").textContent();
    const tick = async () =>
      connected
        .getByRole("timer")
        .filter({ hasNotText: await read(connected) })
        .waitFor();
    await tick();
    await tick();
    const stopped = await read(screen);
    await tick();
    await tick();
    assert.equal(await read(screen), stopped);

    await host.send("PAUSE");
    proxy.restore();
    await waitForNoBanner(screen);
    for (const page of [screen, connected])
      await waitForText(page, "The host has stopped the clock");
    assert.equal(await read(screen), await read(connected));
  });
}

browserTest("a room that closes during a drop leaves its final results up", async (classroom) => {
  const { host, ada } = await openRoom(classroom, "code=2894");
  const wall = await proxied(classroom, `/screen?room=${host.room}`, {});
  await host.send("START");
  await ada.send("2894");
  await waitForText(wall.page, "Ada wins");
  await dropWhile(wall, () => host.send("CLOSE"));
  await waitForText(wall.page, "The room has closed.");
  await waitForText(wall.page.locator(".podium"), "Ada");
});
