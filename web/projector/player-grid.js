/** Lays out any number of players with no scrolling, a page at a time if there are too many. */

import { h, setChildren, setCssVariables } from "../ui/dom.js";
import { drawFitted, legibleSize } from "./fit-names.js";
import { chooseLayout } from "./grid-layout.js";
import { badgesWidth, wholeNameWidth } from "./labels.js";
import { PAGE_MS, pageOf } from "./paging.js";

/** @import { Size } from "./grid-layout.js" */
/** @import { Seated } from "./labels.js" */

/** In ems. An ordinary full name is no wider, and is drawn at the grid's own size. */
const FULL_NAME_WIDTH = 13;
/** How far a wider name shrinks before the whole grid makes room for it. */
const WIDE_NAME_SCALE = 0.84;

/**
 * @template Row
 * @typedef {object} Contents
 * @property {Row[]} rows
 * @property {(row: Row) => HTMLElement} drawRow
 * @property {Row[]} [leaders] Those of the rows that stay on every page, best first.
 * @property {number} [total] How many players there are, which in a huge room is more than the rows.
 * @property {number} [skipped] How many come before the first row, and are shown elsewhere.
 * @property {string} [unit] What the rows are, in the plural, if not players.
 */

/** @template Row */
export class PlayerGrid {
  #list = h("ul", { class: "player-grid" });
  #caption = h("p", { class: "page-range" });
  #cell;
  #rowWidth;
  /** @type {Contents<Row>} */
  #contents = { rows: [], drawRow: () => h("li") };
  #page = 0;

  /**
   * @param {HTMLElement} parent
   * @param {Size} cell What a cell takes apart from its name's width, in ems.
   * @param {(row: NoInfer<Row>) => number} rowWidth What a row's name and badges take, in ems.
   */
  constructor(parent, cell, rowWidth) {
    this.#cell = cell;
    this.#rowWidth = rowWidth;
    parent.append(this.#list, this.#caption);
    new ResizeObserver(() => this.#draw()).observe(this.#list);
    setInterval(() => {
      this.#page += 1;
      this.#draw();
    }, PAGE_MS);
  }

  /** @param {Contents<Row>} contents */
  show(contents) {
    if (!this.#contents.rows.length) this.#page = 0;
    this.#contents = contents;
    this.#draw();
  }

  #draw() {
    const { rows, drawRow, leaders = [], total = 0, skipped = 0, unit } = this.#contents;
    const layout = this.#layout();
    const capacity = layout.columns * layout.rows;
    const pinned = rows.length > capacity ? leaders.slice(0, capacity / 2) : [];
    const rest = rows.filter((row) => !pinned.includes(row));
    const { pages, size, first, shown } = pageOf(rest, capacity - pinned.length, this.#page);
    const cells = [...pinned, ...shown].map(drawRow);
    for (const cell of cells.slice(0, pinned.length)) cell.classList.add("pinned");
    setCssVariables(this.#list, {
      columns: layout.columns,
      rows: pages > 1 ? Math.ceil((pinned.length + size) / layout.columns) : layout.rows,
      "font-size": layout.fontSize,
    });
    drawFitted(this.#list, ...cells);

    const before = skipped + pinned.length + first;
    const count = `${Math.max(total, skipped + rows.length)}${unit ? ` ${unit}` : ""}`;
    const range = `${before + 1}–${before + shown.length} of ${count}`;
    setChildren(this.#caption, pages > 1 ? `${pinned.length ? "Leaders, and " : ""}${range}` : "");
  }

  #layout() {
    const { rows } = this.#contents;
    const width = this.#cell.width + Math.max(0, ...rows.map(this.#rowWidth));
    const legible = legibleSize();
    return chooseLayout(
      rows.length,
      { width: this.#list.clientWidth, height: this.#list.clientHeight },
      { width, height: this.#cell.height },
      { largest: legible * 3, smallest: legible * 1.05, paged: legible * 1.15 },
    );
  }
}

/**
 * The room that a player's name and badges are given, in ems.
 * @param {Seated} player
 */
export function labelWidth(player) {
  const whole = wholeNameWidth(player);
  const name = Math.min(whole, Math.max(FULL_NAME_WIDTH, whole * WIDE_NAME_SCALE));
  return name + badgesWidth(player);
}
