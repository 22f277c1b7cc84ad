/** The buttons that run a room. */

import { BOT_STRENGTHS } from "../ui/bots.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { DOUBLE_TAP_MS } from "../ui/double-taps.js";
import { onAction } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";
import { download } from "./download.js";
import { basicOptions } from "./room-options.js";

/** @import { SendCommand, Standings } from "../net/protocol.js" */

/**
 * @param {SendCommand} send
 * @param {() => Standings | undefined} standings
 * @param {(wantsDownload: boolean) => Promise<void>} closeRoom
 */
export function bindRoomButtons(send, standings, closeRoom) {
  onAction("start", () => send("START"));
  onAction("pause", () => send("PAUSE"));
  onAction("continue", () => send("CONTINUE"));
  onAction("lock", () => send(standings()?.locked ? "UNLOCK" : "LOCK"));
  onAction("csv", () => download(send, "csv", "rounds"));
  onAction("json", () => download(send, "json", "rounds"));
  onAction("totals-csv", () => download(send, "csv", "totals"));
  onAction("totals-json", () => download(send, "json", "totals"));

  // Nothing stops a second EXTEND, so two quick presses of a key count once too.
  let extendedAt = -Infinity;
  onAction("extend", async () => {
    const pressedAt = performance.now();
    if (pressedAt - extendedAt < DOUBLE_TAP_MS) return;
    await send("EXTEND 60");
    extendedAt = pressedAt;
  });

  onAction("end", async () => {
    const consequence = "Players who have not solved it get no points for this round.";
    if (await confirmed("End the round now?", consequence, "End round")) await send("END");
  });

  onAction("change", async () => {
    const fields = new OptionFields(basicOptions(standings()));
    if (await showDialog("Change the game", [fields.element], { "Start round": "primary" })) {
      await send(`START ${fields}`);
    }
  });

  onAction("bot", async () => {
    const about = h("p", {}, "It plays at a human pace, and is left out of the downloads.");
    const choices = Object.fromEntries(BOT_STRENGTHS.map((strength) => [strength, ""]));
    const strength = await showDialog("Add a bot", [about], choices);
    if (strength) await send(`BOT ${strength}`);
  });

  onAction("close", async () => {
    const consequence = "Everybody is sent out. Your host code can still download the results.";
    const choice = await showDialog("Close the room?", [h("p", {}, consequence)], {
      "Download and close": "primary",
      "Close only": "danger",
    });
    if (choice) await closeRoom(choice === "Download and close");
  });
}
