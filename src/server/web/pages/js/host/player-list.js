/** The host's list of players, which highlights those who may need help. */

import { progressText } from "../games/describe.js";
import { findGame } from "../games/index.js";
import { playerLabel } from "../ui/bots.js";
import { button, byId, h, isolatedName, setChildren } from "../ui/dom.js";
import { clockText, ordinal, plural } from "../ui/format.js";

/** @import { StandingsRow, Standings } from "../net/protocol.js" */
/**
 * A row of `PLAYERS`.
 * @typedef {Pick<StandingsRow, "name" | "state" | "tries" | "points" | "bot">
 *   & {idle: number | null, flag: string | null}} Player
 */

const MAX_STUCK_NAMES = 12;

const STATES = {
  waiting: "Waiting",
  playing: "Playing",
  done: "Not solved",
  away: "Offline",
  left: "Left",
};

export class PlayerList {
  /**
   * Rows are kept from one drawing to the next, so that a button never loses the focus.
   * @type {Map<string, HTMLTableRowElement>}
   */
  #rows = new Map();
  #manage;

  /** @param {(name: string) => void} manage */
  constructor(manage) {
    this.#manage = manage;
  }

  /**
   * @param {Player[]} players
   * @param {Standings} standings
   */
  draw(players, standings) {
    const results = new Map(standings.rows.map((row) => [row.name, row]));
    // By name and not by rank, so that no row moves from under the pointer.
    const sorted = [...players].sort((a, b) => a.name.localeCompare(b.name));
    this.#arrange(sorted.map((player) => player.name)).forEach((row, index) => {
      const player = sorted[index];
      drawRow(row, player, results.get(player.name), standings);
    });
    byId("no-players").hidden = players.length > 0;
    byId("player-table").hidden = players.length === 0;
    drawStuck(players.filter((player) => isStuck(player, standings)));
  }

  /** @param {string[]} names */
  #arrange(names) {
    const rows = new Map(names.map((name) => [name, this.#rows.get(name) ?? this.#newRow(name)]));
    for (const [name, row] of this.#rows) if (!rows.has(name)) row.remove();
    this.#rows = rows;
    const body = byId("players");
    return [...rows.values()].map((row, index) => {
      if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
      return row;
    });
  }

  /** @param {string} name */
  #newRow(name) {
    const manage = button("Manage", () => this.#manage(name), {
      class: "quiet",
      "aria-label": `Manage ${name}`,
    });
    const cells = [h("td"), h("td"), h("td")];
    return h("tr", {}, h("th", { scope: "row" }), ...cells, h("td", {}, manage));
  }
}

/**
 * @param {Player} player
 * @param {Standings} standings
 */
function isStuck({ state, idle, bot }, standings) {
  const isOnTheClock = standings.state === "running" && state === "playing";
  const stuckSeconds = findGame(standings.game)?.host.stuckSeconds ?? Infinity;
  return !bot && isOnTheClock && (idle ?? 0) >= stuckSeconds;
}

/**
 * @param {HTMLTableRowElement} row
 * @param {Player} player
 * @param {StandingsRow | undefined} result
 * @param {Standings} standings
 */
function drawRow(row, player, result, standings) {
  const stuck = isStuck(player, standings);
  const [name, status, progress, points] = row.cells;
  const badges = [
    result?.solved && badge("good", `✓ Solved ${ordinal(result.rank)}`),
    stuck && badge("warn", `No move for ${clockText(player.idle ?? 0)}`),
    !stuck && !(result?.solved && player.state === "done") && badge("", STATES[player.state]),
    player.flag && badge("warn", "⚑ Very lucky"),
    result?.hints && badge("", plural(result.hints, "hint")),
  ];
  setChildren(name, ...playerLabel(player));
  setChildren(status, ...badges.filter((shown) => shown instanceof Node));
  setChildren(progress, progressText(result ?? player, standings));
  setChildren(points, String(player.points));
}

/**
 * @param {string} tone
 * @param {string} text
 */
const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

/** @param {Player[]} stuck */
function drawStuck(stuck) {
  const longest = [...stuck]
    .sort((a, b) => Number(b.idle) - Number(a.idle))
    .slice(0, MAX_STUCK_NAMES);
  const names = longest.flatMap(({ name }) => [", ", isolatedName(name)]).slice(1);
  const lead = h("b", {}, `${plural(stuck.length, "player")} may be stuck: `);
  setChildren(byId("stuck"), ...(stuck.length ? [lead, ...names] : []));
}
