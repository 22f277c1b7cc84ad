/** The host's home view: the form for a new room, and the rooms that this browser has hosted. */

import { gameTitle } from "../games/describe.js";
import { coalesced } from "../net/coalesce.js";
import { isDamagedRecord, isServerError } from "../net/errors.js";
import { PlaceList } from "../places/place-list.js";
import { bindResumeForm } from "../places/resume-form.js";
import { button, byId, focusIfLost, inputById, showState } from "../ui/dom.js";
import { onEntry, reportErrors } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";
import { titleOption } from "./class-list.js";
import { download } from "./download.js";
import { basicOptions, moreOptions } from "./room-options.js";

/** @import { Place } from "../places/saved-places.js" */
/** @import { Tab } from "../places/tab.js" */

/** @type {Record<string, string>} */
const ROUND_STATES = { running: "Round running", paused: "Round paused" };

export class Setup {
  #tab;
  #list;

  /** @param {Tab} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#list = new PlaceList(tab, {
      heading: "Your rooms",
      verb: () => "Open",
      alert: ({ state = "" }) => ROUND_STATES[state],
      facts: ({ game, isClosed }) => [
        ...(isClosed ? ["Closed"] : []),
        ...(game ? [gameTitle(game)] : []),
      ],
      extras: (place) => [
        downloadButton(tab, place, "totals", "Totals CSV"),
        downloadButton(tab, place, "rounds", "Rounds CSV"),
      ],
    });
    const basics = new OptionFields(basicOptions());
    const extras = new OptionFields(moreOptions(), basics);
    byId("basic-options").append(basics.element);
    byId("more-options").append(extras.element);
    onEntry("create", () =>
      tab.open(`HOST ${basics} ${extras}${titleOption(inputById("new-title").value)}`),
    );
    bindResumeForm(tab);
  }

  show() {
    inputById("new-title").value = "";
    this.#list.draw();
    showState("setup");
    focusIfLost(byId("setup-title"));
  }

  /**
   * Updates the rooms that were left in the middle of a round. Other rooms are not asked about,
   * because their codes may have expired, and the server delays its reply to each unknown code.
   */
  refreshRounds = coalesced(async () => {
    const { link, saved } = this.#tab;
    for (const { code, state = "" } of saved.all) {
      if (!ROUND_STATES[state]) continue;
      const now = await link.send(`PEEK ${code}`).catch((error) => {
        if (!isDamagedRecord(error) && !isServerError(error, "bad-resume")) throw error;
      });
      if (now?.state === state || !saved.find(code)) continue;
      saved.save({ code, state: now?.state, isClosed: now?.state === "closed" });
      this.#list.draw();
    }
  });
}

/**
 * @param {Tab} tab
 * @param {Place} place
 * @param {"rounds" | "totals"} table
 * @param {string} label
 */
const downloadButton = ({ link }, { code, room, title }, table, label) =>
  button(label, () => reportErrors(() => download(link, code, "csv", table, title)), {
    "aria-label": `${label} of room ${room}`,
  });
