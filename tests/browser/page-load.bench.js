/** Times each page over school Wi-Fi: on a first visit, and on a later one with a warm cache. */

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { launchChromium } from "./support/chromium.js";
import { Server } from "./support/server.js";
import { Terminal } from "./support/terminal.js";

const ROUND_TRIP_MS = 200;
const BITS_PER_MS = 1000;
const PACKET_BYTES = 1460;
const HEADER_BYTES = 40;
const RUNS = 3;

const sleepUntil = (time) =>
  new Promise((resolve) => setTimeout(resolve, time - performance.now()));

/** A link that every connection shares. Opening a connection costs a round trip, as TCP's does. */
class SlowLink {
  bytes = 0;
  #sockets = new Set();
  /** When each direction has sent all that is queued. */
  #freeAt = { up: 0, down: 0 };

  async start(port) {
    this.listener = createServer((client) => {
      const server = connect(port, "127.0.0.1");
      this.#carry(client, server, "up", performance.now() + ROUND_TRIP_MS);
      this.#carry(server, client, "down", 0);
    });
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.listener.address().port}`;
  }

  /** Ends every connection, so that the next visit finds none open. */
  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
    this.bytes = 0;
  }

  #carry(from, to, direction, openAt) {
    let queue = sleepUntil(openAt);
    const deliver = (time, action) => {
      queue = queue.then(() => sleepUntil(time)).then(action);
    };
    this.#sockets.add(from.setNoDelay());
    // A close follows, and is passed on.
    from.on("error", () => {});
    from.on("close", () => deliver(0, () => to.end()));
    from.on("data", (bytes) => {
      if (direction === "down") this.bytes += bytes.length;
      for (let start = 0; start < bytes.length; start += PACKET_BYTES) {
        const packet = bytes.subarray(start, start + PACKET_BYTES);
        const sentAt = Math.max(this.#freeAt[direction], performance.now());
        this.#freeAt[direction] = sentAt + ((packet.length + HEADER_BYTES) * 8) / BITS_PER_MS;
        const leftAt = Math.max(this.#freeAt[direction], openAt);
        deliver(leftAt + ROUND_TRIP_MS / 2, () => to.write(packet));
      }
    });
  }
}

/** The seconds from the start of the navigation until the page has loaded and shows `selector`. */
async function visit(device, url, selector) {
  const page = await device.newPage();
  await page.goto(url);
  const shownAt = await page.waitForFunction(
    (selector) => document.querySelector(selector).getClientRects().length && performance.now(),
    selector,
  );
  const seconds = (await shownAt.jsonValue()) / 1000;
  await page.close();
  return seconds;
}

const server = new Server();
await server.start();
const host = await Terminal.open(server.port);
const { room } = await host.send("HOST");
const link = new SlowLink();
const base = await link.start(Number(new URL(server.url).port));
const browser = await launchChromium();

const results = {};
for (const [name, path, selector, laterPath = path] of [
  // A pupil comes back for another lesson, and so with another code in the address.
  ["player", "/?room=KM4PX7RT3", "#join", `/?room=${room}`],
  ["host", "/host", "#create"],
  ["projector", "/screen", "#choose"],
  ["projector, showing a room", `/screen?room=${room}`, ".lobby"],
]) {
  // The server makes a page once, for its first visitor.
  await fetch(server.url + path);
  const runs = { first: [], later: [] };
  const row = {};
  for (let run = 0; run < RUNS; run++) {
    const device = await browser.newContext();
    for (const [kind, address] of Object.entries({ first: path, later: laterPath })) {
      link.hangUp();
      runs[kind].push(await visit(device, base + address, selector));
      row[`${kind}, kB`] = Math.round(link.bytes / 1000);
    }
    await device.close();
  }
  for (const [kind, times] of Object.entries(runs)) {
    row[`${kind}, s`] = Number(times.sort((a, b) => a - b)[RUNS >> 1].toFixed(2));
  }
  results[name] = row;
}
console.table(results);

await browser.close();
host.close();
link.hangUp();
link.listener.close();
await server.remove();
