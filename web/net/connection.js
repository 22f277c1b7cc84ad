/** One WebSocket to the server: pairs replies with commands, and notices when it falls silent. */

import { ConnectionError, ServerError } from "./errors.js";
import { reloadIfStale, SUBPROTOCOLS } from "./version.js";

/** @import { Event, Message, Reply } from "../protocol.d.ts" */
/** @import { ReplyTo } from "./messages.d.ts" */

/**
 * @typedef {object} Listener
 * @property {(greeted: Promise<unknown>) => void} onOpen Commands may be sent at once. The promise
 *   resolves when the server has first answered.
 * @property {(event: Event) => void} onEvent
 * @property {(isSilent: boolean) => void} onSilence
 * @property {(unanswered: string[], heardAt?: number) => void} onClose Given the lines that got no
 *   reply, and when the server was last heard.
 */

/** Waits are counted in ticks, so that a tab whose timers were stopped is not taken for dead. */
const TICK_MS = 250;
const PING_TICKS = 4;
/** With the wait for the next PING, a silence is reported in under three seconds. */
const SILENT_TICKS = 7;
const DEAD_TICKS = { opening: 48, open: 32, slowCommand: 120 };
/** The server may take seconds over these, and every PING waits behind them. */
const SLOW_COMMAND = /^(IN \d+ )?(HINT|REVIEW|RESUME|PEEK|EXPORT|QR|WALL)\b/;

export class Connection {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`, SUBPROTOCOLS);
  /** @type {{line: string, resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} */
  #pending = [];
  #timer = setInterval(() => this.#tick(), TICK_MS);
  #ticksSinceSend = 0;
  #ticksUnanswered = 0;
  /** Ticks since the server last answered a command or an HTTP probe. */
  #ticksUnheard = 0;
  #isSilent = false;
  /** @type {number | undefined} */
  #heardAt;
  /** @type {AbortController | undefined} */
  #probe;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket.onopen = () => {
      if (!reloadIfStale(this.#socket.protocol)) listener.onOpen(this.send("MODE json"));
    };
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.close();
  }

  /**
   * @template {string} Line
   * @param {Line} line
   */
  send(line) {
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new ConnectionError();
      this.#pending.push({ line, resolve, reject });
      this.#ticksSinceSend = 0;
      this.#socket.send(line);
    });
    return /** @type {Promise<ReplyTo<Line>>} */ (reply);
  }

  get isClosed() {
    return !this.#socket.onclose;
  }

  /** Ends at once, since on a dead network the closing handshake can take minutes. */
  close() {
    if (this.isClosed) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    clearInterval(this.#timer);
    this.#probe?.abort();
    const unanswered = this.#pending.splice(0);
    for (const { reject } of unanswered) reject(new ConnectionError());
    this.#listener.onClose(
      unanswered.map(({ line }) => line),
      this.#heardAt,
    );
  }

  /** @param {string} text */
  #receive(text) {
    this.#ticksUnanswered = this.#ticksUnheard = 0;
    this.#heardAt = Date.now();
    this.#setSilent(false);
    // The greeting is plain text, because it is sent before the server has read MODE.
    if (!text.startsWith("{")) return;
    /** @type {Message} */
    const message = JSON.parse(text);
    if (message.status === "event") return this.#listener.onEvent(message);
    const command = this.#pending.shift();
    if (message.status === "ok") command?.resolve(message);
    else command?.reject(new ServerError(message, command.line));
  }

  #tick() {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (this.#pending.length || !isOpen) this.#countWait(isOpen);
    // A PING does not wait for the last one, so a network that only delays still answers steadily.
    if (isOpen && ++this.#ticksSinceSend >= PING_TICKS) this.send("PING").catch(() => {});
  }

  /** @param {boolean} isOpen */
  #countWait(isOpen) {
    this.#ticksUnanswered++;
    this.#ticksUnheard++;
    const isSlow = SLOW_COMMAND.test(this.#pending[0]?.line ?? "");
    const isDead = isSlow
      ? this.#ticksUnanswered >= DEAD_TICKS.slowCommand || this.#ticksUnheard >= DEAD_TICKS.open
      : this.#ticksUnanswered >= DEAD_TICKS[isOpen ? "open" : "opening"];
    if (isDead) return this.close();
    if (isSlow && this.#ticksUnheard >= PING_TICKS - 1) this.#probeServer();
    this.#setSilent(this.#ticksUnheard >= SILENT_TICKS);
  }

  /** Asks over HTTP whether the server is still there, to tell a slow reply from a dead network. */
  async #probeServer() {
    if (this.#probe) return;
    this.#probe = new AbortController();
    const { signal } = this.#probe;
    const response = await fetch("/where", { cache: "no-store", signal }).catch(() => undefined);
    if (response?.ok) this.#ticksUnheard = 0;
    this.#probe = undefined;
  }

  /** @param {boolean} isSilent */
  #setSilent(isSilent) {
    if (isSilent !== this.#isSilent) this.#listener.onSilence(isSilent);
    this.#isSilent = isSilent;
  }
}
