/** Keeps a page connected: reconnects with back-off, and has the page restore itself each time. */

import { showBanner } from "../ui/notices.js";
import { Connection } from "./connection.js";
import { Failure, Refusal } from "./wire.js";

/** @import { Ask, Message } from "./wire.js" */

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

/**
 * @param {object} page
 * @param {() => Promise<void>} page.restore Runs on each new connection. A failure is retried.
 * @param {(event: Message) => void} page.hear
 * @returns {Ask}
 */
export function link({ restore, hear }) {
  let delay = FIRST_DELAY_MS;
  let isReplaced = false;
  let cause = "";
  let connection = connect();

  function connect() {
    isReplaced = false;
    return new Connection({ opened, event, closed });
  }

  function reconnect() {
    connection = connect();
  }

  async function opened() {
    const own = connection;
    try {
      await restore();
      delay = FIRST_DELAY_MS;
      cause = "";
      showBanner(null);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error instanceof Refusal) cause = error.message;
      own.close();
    }
  }

  /** @param {Message} message */
  function event(message) {
    if (message.word === "bye") isReplaced = message.reason === "replaced";
    // A room that met an error is still on disk, so the page's code brings it back.
    else if (message.word === "closed" && message.reason === "failed") connection.close();
    else hear(message);
  }

  function closed() {
    // Two tabs that each reconnected by themselves would take the seat in turns for ever.
    if (isReplaced) {
      const takeBack = () => {
        showBanner("Reconnecting…");
        reconnect();
      };
      showBanner("You are now on another tab or device.", ["Continue here", takeBack]);
      return;
    }
    showBanner(`Reconnecting… ${cause}`);
    // The jitter keeps a whole class from arriving in the same instant.
    setTimeout(reconnect, delay * (0.5 + Math.random()));
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
  }

  return (line) => connection.ask(line);
}

/**
 * Makes a refresh that may be asked for at any rate. One runs at a time and one more waits, so a slow
 * network builds up no queue. It will soon run again, so its failure is not worth a notice.
 * @param {() => Promise<void>} refresh
 */
export function coalesced(refresh) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    while (isWanted && !isRunning) {
      [isRunning, isWanted] = [true, false];
      try {
        await refresh();
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      } finally {
        isRunning = false;
      }
    }
  };
}
