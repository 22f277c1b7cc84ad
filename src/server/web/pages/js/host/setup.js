/** The host's home view: the form for a new room, and the rooms that this browser has hosted. */

import { gameTitle } from "../games/describe.js";
import { PlaceList } from "../places/place-list.js";
import { bindResumeForm } from "../places/resume-form.js";
import { button, byId, focusIfLost, showState } from "../ui/dom.js";
import { onEntry, reportErrors } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";
import { download } from "./download.js";
import { basicOptions, moreOptions } from "./room-options.js";

/** @import { Place } from "../places/saved-places.js" */
/** @import { Tab } from "../places/tab.js" */

export class Setup {
  #list;

  /** @param {Tab} tab */
  constructor(tab) {
    this.#list = new PlaceList(tab, {
      heading: "Your rooms",
      verb: "Open",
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
    const extras = new OptionFields(moreOptions());
    byId("basic-options").append(basics.element);
    byId("more-options").append(extras.element);
    onEntry("create", () => tab.open(`HOST ${basics} ${extras}`));
    bindResumeForm(tab);
  }

  show() {
    this.#list.draw();
    showState("setup");
    focusIfLost(byId("setup-title"));
  }
}

/**
 * @param {Tab} tab
 * @param {Place} place
 * @param {"rounds" | "totals"} table
 * @param {string} label
 */
const downloadButton = ({ link }, { code, room }, table, label) =>
  button(label, () => reportErrors(() => download(link, code, "csv", table)), {
    "aria-label": `${label} of room ${room}`,
  });
