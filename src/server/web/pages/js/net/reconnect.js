/** Keeps a page connected: reconnects with back-off, and has the page restore itself each time. */

import { dismissToast, showBanner } from "../ui/notices.js";
import { Connection } from "./connection.js";
import { CommandError, ConnectionError, NOT_SENT, ServerError } from "./errors.js";

/** @import { Message, SendCommand } from "./protocol.js" */

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 4000;
const REPLACED_TEXT = "You are now on another tab or device.";

/**
 * @param {object} page
 * @param {() => Promise<void>} page.onConnect Runs on each new connection. A failure is retried.
 * @param {(event: Message) => void} page.onEvent
 * @param {() => string | undefined} [page.replacedText] What to say when another connection takes
 *   over. With nothing to say, the page has nothing to take back, and simply reconnects.
 * @returns {SendCommand}
 */
export function keepConnected({ onConnect, onEvent, replacedText = () => REPLACED_TEXT }) {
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
      // Its banner says what happens next, and must stay.
      if (opened.isClosed) return;
      delay = FIRST_DELAY_MS;
      cause = "";
      showBanner(null);
      dismissToast(...Object.values(NOT_SENT));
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
    if (message.word === "closed" && message.reason === "failed") connection.close();
    else onEvent(message);
  }

  function onClose() {
    // Wait for a click, or two tabs would keep taking the seat from each other.
    const text = isReplaced && replacedText();
    if (text) {
      const takeBack = () => {
        showBanner("Reconnecting…");
        dismissToast(NOT_SENT.replaced);
        reconnect();
      };
      showBanner(text, ["Continue here", takeBack]);
      return;
    }
    isReplaced = false;
    showBanner(`Reconnecting… ${cause}`);
    // The jitter keeps a whole class from arriving in the same instant.
    setTimeout(reconnect, delay * (0.5 + Math.random()));
    delay = Math.min(delay * 2, MAX_DELAY_MS);
  }

  return (line) =>
    isReplaced ? Promise.reject(new ConnectionError(NOT_SENT.replaced)) : connection.send(line);
}
