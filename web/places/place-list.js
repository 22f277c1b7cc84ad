/** The list of what this browser can continue, by name and date. */

import { confirmed } from "../ui/dialog.js";
import { button, byId, h } from "../ui/dom.js";
import { unsentText } from "../ui/format.js";
import { enterOnce } from "../ui/notices.js";
import { placeTitle } from "./describe.js";
import { addedAt, isFinished, newestFirst } from "./saved-places.js";
import { countUnsent, readUnsent, saveUnsent } from "./unsent.js";

/** @import { Place } from "./saved-places.js" */
/** @import { Tab } from "./tab.js" */
/** @import { Unsent } from "./unsent.js" */

/** The rest are folded away, so that the list does not bury the page. */
const PLACES_SHOWN = 3;
const TIME = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {number} time */
export const dateText = (time) => TIME.format(time);

/**
 * @typedef {object} ListStyle
 * @property {string} heading
 * @property {(place: Place) => string} verb The label of the button that returns to a place.
 * @property {(place: Place) => string[]} facts What to say of a place besides its date.
 * @property {(place: Place) => string | undefined} [dates] In place of the date when it was added.
 * @property {(place: Place) => string | undefined} [alert] What stands out beside its title.
 * @property {(place: Place) => HTMLElement | undefined} [status] What is going on there now.
 * @property {(place: Place) => boolean} [isUrgent] Whether it is listed first, and stands out.
 * @property {(place: Place) => HTMLElement[]} [extras] More buttons.
 * @property {(place: Place) => void} [onOpen]
 */

export class PlaceList {
  #tab;
  #style;
  /** What Undo brings back, by code. @type {Map<string, {place: Place, unsent?: Unsent}>} */
  #forgotten = new Map();
  #rowsMade = 0;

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
    const saved = this.#tab.saved.all;
    for (const { code } of saved) this.#forgotten.delete(code);
    const forgotten = [...this.#forgotten.values()].map(({ place }) => place);
    const urgency = (/** @type {Place} */ place) => Number(this.#style.isUrgent?.(place) ?? false);
    const places = [...saved, ...forgotten].sort(
      (a, b) => urgency(b) - urgency(a) || newestFirst(a, b),
    );
    document.body.classList.toggle("has-urgent-place", saved.some(urgency));
    const section = byId("places");
    section.hidden = places.length === 0;
    document.body.classList.toggle("has-places", !section.hidden);
    section.replaceChildren(
      ...this.#group(
        this.#style.heading,
        places.filter((place) => !isFinished(place)),
      ),
      ...this.#group("Finished", places.filter(isFinished)),
    );
  }

  /**
   * @param {string} heading
   * @param {Place[]} places
   */
  #group(heading, places) {
    if (!places.length) return [];
    const rows = places.map((place) =>
      this.#forgotten.has(place.code) ? this.#forgottenRow(place) : this.#row(place),
    );
    const older = rows.slice(PLACES_SHOWN);
    const id = `older-${heading.replaceAll(" ", "-")}`;
    const open = byId(id)?.hasAttribute("open") ?? false;
    const summary = h("summary", {}, `${older.length} older`);
    return [
      h("h2", {}, heading),
      ...rows.slice(0, PLACES_SHOWN),
      older.length
        ? h("details", { id, open }, summary, h("div", { class: "stack" }, ...older))
        : "",
    ];
  }

  /** @param {Place} place */
  #about(place) {
    const date = addedAt(place) ? dateText(addedAt(place)) : "Saved earlier";
    return [...this.#style.facts(place), this.#style.dates?.(place) ?? date].join(" · ");
  }

  /** @param {Place} place */
  #row(place) {
    const { alert, status, extras, onOpen } = this.#style;
    const isUrgent = this.#style.isUrgent?.(place) ?? false;
    const verb = this.#style.verb(place);
    const title = placeTitle(place);
    // Several games may have one title, so each button is described by the rest of its row.
    const id = `place-${this.#rowsMade++}`;
    const about = h("small", { id, class: "muted" }, this.#about(place));
    const news = alert?.(place);
    const badge = news ? [" ", h("span", { class: "badge warn" }, news)] : [];
    const open = () => {
      onOpen?.(place);
      return this.#tab.continueIn(place);
    };
    return h(
      "div",
      { class: isUrgent ? "place row is-urgent" : "place row" },
      h("p", {}, h("b", {}, title), ...badge, status?.(place) ?? "", about),
      button(verb, () => enterOnce(open), {
        class: isUrgent && "primary",
        "aria-label": `${verb} ${title}`,
        "aria-describedby": id,
      }),
      ...(extras?.(place) ?? []),
      button("Forget", () => this.#forget(place), {
        class: "quiet",
        "aria-label": `Forget ${title}`,
        "aria-describedby": id,
      }),
    );
  }

  /**
   * Stands where the place was, so that no other row moves into its position.
   * @param {Place} place
   */
  #forgottenRow(place) {
    const title = placeTitle(place);
    const undo = () => {
      saveUnsent(place.code, this.#forgotten.get(place.code)?.unsent);
      this.#tab.saved.save(place);
      this.draw();
    };
    return h(
      "div",
      { class: "forgotten row" },
      h("p", {}, `You forgot ${title}.`, h("small", { class: "muted" }, this.#about(place))),
      button("Undo", undo, { "aria-label": `Undo forgetting ${title}` }),
    );
  }

  /** @param {Place} place */
  async #forget(place) {
    const unsent = countUnsent(place.code);
    const loss = unsent ? ` It has ${unsentText(unsent)}, which would be lost.` : "";
    const consequence = `${this.#about(place)}.${loss} You can undo this until you close or reload the page.`;
    if (!(await confirmed(`Forget ${placeTitle(place)}?`, consequence, "Forget"))) return;
    this.#forgotten.set(place.code, { place, unsent: readUnsent(place.code) });
    this.#tab.saved.forget(place.code);
    this.draw();
  }
}
