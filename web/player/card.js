/** The ways in which a pupil comes in with the card that their teacher printed. */

import { isServerError } from "../net/errors.js";
import { resumeTyped } from "../places/resume-form.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { enterOnce, toast } from "../ui/notices.js";

/** @import { Tab } from "../places/tab.js" */

/**
 * Takes the seat of a card whose link was opened, whichever seat this tab had before.
 * @param {Tab} tab
 * @param {string} code
 */
export function openCard(tab, code) {
  tab.goHome();
  return enterOnce(() =>
    tab.open(`RESUME ${code}`).catch((error) => {
      if (!isServerError(error, "bad-resume")) throw error;
      toast("This card no longer works. Ask your teacher for a new code.");
    }),
  );
}

/** @param {Tab} tab */
export async function askForCard(tab) {
  const input = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const problem = h("p", { class: "warning", role: "alert" });
  const body = [
    h(
      "p",
      {},
      "Scan your card, or type its code. If you have lost it, ask your teacher for a new code.",
    ),
    problem,
    h("label", {}, "Code on your card", input),
  ];
  while (await showDialog("This class uses cards", body, { "Come in": "primary" })) {
    try {
      return await resumeTyped(tab, input);
    } catch (error) {
      if (!isServerError(error, "bad-resume")) throw error;
      problem.textContent = "No card has that code. Check it, or ask your teacher for a new one.";
    }
  }
}
