/** The buttons that run a room. */

import { BOT_STRENGTHS } from "../ui/bots.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { onAction } from "../ui/notices.js";
import { AS_BEFORE, OptionFields } from "../ui/options.js";
import { download } from "./download.js";

/** @import { SendCommand, Standings } from "../net/protocol.js" */

export const ROUND_OPTIONS = [
  "game",
  "digits",
  "level",
  "tries",
  "bullsTime",
  "sudokuTime",
  "codes",
  "hints",
];

/**
 * @param {SendCommand} send
 * @param {() => Standings | undefined} standings
 * @param {() => void} onClosed
 */
export function bindRoomButtons(send, standings, onClosed) {
  onAction("start", () => send("START"));
  onAction("pause", () => send("PAUSE"));
  onAction("continue", () => send("CONTINUE"));
  onAction("extend", () => send("EXTEND 60"));
  onAction("lock", () => send(standings()?.locked ? "UNLOCK" : "LOCK"));
  onAction("csv", () => download(send, "csv"));
  onAction("json", () => download(send, "json"));

  onAction("end", async () => {
    const consequence = "Players who have not solved it get no points for this round.";
    if (await confirmed("End the round now?", consequence, "End round")) await send("END");
  });

  onAction("change", async () => {
    const now = standings();
    const names = now?.state === "between" ? ROUND_OPTIONS : [...ROUND_OPTIONS, "rounds"];
    // `rounds` is the number of the last round, so it is the match's length only before a rematch.
    const rounds = now?.state === "lobby" ? now.rounds : AS_BEFORE;
    // The standings give the time allowed only during a round.
    const time = { [`${now?.game}Time`]: AS_BEFORE };
    const fields = new OptionFields(names, { ...now, ...time, tries: now?.limit, rounds });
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
    const consequence = "Everybody is sent out, and this page can no longer download the results.";
    const choice = await showDialog("Close the room?", [h("p", {}, consequence)], {
      "Download and close": "primary",
      "Close only": "danger",
    });
    if (!choice) return;
    if (choice === "Download and close") await download(send, "csv");
    await send("CLOSE");
    onClosed();
  });
}
