/** The options that a host can choose for a room and its rounds. */

import { findGame, GAME_CHOICES, GAMES } from "../games/index.js";
import { plural } from "../ui/format.js";
import { numberChoices } from "../ui/option-fields.js";

/** @import { Game, RoundOption } from "../games/interface.js" */
/** @import { Message } from "../net/protocol.js" */
/** @import { FormOption, Values } from "../ui/option-fields.js" */

const GAME = { name: "game", label: "Game", choices: GAME_CHOICES };
const SECONDS = {
  name: "seconds",
  label: "Time for a round",
  choices: numberChoices([60, 120, 180, 300, 600, 900, 1200, 1800, 2700], (n) =>
    plural(n / 60, "minute"),
  ),
};
const FORMAT = {
  name: "format",
  label: "Format",
  choices: { race: "Race: all at once", knockout: "Knockout: in pairs" },
};

/** @param {Values} values */
const isRace = ({ format }) => format !== "knockout";

const TEAMS = {
  name: "teams",
  label: "Teams",
  choices: {
    none: "None",
    ...numberChoices([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], (n) => `${n} teams`),
  },
  preset: "none",
  when: isRace,
  otherwise: "none",
};
const AUTO = {
  name: "auto",
  label: "Next round starts",
  choices: {
    none: "When I start it",
    ...numberChoices([5, 10, 15, 30, 60, 120], (n) => `After ${n} seconds`),
  },
  preset: "none",
  when: (/** @type {Values} */ { rounds }) => rounds !== "1",
};
const HINTS = { name: "hints", label: "Allow hints", choices: { off: "No", on: "Yes" } };
const ROUNDS = {
  name: "rounds",
  label: "Rounds",
  choices: numberChoices([1, 2, 3, 4, 5, 7, 10]),
  preset: 3,
  when: isRace,
};

/** @type {FormOption[]} */
const MORE_OPTIONS = [
  { name: "rank", label: "Rank solvers by", choices: { tries: "Tries or score", time: "Time" } },
  {
    name: "late",
    label: "Latecomers",
    choices: { wait: "Wait for the next round", play: "Play at once" },
    when: isRace,
  },
  {
    name: "names",
    label: "Names",
    choices: { checked: "Refuse rude ones", random: "Assign at random", any: "Allow any" },
  },
];

/**
 * The main options of a new room, or of the room that has these settings.
 * @param {Message} [settings] The reply to `SETTINGS`.
 * @param {boolean} [isMidMatch] A match keeps its format, its teams and its length.
 * @returns {FormOption[]}
 */
export function basicOptions(settings, isMidMatch = false) {
  const wasKnockout = settings?.format === "knockout";
  const match = [
    ...withCurrent([FORMAT, TEAMS], settings),
    // The length that a knockout took says nothing about a race.
    ...withCurrent([ROUNDS], wasKnockout ? undefined : settings),
  ];
  return [
    ...withCurrent([GAME], settings),
    ...GAMES.flatMap((game) => gameOptions(game, settings)),
    ...match.map((option) => (isMidMatch ? fixed(option) : option)),
    codesOption(settings),
    ...withCurrent([HINTS, AUTO], settings),
  ];
}

/** @param {Message} [settings] */
export const moreOptions = (settings) => withCurrent(MORE_OPTIONS, settings);

/**
 * Hides an option, though those that depend on it still see its value.
 * @param {FormOption} option
 * @returns {FormOption}
 */
const fixed = (option) => ({ ...option, when: () => false, otherwise: option.current?.toString() });

/**
 * It is always sent, because the server changes it unasked when teams begin.
 * @param {Message} [settings]
 * @returns {FormOption}
 */
function codesOption(settings) {
  const canChoose = (/** @type {Values} */ { game }) => Boolean(findGame(game)?.player.duel);
  return {
    name: "codes",
    label: "Secrets",
    choices: (values) => ({
      same: isRace(values) ? "The same for all" : "One for each pair",
      each: "One each (no copying)",
      ...(canChoose(values) && { players: "Chosen by players" }),
    }),
    preset(values) {
      const codes = settings?.codes ?? "same";
      if (codes === "players" && !canChoose(values)) return "each";
      // Team-mates would tell each other a shared code.
      const beginsTeams = values.teams !== "none" && !settings?.teams;
      return codes === "same" && beginsTeams ? "each" : codes;
    },
  };
}

/**
 * @param {RoundOption[]} options
 * @param {Message} [settings]
 */
const withCurrent = (options, settings) =>
  options.map((option) => {
    const value = settings?.[option.settingsField ?? option.name];
    return { ...option, current: value === null && option.preset === "none" ? "none" : value };
  });

/**
 * @param {Game} game
 * @param {Message} [settings]
 * @returns {FormOption[]}
 */
function gameOptions({ id, host }, settings) {
  // A time that the host chose carries over to another game, but one game's usual time does not.
  const isChosen = settings && settings.seconds !== findGame(settings.game)?.host.roundSeconds;
  const seconds = { ...SECONDS, preset: isChosen ? settings.seconds : host.roundSeconds };
  const options = withCurrent(
    [...host.options, seconds],
    id === settings?.game ? settings : undefined,
  );
  return options.map((option) => ({ ...option, when: ({ game }) => game === id }));
}
