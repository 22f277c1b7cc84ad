/** The pages tell people how to join, legibly and at the address that the server has now. */

import assert from "node:assert/strict";
import {
  browserTest,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { assertFits } from "./support/projector.js";
import { SMALL_PHONE } from "./support/small-phone.js";

/** Opens a page whose server says that it is at `network.host`, which is only ever shown as text. */
async function openOn(network, classroom, path, device) {
  const page = await classroom.open("about:blank", device);
  await page.route("/where", (route) => {
    const { host, shared } = network;
    return route.fulfill({
      json: { url: `http://${host}:2895/`, host, port: 2894, shared, tls: false },
    });
  });
  await page.goto(path);
  return page;
}

async function assertOneLine(page, selector) {
  const isWhole = await page.locator(selector).evaluate((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    const boxes = [...range.getClientRects()];
    const fits = boxes.every(({ right }) => right <= element.getBoundingClientRect().right + 1);
    return fits && boxes.every(({ top }) => top < boxes[0].bottom - boxes[0].height / 2);
  });
  assert(isWhole, `${selector} is cut or wrapped at ${JSON.stringify(page.viewportSize())}`);
}

browserTest("every page follows the server to another network", async (classroom) => {
  const network = { host: "127.0.0.1", shared: false };
  const { room, resume } = await classroom.host("");
  const host = await openOn(network, classroom, "/host");
  await resumeWithCode(host, resume);
  const screen = await openOn(network, classroom, `/screen?room=${room}`);
  const inviter = await openOn(network, classroom, "/");
  await press(inviter, "Duel");
  await pressInDialog(inviter, "With a friend");
  const waitForAddress = async () => {
    for (const page of [host, screen]) {
      await waitForText(page, `${network.host}:2895`);
      await waitForText(page, `nc ${network.host} 2894`);
    }
    await inviter.waitForFunction(
      (start) => document.getElementById("invitation-link").value.startsWith(start),
      `http://${network.host}:2895/?room=`,
    );
  };
  await waitForAddress();
  await waitForText(host, "Only this computer can connect.");
  const qr = screen.getByRole("img", { name: "QR code" });
  await qr.evaluate((image) => image.decode());

  Object.assign(network, { host: "192.0.2.7", shared: true });
  const [picture] = await Promise.all([screen.waitForResponse(/\/qr\//), waitForAddress()]);
  assert(picture.ok());
  assert(await host.getByText("Only this computer can connect.").isHidden());

  await classroom.crash();
  await waitForText(screen, "Reconnecting");
  await classroom.server.start();
  await screen.getByText("Reconnecting").waitFor({ state: "hidden" });
  assert.equal(await qr.evaluate((image) => image.src), picture.url());
});

browserTest("a room's code wraps nothing, on a small phone or on the wall", async (classroom) => {
  const network = { host: "198.51.100.123", shared: true };
  const terminal = await classroom.host("format=knockout auto=60");
  const mover = await classroom.seat(terminal.room, "");
  for (let seat = 1; seat < 8; seat++) await classroom.seat(terminal.room, "");
  const screen = await openOn(network, classroom, `/screen?room=${terminal.room}`);
  await waitForText(screen, "8 players");
  await assertFits(screen, () => assertOneLine(screen, ".invite .room-code"));
  for (const [command, text] of [
    ["START", "8 unbeaten"],
    ["END", "Next round in"],
  ]) {
    // A round of a knockout in which nobody moves would be void.
    if (command === "END") await mover.send("1234");
    await terminal.send(command);
    await waitForText(screen, text);
    await waitForText(screen.locator(".match h1"), "Quarter-finals");
    await assertFits(screen, async () => {
      for (const part of [".match h1", "#round-summary", ".join-info .room-code"]) {
        await assertOneLine(screen, part);
      }
    });
  }

  const host = await openOn(network, classroom, "/host", SMALL_PHONE);
  await resumeWithCode(host, terminal.resume);
  await waitForText(host, "Open projector");
  await assertOneLine(host, ".invite .room-code");
});

browserTest("no page gives a terminal command if only browsers can connect", async (classroom) => {
  const { room, resume } = await classroom.host("");
  const json = { url: "https://games.example.edu/", host: null, port: null, shared: true };
  for (const path of ["/host", `/screen?room=${room}`]) {
    const page = await classroom.open("about:blank");
    await page.route("/where", (route) => route.fulfill({ json }));
    await page.goto(path);
    if (path === "/host") await resumeWithCode(page, resume);
    await waitForText(page, "https://games.example.edu");
    assert.doesNotMatch(await page.locator("body").innerText(), /terminal|\bnc\b|PLAY\b/);
  }
});
