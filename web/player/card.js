/** How a pupil comes in with the card that their teacher printed, and whether the browser remembers it. */

import { CommandError, isServerError } from "../net/errors.js";
import { resumeTyped } from "../places/resume-form.js";
import { showForm } from "../ui/dialog.js";
import { byId, h, inputById } from "../ui/dom.js";
import { enterOnce, toast } from "../ui/notices.js";

/** @import { Place } from "../places/saved-places.js" */
/** @import { Tab } from "../places/tab.js" */

/**
 * Takes the seat of a card whose link was opened, whichever seat this tab had before. A card that
 * is scanned is taken to be on the pupil's own phone, so it is remembered.
 * @param {Tab} tab
 * @param {string} code
 */
export function openCard(tab, code) {
  tab.goHome();
  return enterOnce(() =>
    tab.open(`RESUME ${code}`, "term").catch((error) => {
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
  const body = [
    h(
      "p",
      {},
      "Scan your card, or type its code. If you have lost it, ask your teacher for a new code.",
    ),
    h("label", {}, "Code on your card", input),
  ];
  await showForm("This class uses cards", body, "Come in", () =>
    resumeTyped(tab, input).catch((error) => {
      if (!isServerError(error, "bad-resume")) throw error;
      throw new CommandError("No card has that code. Check it, or ask your teacher for a new one.");
    }),
  );
}

/** @param {Tab} tab */
export function bindOwnDevice(tab) {
  const box = inputById("own-device");
  box.addEventListener("change", () => {
    if (tab.place) tab.hold({ code: tab.place.code, keptFor: box.checked ? "term" : "lesson" });
  });
}

/** @param {Place} [place] Only a class card is offered the choice. */
export function drawOwnDevice(place) {
  byId("card-memory").hidden = !place?.keptFor;
  inputById("own-device").checked = place?.keptFor === "term";
}
