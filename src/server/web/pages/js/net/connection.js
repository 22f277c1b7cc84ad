/** One WebSocket to the server: pairs replies with commands, and notices when it has died. */

import { ConnectionError, NOT_SENT, ServerError } from "./errors.js";

/** @import { Message } from "./protocol.js" */

/** Longer than the four seconds for which a wrong resume code can hold up a reply. */
const HEARTBEAT_MS = 5000;
/** Heartbeats that may be missed during HINT or REVIEW, which can be slow and delay the PING. */
const COACH_HEARTBEATS = 12;

const UNANSWERED = "The connection dropped. Once it is back, check whether that went through.";

export class Connection {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  /** @type {{line: string, resolve: (reply: Message) => void, reject: (error: Error) => void}[]} */
  #pending = [];
  #missedHeartbeats = 0;
  #heartbeat = setInterval(() => this.#checkHeartbeat(), HEARTBEAT_MS);
  #listener;

  /** @param {{onOpen(): void, onEvent(event: Message): void, onClose(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket.onopen = () => this.send("MODE json").then(listener.onOpen, () => this.close());
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.close();
  }

  /**
   * @param {string} line
   * @returns {Promise<Message>}
   */
  send(line) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new ConnectionError();
      // A move sent now would be chosen on the old board, and missing from the resumed one.
      if (line !== "PING" && this.#pending.some((sent) => /^(MODE|RESUME) /.test(sent.line))) {
        throw new ConnectionError(NOT_SENT.connecting);
      }
      this.#pending.push({ line, resolve, reject });
      this.#socket.send(line);
    });
  }

  get isClosed() {
    return !this.#socket.onclose;
  }

  /** Ends at once, since on a dead network the closing handshake can take minutes. */
  close() {
    if (this.isClosed) return;
    this.#socket.onclose = null;
    this.#socket.close();
    clearInterval(this.#heartbeat);
    for (const { reject } of this.#pending.splice(0)) reject(new ConnectionError(UNANSWERED));
    this.#listener.onClose();
  }

  /** @param {string} line */
  #receive(line) {
    this.#missedHeartbeats = 0;
    // The greeting is plain text, because it is sent before the server has read MODE.
    if (!line.startsWith("{")) return;
    /** @type {Message} */
    const message = JSON.parse(line);
    if (message.status === "event") this.#listener.onEvent(message);
    else if (message.status === "ok") this.#pending.shift()?.resolve(message);
    else this.#pending.shift()?.reject(new ServerError(message));
  }

  #checkHeartbeat() {
    const isCoachPending = ["HINT", "REVIEW"].includes(this.#pending[0]?.line ?? "");
    if (this.#missedHeartbeats++ >= (isCoachPending ? COACH_HEARTBEATS : 1)) return this.close();
    // Any reply shows that the connection is alive, and the next check notices if none came.
    this.send("PING").catch(() => {});
  }
}
