/** A TCP proxy in front of the pages, which drops, delays and cuts as bad Wi-Fi does. */

import { once } from "node:events";
import { connect, createServer } from "node:net";

const TEXT_FRAME = 1;

export class NetworkProxy {
  /** Every line that a page has sent, whether or not it arrived. */
  sent = [];
  /** How long bytes take in each direction. */
  delayMs = 0;
  webSockets = 0;
  #server = createServer((client) => this.#accept(client));
  #routes = new Set();
  #traps = [];
  /** @type {"up" | "refusing" | "silent"} */
  #state = "up";
  #target;

  constructor(url) {
    this.#target = Number(new URL(url).port);
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  count(command) {
    return this.sent.filter((line) => commandOf(line) === command).length;
  }

  /** Closes every connection, and refuses new ones until `restore`. */
  cut() {
    this.#state = "refusing";
    for (const route of this.#routes) route.close();
  }

  /** Carries nothing more on any connection, and tells neither end. */
  silence() {
    this.#state = "silent";
    for (const route of this.#routes) route.isSilent = true;
  }

  /** Lets new connections through. A silenced WebSocket stays silent. */
  restore() {
    this.#state = "up";
    for (const route of this.#routes) if (route.isSilent && !route.isWebSocket) route.close();
  }

  /** Closes the connection in place of the next such command. */
  loseCommand(command) {
    return this.#trap(command, (route) => route.close());
  }

  /**
   * Delivers the next such command and nothing after it. The page's end is closed in place of the
   * reply, while the server's stays open. With `staysDown`, so is the network until `restore`.
   */
  loseReply(command, { staysDown = false } = {}) {
    return this.#trap(command, async (route, frame) => {
      route.isSilent = true;
      route.server.write(frame);
      await route.nextReply();
      if (staysDown) this.#state = "refusing";
      route.client.destroy();
    });
  }

  /** Closes the page's end, and gives a function that delivers the next such command late. */
  strandCommand(command) {
    return this.#trap(command, (route, frame) => {
      route.isSilent = true;
      route.client.destroy();
      return () => route.server.write(frame);
    });
  }

  /** Holds back the next such command and all after it, and gives a function that lets them go. */
  holdCommand(command) {
    return this.#trap(command, (route, frame) => {
      route.held = [frame];
      return () => {
        route.server.write(Buffer.concat(route.held));
        route.held = undefined;
      };
    });
  }

  close() {
    this.cut();
    this.#server.close();
  }

  #trap(command, action) {
    return new Promise((resolve) => {
      this.#traps.push({ command, spring: (route, frame) => resolve(action(route, frame)) });
    });
  }

  #accept(client) {
    if (this.#state === "refusing") return client.destroy();
    const route = new Route(client, connect(this.#target, "127.0.0.1"), this);
    route.isSilent = this.#state === "silent";
    this.#routes.add(route);
    let unread = Buffer.alloc(0);
    client.on("data", (bytes) => {
      if (!route.isWebSocket) {
        route.isWebSocket = !route.isSilent && bytes.toString().startsWith("GET /ws ");
        if (route.isWebSocket) this.webSockets++;
        return route.carry(route.server, bytes);
      }
      unread = Buffer.concat([unread, bytes]);
      for (let frame = readFrame(unread); frame; frame = readFrame(unread)) {
        unread = unread.subarray(frame.bytes.length);
        this.#onFrame(route, frame);
      }
    });
  }

  #onFrame(route, { bytes, line }) {
    if (line) this.sent.push(line);
    if (route.isSilent) return;
    const index = this.#traps.findIndex(({ command }) => command === commandOf(line));
    if (index >= 0) this.#traps.splice(index, 1)[0].spring(route, bytes);
    else if (route.held) route.held.push(bytes);
    else route.carry(route.server, bytes);
  }
}

/** One connection from a browser, and its counterpart to the server. */
class Route {
  isSilent = false;
  isWebSocket = false;
  #proxy;
  #queue = Promise.resolve();

  constructor(client, server, proxy) {
    Object.assign(this, { client, server });
    this.#proxy = proxy;
    server.on("data", (bytes) => this.carry(client, bytes));
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      from.setNoDelay();
      // A close follows, and is passed on.
      from.on("error", () => {});
      from.on("close", () => this.carry(to));
    }
  }

  /** Passes on some bytes, or with none the end of the stream. */
  carry(to, bytes) {
    if (this.isSilent) return;
    const { delayMs } = this.#proxy;
    const due = delayMs && new Promise((resolve) => setTimeout(resolve, delayMs).unref());
    this.#queue = Promise.all([this.#queue, due]).then(() => (bytes ? to.write(bytes) : to.end()));
  }

  /** Waits for the server to answer something other than what pages poll. */
  nextReply() {
    const reply = /"status":"(ok|err)","word":"(?!pong|standings|players|totals)/;
    return new Promise((resolve) => {
      this.server.on("data", (bytes) => reply.test(bytes) && resolve());
    });
  }

  close() {
    this.isSilent = true;
    this.client.destroy();
    this.server.destroy();
  }
}

export const commandOf = (line) => line.replace(/^(ONCE|IN) \w+ /, "").split(" ")[0];

/** The first frame from a browser, once it is whole. None that a page sends reaches 64 KiB. */
function readFrame(buffer) {
  const isLong = (buffer[1] & 0x7f) === 126;
  const start = isLong ? 8 : 6;
  if (buffer.length < start) return undefined;
  const end = start + (isLong ? buffer.readUInt16BE(2) : buffer[1] & 0x7f);
  if (buffer.length < end) return undefined;
  const payload = buffer.subarray(start, end).map((byte, n) => byte ^ buffer[start - 4 + (n % 4)]);
  const isText = (buffer[0] & 0x0f) === TEXT_FRAME;
  return { bytes: buffer.subarray(0, end), line: isText ? Buffer.from(payload).toString() : "" };
}
