/** A player or host on a raw socket, as netcat would be. */

import assert from "node:assert/strict";
import { connect } from "node:net";
import { createInterface } from "node:readline";

export class Terminal {
  #socket;
  #lines;

  constructor(port) {
    this.#socket = connect(port, "127.0.0.1");
    this.#lines = createInterface(this.#socket)[Symbol.asyncIterator]();
  }

  static async open(port) {
    const terminal = new Terminal(port);
    await terminal.send("MODE json");
    return terminal;
  }

  /** Sends a command that must succeed, and gives its reply. */
  async send(command) {
    this.#socket.write(`${command}\n`);
    for (;;) {
      const { value: line, done } = await this.#lines.next();
      assert(!done, `the server hung up on ${command}`);
      const message = line.startsWith("{") && JSON.parse(line);
      if (!message || message.status === "event") continue;
      assert.equal(message.status, "ok", `${command} got ${line}`);
      return message;
    }
  }

  /** Sends lines whose replies are not read. */
  type(...lines) {
    this.#socket.write(`${lines.join("\n")}\n`);
  }

  close() {
    this.#socket.destroy();
  }
}
