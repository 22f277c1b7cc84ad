/** The buttons that run a room. */

import { STRENGTHS } from "../ui/bots.js";
import { choose, confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { onUse } from "../ui/notices.js";
import { AS_BEFORE, OptionFields } from "../ui/options.js";
import { download } from "./results.js";

/** @import { Ask, Standings } from "../net/wire.js" */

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
 * @param {Ask} ask
 * @param {() => Standings | undefined} standings
 * @param {() => void} closed
 */
export function wireControls(ask, standings, closed) {
  onUse("start", () => ask("START"));
  onUse("pause", () => ask("PAUSE"));
  onUse("continue", () => ask("CONTINUE"));
  onUse("extend", () => ask("EXTEND 60"));
  onUse("lock", () => ask(standings()?.locked ? "UNLOCK" : "LOCK"));
  onUse("csv", () => download(ask, "csv"));
  onUse("json", () => download(ask, "json"));

  onUse("end", async () => {
    const loss = "Players who have not solved it get no points for this round.";
    if (await confirmed("End the round now?", loss, "End round")) await ask("END");
  });

  onUse("change", async () => {
    const now = standings();
    const names = now?.state === "between" ? ROUND_OPTIONS : [...ROUND_OPTIONS, "rounds"];
    // Round numbers go on counting through a rematch, so only a lobby's gives a match's length.
    const rounds = now?.state === "lobby" ? now.rounds : AS_BEFORE;
    // The standings give the time allowed only during a round.
    const time = { [`${now?.game}Time`]: AS_BEFORE };
    const fields = new OptionFields(names, { ...now, ...time, tries: now?.limit, rounds });
    if (await choose("Change the game", [fields.element], { "Start round": "primary" })) {
      await ask(`START ${fields}`);
    }
  });

  onUse("bot", async () => {
    const about = h("p", {}, "It plays at a human pace, and is left out of the downloads.");
    const choices = Object.fromEntries(STRENGTHS.map((strength) => [strength, ""]));
    const strength = await choose("Add a bot", [about], choices);
    if (strength) await ask(`BOT ${strength}`);
  });

  onUse("close", async () => {
    const loss = "Everybody is sent out, and this page can no longer download the results.";
    const choice = await choose("Close the room?", [h("p", {}, loss)], {
      "Download and close": "primary",
      "Close only": "danger",
    });
    if (!choice) return;
    if (choice === "Download and close") await download(ask, "csv");
    await ask("CLOSE");
    closed();
  });
}
