/** Lays out any number of players with no scrolling, a page at a time if there are too many. */

import { h, setChildren, setCssVariables } from "../ui/dom.js";

const PAGE_MS = 7000;
/** Fewer rows than this would make each one absurdly tall. */
const MIN_ROWS = 5;
/** A screen that is taller than it is wide has room for two columns at most. */
const PORTRAIT = matchMedia("(orientation: portrait)");

/** @template Row */
export class PlayerGrid {
  #list = h("ul", { class: "player-grid" });
  #caption = h("p", { class: "page-range" });
  #capacities;
  /** @type {Row[]} */
  #rows = [];
  /** @type {(row: Row) => HTMLElement} */
  #drawRow = () => h("li");
  #total = 0;
  #page = 0;

  /**
   * @param {HTMLElement} parent
   * @param {number[]} capacities The most players for one column, for two, and so on.
   */
  constructor(parent, capacities) {
    this.#capacities = capacities;
    PORTRAIT.addEventListener("change", () => this.#draw());
    parent.append(this.#list, this.#caption);
    setInterval(() => {
      this.#page += 1;
      this.#draw();
    }, PAGE_MS);
  }

  /**
   * @param {Row[]} rows
   * @param {number} total How many players there are, which in a huge room is more than the rows.
   * @param {(row: Row) => HTMLElement} drawRow
   */
  show(rows, total, drawRow) {
    this.#rows = rows;
    this.#total = Math.max(total, rows.length);
    this.#drawRow = drawRow;
    this.#draw();
  }

  #draw() {
    const capacities = PORTRAIT.matches ? this.#capacities.slice(0, 2) : this.#capacities;
    const pages = Math.ceil(this.#rows.length / Math.max(...capacities)) || 1;
    const size = Math.ceil(this.#rows.length / pages);
    const first = (this.#page % pages) * size;
    const shown = this.#rows.slice(first, first + size);
    const columns = capacities.findIndex((capacity) => size <= capacity) + 1;
    setCssVariables(this.#list, { columns, rows: Math.max(MIN_ROWS, Math.ceil(size / columns)) });
    setChildren(this.#list, ...shown.map(this.#drawRow));
    setChildren(
      this.#caption,
      pages > 1 ? `${first + 1}–${first + shown.length} of ${this.#total}` : "",
    );
  }
}
