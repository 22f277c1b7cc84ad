/** One WebSocket to the server: pairs replies with commands, and notices when it has died. */

import { Dropped, Refusal } from "./wire.js";

/** @import { Message } from "./wire.js" */

/** Longer than the four seconds for which a wrong resume code can hold up a reply. */
const PULSE_MS = 5000;
/** A whole class may be in the queue for the coach, and a PING waits behind the question. */
const COACH_PULSES = 12;

export class Connection {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  /** @type {{line: string, resolve: (reply: Message) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  #silentPulses = 0;
  #pulse = setInterval(() => this.#checkPulse(), PULSE_MS);
  #listener;

  /** @param {{opened(): void, event(event: Message): void, closed(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket.onopen = () => this.ask("MODE json").then(listener.opened, () => this.close());
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.close();
  }

  /**
   * @param {string} line
   * @returns {Promise<Message>}
   */
  ask(line) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new Dropped();
      this.#waiting.push({ line, resolve, reject });
      this.#socket.send(line);
    });
  }

  /** Ends at once, since on a dead network the closing handshake can take minutes. */
  close() {
    if (!this.#socket.onclose) return;
    this.#socket.onclose = null;
    this.#socket.close();
    clearInterval(this.#pulse);
    for (const { reject } of this.#waiting.splice(0)) reject(new Dropped());
    this.#listener.closed();
  }

  /** @param {string} line */
  #receive(line) {
    this.#silentPulses = 0;
    // The greeting is sent before the server has read MODE.
    if (!line.startsWith("{")) return;
    /** @type {Message} */
    const message = JSON.parse(line);
    if (message.status === "event") this.#listener.event(message);
    else if (message.status === "ok") this.#waiting.shift()?.resolve(message);
    else this.#waiting.shift()?.reject(new Refusal(message));
  }

  #checkPulse() {
    const isCoachAsked = ["HINT", "REVIEW"].includes(this.#waiting[0]?.line ?? "");
    if (this.#silentPulses++ >= (isCoachAsked ? COACH_PULSES : 1)) return this.close();
    // Silence until the next check is the only failure that matters.
    this.ask("PING").catch(() => {});
  }
}
