/** Stands between a page and its server, to see what the page sends and to make things fail. */

import { commandOf } from "./proxy.js";

export const DISK_FULL = { status: "err", word: "store-failed", message: "The disk is full." };

export class Wire {
  /** Every line that the page has sent. */
  sent = [];
  #traps = [];
  #connections = [];
  #awake = Promise.resolve();

  /** Takes effect from the page's next load. */
  static async attach(page) {
    const wire = new Wire();
    await page.routeWebSocket("/ws", (socket) => wire.#connect(socket));
    return wire;
  }

  count(command) {
    return this.sent.filter((line) => commandOf(line) === command).length;
  }

  /** Refuses the next such command. The server is sent an unknown one, to keep the replies in order. */
  refuse(command, reply) {
    const spring = ({ socket, server }) => {
      server.onMessage((line) =>
        socket.send(line.includes('"unknown-command"') ? JSON.stringify(reply) : line),
      );
      server.send("REFUSED");
    };
    this.#traps.push({ command, spring });
  }

  /** Delivers the next such command, and drops the connection in place of its reply. */
  loseReply(command) {
    const spring = ({ server }, line) => {
      server.onMessage(() => this.#drop());
      server.send(line);
    };
    this.#traps.push({ command, spring });
  }

  /**
   * Holds back the next such command, and with it all later ones. Resolves once it is held, with a
   * function that lets them go. Given a reply, that function answers in the server's place.
   */
  hold(command) {
    return new Promise((resolve) => {
      const spring = ({ socket, server }, line) =>
        new Promise((release) => resolve(release)).then((reply) =>
          reply ? socket.send(JSON.stringify(reply)) : server.send(line),
        );
      this.#traps.push({ command, spring });
    });
  }

  /** Drops the connection, and lets no other through until the returned function is called. */
  sleep() {
    let wake;
    this.#awake = new Promise((resolve) => {
      wake = resolve;
    });
    this.#drop();
    return wake;
  }

  #drop() {
    for (const { socket, server } of this.#connections.splice(0)) {
      socket.close();
      server.close();
    }
  }

  #connect(socket) {
    const connection = { socket, server: socket.connectToServer() };
    this.#connections.push(connection);
    let queue = this.#awake;
    socket.onMessage((line) => {
      this.sent.push(line);
      const index = this.#traps.findIndex(({ command }) => commandOf(line) === command);
      const [trap] = index < 0 ? [] : this.#traps.splice(index, 1);
      queue = queue.then(() => {
        // The browser logs an error for a line that is sent on a dropped connection.
        if (!this.#connections.includes(connection)) return undefined;
        return trap ? trap.spring(connection, line) : connection.server.send(line);
      });
    });
  }
}
