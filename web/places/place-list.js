/** The list of what this browser can continue, by name and date. */

import { confirmed } from "../ui/dialog.js";
import { button, byId, h } from "../ui/dom.js";
import { enterOnce } from "../ui/notices.js";
import { placeTitle } from "./describe.js";

/** @import { Place } from "./saved-places.js" */
/** @import { Tab } from "./tab.js" */

/** The rest are folded away, so that the list does not bury the page. */
const PLACES_SHOWN = 3;
const TIME = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/**
 * @typedef {object} ListStyle
 * @property {string} heading
 * @property {string} verb The label of the button that returns to a place.
 * @property {(place: Place) => string[]} facts What to say of a place besides its date.
 * @property {(place: Place) => string | undefined} [alert] What stands out beside its title.
 * @property {(place: Place) => HTMLElement[]} [extras] More buttons.
 */

export class PlaceList {
  #tab;
  #style;

  /**
   * @param {Tab} tab
   * @param {ListStyle} style
   */
  constructor(tab, style) {
    this.#tab = tab;
    this.#style = style;
    tab.saved.onChange(() => this.draw());
  }

  draw() {
    const rows = this.#tab.saved.all.map((place) => this.#row(place));
    const section = byId("places");
    const older = rows.slice(PLACES_SHOWN);
    const open = section.querySelector("details")?.open ?? false;
    const summary = h("summary", {}, `${older.length} older`);
    section.hidden = rows.length === 0;
    document.body.classList.toggle("has-places", !section.hidden);
    section.replaceChildren(
      h("h2", {}, this.#style.heading),
      ...rows.slice(0, PLACES_SHOWN),
      older.length ? h("details", { open }, summary, h("div", { class: "stack" }, ...older)) : "",
    );
  }

  /** @param {Place} place */
  #row(place) {
    const { verb, alert, facts, extras } = this.#style;
    const title = placeTitle(place);
    const date = place.usedAt ? TIME.format(place.usedAt) : "Saved earlier";
    const about = h("small", { class: "muted" }, [...facts(place), date].join(" · "));
    const news = alert?.(place);
    const badge = news ? [" ", h("span", { class: "badge warn" }, news)] : [];
    return h(
      "div",
      { class: "place row" },
      h("p", {}, h("b", {}, title), ...badge, about),
      button(verb, () => enterOnce(() => this.#tab.continueIn(place)), {
        "aria-label": `${verb} ${title}`,
      }),
      ...(extras?.(place) ?? []),
      button("Forget", () => this.#forget(place), {
        class: "quiet",
        "aria-label": `Forget ${title}`,
      }),
    );
  }

  /** @param {Place} place */
  async #forget(place) {
    const consequence = "This browser will no longer list it. Only its code can bring it back.";
    if (!(await confirmed(`Forget ${placeTitle(place)}?`, consequence, "Forget"))) return;
    this.#tab.saved.forget(place.code);
    this.draw();
  }
}
