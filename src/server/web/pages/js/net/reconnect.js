/** Keeps a page connected: reconnects with back-off, and has the page restore itself each time. */

import { showBanner } from "../ui/notices.js";
import { Connection } from "./connection.js";
import { CommandError, ServerError } from "./errors.js";

/** @import { Message, SendCommand } from "./protocol.js" */

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 4000;

/**
 * @param {object} page
 * @param {() => Promise<void>} page.onConnect Runs on each new connection. A failure is retried.
 * @param {(event: Message) => void} page.onEvent
 * @returns {SendCommand}
 */
export function keepConnected({ onConnect, onEvent }) {
  let delay = FIRST_DELAY_MS;
  let isReplaced = false;
  let cause = "";
  let connection = connect();

  function connect() {
    isReplaced = false;
    return new Connection({ onOpen, onEvent: handleEvent, onClose });
  }

  function reconnect() {
    connection = connect();
  }

  async function onOpen() {
    const opened = connection;
    try {
      await onConnect();
      delay = FIRST_DELAY_MS;
      cause = "";
      showBanner(null);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (error instanceof ServerError) cause = error.message;
      opened.close();
    }
  }

  /** @param {Message} message */
  function handleEvent(message) {
    if (message.word === "bye") isReplaced = message.reason === "replaced";
    // A room that failed is still on disk. Reconnecting resumes it, which reloads it.
    else if (message.word === "closed" && message.reason === "failed") connection.close();
    else onEvent(message);
  }

  function onClose() {
    // Wait for a click, or two tabs would keep taking the seat from each other.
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
    delay = Math.min(delay * 2, MAX_DELAY_MS);
  }

  return (line) => connection.send(line);
}
