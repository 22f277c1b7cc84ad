/** The host's list of players, which highlights those who may need help. */

import { progressText, resultText } from "../games/describe.js";
import { findGame } from "../games/index.js";
import { faultCounts } from "../match/contest.js";
import { placeText } from "../match/describe.js";
import { hasBracket, isContest } from "../net/standings.js";
import { button, byId, displayName, h, isolatedName, setChildren } from "../ui/dom.js";
import { clockText, ordinal, plural } from "../ui/format.js";
import { tableLabel } from "../ui/name-cell.js";
import { teamBadge } from "../ui/team-badge.js";

/** @import { Ending, PlayerRow, SeatState, Standings, StandingsRow } from "../protocol.d.ts" */
/** @import { Child } from "../ui/dom.js" */

const MAX_STUCK_NAMES = 12;

/** @type {Record<SeatState, string>} */
const STATES = {
  waiting: "Waiting",
  playing: "Playing",
  done: "Not solved",
  away: "Offline",
  benched: "Benched",
  left: "Left",
};

/** @type {Partial<Record<Ending, string>>} */
const ENDINGS = { "out-of-tries": "Out of tries", "gave-up": "Gave up", "time-up": "Out of time" };

export class PlayerList {
  /**
   * Rows are kept from one drawing to the next, so that a button never loses the focus.
   * @type {Map<number, HTMLTableRowElement>}
   */
  #rows = new Map();
  /** @type {PlayerRow[]} */
  #players = [];
  #manage;
  #getCode;

  /**
   * @param {(player: PlayerRow) => void} manage
   * @param {(pupil: PlayerRow) => void} getCode
   */
  constructor(manage, getCode) {
    this.#getCode = getCode;
    this.#manage = manage;
  }

  /**
   * @param {PlayerRow[]} players
   * @param {Standings} standings
   */
  draw(players, standings) {
    this.#players = players;
    const results = new Map(standings.rows.map((row) => [row.seat, row]));
    // By name and not by rank, so that no row moves from under the pointer.
    const sorted = [...players].sort((a, b) => a.name.localeCompare(b.name));
    this.#arrange(sorted.map((player) => player.seat)).forEach((row, index) => {
      const player = sorted[index];
      drawRow(row, player, results.get(player.seat), standings);
    });
    byId("no-players").hidden = players.length > 0;
    byId("player-table").hidden = players.length === 0;
    drawStuck(players.filter((player) => isStuck(player, standings)));
  }

  /** @param {number[]} seats */
  #arrange(seats) {
    const rows = new Map(seats.map((seat) => [seat, this.#rows.get(seat) ?? this.#newRow(seat)]));
    for (const [seat, row] of this.#rows) if (!rows.has(seat)) row.remove();
    this.#rows = rows;
    const body = byId("players");
    return [...rows.values()].map((row, index) => {
      if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
      return row;
    });
  }

  /** @param {number} seat */
  #newRow(seat) {
    const press = (/** @type {(player: PlayerRow) => void} */ action) => () => {
      const player = this.#players.find((player) => player.seat === seat);
      if (player) action(player);
    };
    const manage = button("Manage", press(this.#manage), { class: "quiet" });
    const getCode = button("Get code", press(this.#getCode), { class: "quiet" });
    const cells = [h("td"), h("td"), h("td"), h("td")];
    return h("tr", {}, h("th", { scope: "row" }), ...cells, h("td", {}, manage, getCode));
  }
}

/**
 * @param {PlayerRow} player
 * @param {Standings} standings
 */
function isStuck({ state, idle, bot }, standings) {
  const isOnTheClock = standings.state === "running" && state === "playing";
  const stuckSeconds = findGame(standings.game)?.host.stuckSeconds ?? Infinity;
  return !bot && isOnTheClock && (idle ?? 0) >= stuckSeconds;
}

/**
 * @param {HTMLTableRowElement} row
 * @param {PlayerRow} player
 * @param {StandingsRow | undefined} result
 * @param {Standings} standings
 */
function drawRow(row, player, result, standings) {
  const stuck = isStuck(player, standings);
  const [name, status, progress, place, points, actions] = row.cells;
  const inPairs = hasBracket(standings);
  const isSaid = result?.solved && player.state === "done";
  const ending = player.state === "done" && result?.ending && ENDINGS[result.ending];
  const badges = [
    player.team && teamBadge(player.team),
    result?.solved && badge("good", `✓ Solved${inPairs ? "" : ` ${ordinal(result.rank)}`}`),
    stuck && badge("warn", `No move for ${clockText(player.idle ?? 0)}`),
    !stuck && !isSaid && badge("", player.absent ? "Absent" : ending || STATES[player.state]),
    inPairs && result && pairBadge(result),
    player.flag && badge("warn", `⚑ Very lucky: 1 in ${player.odds?.toLocaleString("en")}`),
    result?.hints && badge("", plural(result.hints, "hint")),
    ...(player.fault || isContest(standings) ? faultCounts(player) : []).map((it) =>
      badge("warn", it),
    ),
    player.fault && h("p", { class: "fault" }, player.fault),
  ];
  const fullName = player.full_name ? h("small", { dir: "auto" }, player.full_name) : "";
  setChildren(name, ...tableLabel({ name: player.name, bot: player.bot }), fullName);
  setChildren(status, ...badges.filter((shown) => shown instanceof Node));
  if (result?.solved) setChildren(progress, resultText(result, standings));
  else setChildren(progress, player.dealt ? progressText(result ?? player, standings) : "");
  setChildren(place, player.place && standings.scorers ? placeText(player.place, player.tied) : "");
  setChildren(
    points,
    String(player.points),
    result?.earned ? h("small", {}, `+${result.earned}`) : "",
  );
  const [manage, getCode] = actions.children;
  getCode.setAttribute("aria-label", `Get code for ${displayName(player.name)}`);
  getCode.toggleAttribute("hidden", !player.pupil);
  manage.setAttribute(
    "aria-label",
    `Manage ${displayName(player.name)}${player.state === "left" ? ", who left" : ""}`,
  );
  manage.toggleAttribute("hidden", standings.state === "closed");
}

/**
 * @param {string} tone
 * @param {Child[]} text
 */
const badge = (tone, ...text) => h("span", { class: `badge ${tone}` }, ...text);

/** @param {StandingsRow} result */
function pairBadge({ opponent, outcome, stake }) {
  if (stake === "practice") return badge("", "Practice");
  if (outcome === "bye") return badge("", "Bye");
  if (!opponent) return undefined;
  const verb = outcome === "won" ? "Beat " : outcome === "lost" ? "Lost to " : "Against ";
  return badge(outcome === "won" ? "good" : "", verb, isolatedName(opponent));
}

/** @param {PlayerRow[]} stuck */
function drawStuck(stuck) {
  const longest = [...stuck]
    .sort((a, b) => Number(b.idle) - Number(a.idle))
    .slice(0, MAX_STUCK_NAMES);
  const names = longest.flatMap(({ name }) => [", ", isolatedName(name)]).slice(1);
  const lead = h("b", {}, `${plural(stuck.length, "player")} may be stuck: `);
  setChildren(byId("stuck"), ...(stuck.length ? [lead, ...names] : []));
}
