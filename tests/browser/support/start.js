/** Starts a round from the host's page without the wait, for tests that are not about the countdown. */

import { press } from "./classroom.js";

/** Presses Start, and has the page's connection send `START` in place of `COUNTDOWN`. */
export async function startRound(host, round) {
  await host.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (line) {
      send.call(this, line === "COUNTDOWN" ? "START" : line);
    };
  });
  await press(host, `Start round ${round}`);
}
