/** The lobby of a match with teams: a card for each, which turns its own pages if it has to. */

import { byId, h, setCssVariables } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { teamBadge } from "../ui/team-badge.js";
import { drawFitted, legibleSize } from "./fit-names.js";
import { fullLabelWidth, wallLabel } from "./labels.js";
import { PAGE_MS, pageOf } from "./paging.js";

/** @import { StandingsRow, TeamRow } from "../protocol.d.ts" */

/** In ems: what a card takes apart from its names, and what a name takes apart from its letters. */
const CARD = { width: 1.2, height: 2.7 };
const LINE = { width: 0.5, height: 1.3 };
/** Enough for a card's heading. */
const MIN_CARD_WIDTH = 11.5;
const MAX_COLUMNS = 4;

export class TeamLobby {
  #element = byId("team-lobby");
  /** @type {TeamRow[]} */
  #teams = [];
  /** @type {StandingsRow[]} */
  #rows = [];
  #page = 0;

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#element);
    setInterval(() => {
      this.#page += 1;
      this.#draw();
    }, PAGE_MS);
  }

  /**
   * @param {TeamRow[]} teams
   * @param {StandingsRow[]} rows
   */
  show(teams, rows) {
    [this.#teams, this.#rows] = [teams, rows];
    this.#draw();
  }

  #draw() {
    if (!this.#teams.length) return void drawFitted(this.#element);
    const members = this.#teams.map(({ team }) =>
      this.#rows.filter((row) => row.team === team).map((row) => ({ ...row, team: null })),
    );
    const { across, columns, lines, fontSize } = this.#layout(
      Math.max(1, ...members.map(({ length }) => length)),
      Math.max(0, ...members.flat().map(fullLabelWidth)),
    );
    const cards = this.#teams.map(({ team, players }, index) => {
      const { pages, first, shown } = pageOf(members[index], columns * lines, this.#page);
      const range = `${first + 1}–${first + shown.length} of ${players}`;
      const count = h("small", {}, pages > 1 ? range : plural(players, "player"));
      return h(
        "li",
        { "data-team": team },
        h("h3", {}, teamBadge(team), count),
        h("ul", {}, ...shown.map((row) => h("li", {}, ...wallLabel(row)))),
      );
    });
    setCssVariables(this.#element, { across, columns, lines, "font-size": fontSize });
    drawFitted(this.#element, ...cards);
  }

  /**
   * The largest text in which every name fits, or else the most names in text that can be read.
   * @param {number} most How many players the largest team has.
   * @param {number} nameWidth In ems.
   */
  #layout(most, nameWidth) {
    const { clientWidth, clientHeight } = this.#element;
    const [count, least] = [this.#teams.length, legibleSize() * 1.05];
    const layouts = [];
    for (let across = 1; across <= count; across++) {
      const height = clientHeight / Math.ceil(count / across);
      for (let columns = 1; columns <= MAX_COLUMNS; columns++) {
        const width = Math.max(MIN_CARD_WIDTH, columns * (nameWidth + LINE.width) + CARD.width);
        const room = Math.floor((height / least - CARD.height) / LINE.height);
        const lines = Math.max(1, Math.min(room, Math.ceil(most / columns)));
        const fontSize = Math.min(
          least * 2.2,
          clientWidth / across / width,
          height / (lines * LINE.height + CARD.height),
        );
        const shown = fontSize < least ? 0 : Math.min(most, columns * lines);
        layouts.push({ across, columns, lines, fontSize, shown });
      }
    }
    return layouts.sort((a, b) => b.shown - a.shown || b.fontSize - a.fontSize)[0];
  }
}
