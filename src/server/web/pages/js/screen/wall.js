/** Lays any number of players out with no scrolling, in turns if they would be too small to read. */

import { fill, h, measure } from "../ui/dom.js";

/** @import { Row } from "../net/wire.js" */

const PAGE_MS = 7000;
/** Fewer rows than this would make each one absurdly tall. */
const FEWEST_ROWS = 5;
/** A screen that is taller than it is wide has room for two columns at most. */
const UPRIGHT = matchMedia("(orientation: portrait)");

export class Wall {
  #list = h("ul", { class: "wall" });
  #caption = h("p", { class: "pages" });
  #capacities;
  /** @type {Row[]} */
  #rows = [];
  /** @type {(row: Row) => HTMLElement} */
  #drawRow = () => h("li");
  #total = 0;
  #turn = 0;

  /**
   * @param {HTMLElement} parent
   * @param {number[]} capacities The most players for one column, for two, and so on.
   */
  constructor(parent, capacities) {
    this.#capacities = capacities;
    UPRIGHT.addEventListener("change", () => this.#draw());
    parent.append(this.#list, this.#caption);
    setInterval(() => {
      this.#turn += 1;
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
    const capacities = UPRIGHT.matches ? this.#capacities.slice(0, 2) : this.#capacities;
    const pages = Math.ceil(this.#rows.length / Math.max(...capacities)) || 1;
    const size = Math.ceil(this.#rows.length / pages);
    const first = (this.#turn % pages) * size;
    const shown = this.#rows.slice(first, first + size);
    const columns = capacities.findIndex((capacity) => size <= capacity) + 1;
    measure(this.#list, { columns, rows: Math.max(FEWEST_ROWS, Math.ceil(size / columns)) });
    fill(this.#list, ...shown.map(this.#drawRow));
    fill(this.#caption, pages > 1 ? `${first + 1}–${first + shown.length} of ${this.#total}` : "");
  }
}
