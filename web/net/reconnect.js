/** Keeps a page connected: reconnects with back-off, and has the page restore itself each time. */

import { showBanner } from "../ui/notices.js";
import { Connection } from "./connection.js";
import { CommandError, ConnectionError, ServerError } from "./errors.js";
import { setLive } from "./liveness.js";

/** @import { Event } from "../protocol.d.ts" */
/** @import { Listener } from "./connection.js" */
/** @import { SendCommand } from "./messages.d.ts" */

/**
 * @typedef {object} Page
 * @property {() => Promise<void>} onConnect Runs on each new connection. A failure is retried.
 * @property {(event: Event) => void} onEvent
 * @property {Listener["onClose"]} [onDrop]
 */

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 4000;

export class Link {
  #page;
  #connection;
  #delay = FIRST_DELAY_MS;
  /** Whether the page has restored itself on this connection. */
  #isReady = false;
  #isRestarting = false;
  /** Why the server refused the last attempt to restore the page. */
  #cause = "";
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#connection = this.#connect();
  }

  /**
   * Sends a command now, or fails. For `onConnect`, and for what is polled.
   * @type {SendCommand}
   */
  send = (line) => this.#connection.send(line);

  /**
   * Runs an attempt once the page is connected, and again after each drop that cuts it short.
   * The page has restored itself by then, so the attempt can see whether it is still needed.
   * @template Result
   * @param {() => Promise<Result>} attempt
   * @returns {Promise<Result>}
   */
  async persist(attempt) {
    for (;;) {
      while (!this.#isReady) await new Promise((resolve) => this.#waiting.push(() => resolve(0)));
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof ConnectionError)) throw error;
        // A socket that is closing refuses to send before it reports its close.
        if (this.#isReady) this.#connection.close();
      }
    }
  }

  /**
   * Gets the reply to a command that does no harm if it runs twice.
   * @type {SendCommand}
   */
  request = (line) => this.persist(() => this.send(line));

  /** Changes to a new connection, which lets go of a seat, a room or a game without leaving it. */
  restart() {
    this.#isRestarting = true;
    this.#connection.close();
    this.#isRestarting = false;
  }

  #connect() {
    return new Connection({
      onOpen: (greeted) => this.#onOpen(greeted),
      onEvent: (event) => this.#onEvent(event),
      onSilence: (isSilent) => this.#onSilence(isSilent),
      onClose: (unanswered, heardAt) => {
        this.#isReady = false;
        this.#page.onDrop?.(unanswered, heardAt);
        this.#reconnect();
      },
    });
  }

  /** @param {Promise<unknown>} greeted */
  async #onOpen(greeted) {
    const opened = this.#connection;
    try {
      await Promise.all([greeted, this.#page.onConnect()]);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (error instanceof ServerError) this.#cause = error.message;
      opened.close();
    }
    if (opened.isClosed) return;
    this.#delay = FIRST_DELAY_MS;
    this.#cause = "";
    this.#isReady = true;
    showTrouble(null);
    for (const wake of this.#waiting.splice(0)) wake();
  }

  /** @param {Event} event */
  #onEvent(event) {
    if (event.word === "bye" && event.reason === "full") this.#cause = "The server is full.";
    // A room that failed is still on disk. Reconnecting resumes it, which reloads it.
    if (event.word === "closed" && event.reason === "failed") this.#connection.close();
    else this.#page.onEvent(event);
  }

  /** @param {boolean} isSilent */
  #onSilence(isSilent) {
    if (this.#isReady) showTrouble(isSilent ? "No answer. Waiting for the network…" : null);
    else if (isSilent && this.#delay === FIRST_DELAY_MS) showTrouble("Connecting…");
  }

  #reconnect() {
    const connect = () => {
      this.#connection = this.#connect();
    };
    if (this.#isRestarting) return connect();
    showTrouble(`Reconnecting… ${this.#cause}`);
    // The jitter keeps a whole class from arriving in the same instant.
    setTimeout(connect, this.#delay * (0.5 + Math.random()));
    this.#delay = Math.min(this.#delay * 2, MAX_DELAY_MS);
  }
}

/** @param {string | null} text */
function showTrouble(text) {
  setLive(text === null);
  showBanner(text);
}
