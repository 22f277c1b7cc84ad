/** The options of a game or a room as form fields, and those fields as a command's arguments. */

import { h } from "./dom.js";
import { GAME_NAMES, plural } from "./format.js";

/**
 * @param {number[]} values
 * @param {(value: number) => string} label
 */
const numbers = (values, label = String) => Object.fromEntries(values.map((n) => [n, label(n)]));

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {object} values What each is called.
 * @property {number} [usual] The value to start from, if not the first.
 * @property {string} [game] The only game that it is for.
 * @property {string} [key] Its name in a command, if not its name here.
 */

const TIME = {
  key: "seconds",
  label: "Time for a round",
  values: numbers([60, 120, 180, 300, 600, 900, 1200, 1800, 2700], (n) => plural(n / 60, "minute")),
};

/** @type {Record<string, Option>} */
const OPTIONS = {
  game: { label: "Game", values: GAME_NAMES },
  digits: {
    label: "Code length",
    values: numbers([3, 4, 5], (n) => `${n} digits`),
    usual: 4,
    game: "bulls",
  },
  tries: { label: "Tries each", values: numbers([7, 10, 15, 20, 30]), usual: 20, game: "bulls" },
  level: {
    label: "Level",
    values: { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" },
    game: "sudoku",
  },
  rounds: { label: "Rounds", values: numbers([1, 2, 3, 4, 5, 7, 10]), usual: 3 },
  bullsTime: { ...TIME, usual: 300, game: "bulls" },
  sudokuTime: { ...TIME, usual: 1200, game: "sudoku" },
  codes: { label: "Secrets", values: { same: "The same for all", each: "One each (no copying)" } },
  hints: { label: "Allow hints", values: { off: "No", on: "Yes" } },
  rank: { label: "Rank solvers by", values: { tries: "Tries or score", time: "Time" } },
  late: { label: "Latecomers", values: { wait: "Wait for the next round", play: "Play at once" } },
  names: {
    label: "Names",
    values: { checked: "Refuse rude ones", random: "Assign at random", any: "Allow any" },
  },
};

/** Stands for a value that the room has and the page does not know. */
export const AS_BEFORE = "As before";

export class OptionFields {
  element = h("div", { class: "fields" });
  #selects;
  #chosen;

  /**
   * @param {string[]} names
   * @param {Record<string, unknown>} chosen The values in force, to start from in place of the usual ones.
   */
  constructor(names, chosen = {}) {
    this.#chosen = chosen;
    this.#selects = new Map(names.map((name) => [name, this.#add(name, chosen[name])]));
    this.element.addEventListener("change", () => this.#fitGame());
    this.#fitGame();
  }

  /** The arguments, such as `bulls digits=4 rounds=3`, without those already in force. */
  toString() {
    return [...this.#selects]
      .filter(([name, select]) => !select.disabled && select.value !== String(this.#chosen[name]))
      .map(([, { name, value }]) => (name === "game" ? value : `${name}=${value}`))
      .join(" ");
  }

  /**
   * @param {string} name
   * @param {unknown} chosen
   */
  #add(name, chosen) {
    const { label, values, usual, key = name } = OPTIONS[name];
    const start = String(chosen ?? usual ?? Object.keys(values)[0]);
    // A room made in a terminal may have a value that the list lacks.
    const choices = Object.entries(start in values ? values : { ...values, [start]: start });
    const select = h("select", { name: key }, ...choices.map(([v, text]) => new Option(text, v)));
    select.value = start;
    this.element.append(h("label", {}, label, select));
    return select;
  }

  /** Hides the options of the game that is not chosen. */
  #fitGame() {
    const game = this.#selects.get("game")?.value;
    for (const [name, select] of this.#selects) {
      select.disabled = Boolean(game) && (OPTIONS[name].game ?? game) !== game;
      select.parentElement?.toggleAttribute("hidden", select.disabled);
    }
  }
}
