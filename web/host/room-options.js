/** The options that a host can choose for a room and its rounds. */

import { GAME_CHOICES, GAMES } from "../games/index.js";
import { SOURCES } from "../games/sources.js";
import { isContest } from "../net/standings.js";
import { plural } from "../ui/format.js";
import { numberChoices } from "../ui/option-fields.js";
import { ROOM_RULES } from "./room-rules.js";

/** @import { Game, RoundOption } from "../games/interface.d.ts" */
/** @import { AnyOf } from "../net/messages.d.ts" */
/** @import { NextRound } from "../protocol.d.ts" */
/** @import { FormOption, Values } from "../ui/option-fields.js" */

/**
 * @typedef {object} RoomRules What the server accepts. A test generates it from the server's answers.
 * @property {Record<string, {codes: string[], formats: string[], seconds: number}>} games For each
 *   game, the values of `codes=` and `format=` that it accepts, and its usual time for a round.
 * @property {{rounds: number, move: number}} contest The defaults of a contest.
 * @property {Record<string, Record<FormatOption, boolean>>} formats The options that each format has.
 * @property {Record<string, string>} codesWhenTeamsBegin What each value of `codes=` becomes then.
 * @property {string[]} teams Their names. A room with three teams has the first three.
 */

/** @typedef {"late" | "rounds" | "teams"} FormatOption An option that only some formats have. */

/** @type {RoundOption} */
const GAME = { name: "game", label: "Game", choices: GAME_CHOICES };
/** @type {RoundOption} */
const SECONDS = {
  name: "seconds",
  label: "Time for a round",
  choices: numberChoices([60, 120, 180, 300, 600, 900, 1200, 1800, 2700], (n) =>
    plural(n / 60, "minute"),
  ),
};
/** @type {RoundOption} */
const FORMAT = {
  name: "format",
  label: "Format",
  choices({ game }) {
    const labels = Object.entries({
      race: "Race: all at once",
      knockout: "Knockout: in pairs",
      contest: "Contest: students’ programs",
    });
    const { formats } = ROOM_RULES.games[game];
    return Object.fromEntries(labels.filter(([format]) => formats.includes(format)));
  },
};

/**
 * Gives a test of whether the chosen format has an option.
 * @param {FormatOption} option
 * @returns {(values: {format?: string}) => boolean}
 */
const formatHas = (option) => (values) => ROOM_RULES.formats[values.format ?? "race"][option];

const TEAM_COUNTS = ROOM_RULES.teams.map((_, index) => index + 1).slice(1);
/** @type {RoundOption} */
const TEAMS = {
  name: "teams",
  label: "Teams",
  choices: {
    none: "None",
    ...numberChoices(TEAM_COUNTS, (n) => `${n} teams`),
  },
  preset: "none",
  when: formatHas("teams"),
  otherwise: "none",
};
/** @type {RoundOption} */
const AUTO = {
  name: "auto",
  label: "Next round starts",
  choices: {
    none: "When I start it",
    ...numberChoices([5, 10, 15, 30, 60, 120], (n) => `After ${n} seconds`),
  },
  preset: "none",
  when: ({ rounds }) => rounds !== "1",
};
/** @type {RoundOption} */
const HINTS = { name: "hints", label: "Allow hints", choices: { off: "No", on: "Yes" } };
/** @type {RoundOption} */
const ROUNDS = {
  name: "rounds",
  label: "Rounds",
  choices: numberChoices([1, 2, 3, 4, 5, 7, 10]),
  preset: 3,
  when: formatHas("rounds"),
};

/** @type {RoundOption} */
const CONTEST_ROUNDS = {
  name: "rounds",
  label: "Games for each program",
  choices: numberChoices([10, 20, 50, 100]),
  preset: ROOM_RULES.contest.rounds,
  when: isContest,
};
/** @type {RoundOption} */
const MOVE = {
  name: "move",
  label: "Time for a move",
  choices: numberChoices([1, 2, 5, 10, 30], (n) => plural(n, "second")),
  preset: ROOM_RULES.contest.move,
  when: isContest,
};

/**
 * Hides an option in a contest, which keeps the server's own value for it.
 * @template {FormOption} Option
 * @param {Option} option
 * @returns {Option}
 */
const forPeople = (option) => ({
  ...option,
  when: (values) => !isContest(values) && (option.when?.(values) ?? true),
});

/** @type {RoundOption[]} */
const MORE_OPTIONS = [
  forPeople({
    name: "rank",
    label: "Rank solvers by",
    choices: { tries: "Tries or score", time: "Time" },
  }),
  {
    name: "late",
    label: "Latecomers",
    choices: { wait: "Wait for the next round", play: "Play at once" },
    when: formatHas("late"),
  },
  {
    name: "names",
    label: "Names",
    choices: { checked: "Refuse rude ones", random: "Assign at random", any: "Allow any" },
  },
];

/**
 * The main options of a new room, or of the room that has these settings.
 * @param {NextRound} [settings]
 * @param {boolean} [isMidMatch] A match keeps its format, its teams and its length.
 * @returns {FormOption[]}
 */
export function basicOptions(settings, isMidMatch = false) {
  // A contest's length and pace are no guide to those of a race, and the reverse holds too.
  const ofContest = settings && isContest(settings) ? settings : undefined;
  const ofPeople = ofContest ? undefined : settings;
  const match = [
    ...withCurrent([FORMAT, TEAMS], settings),
    // A knockout sets its own length, which is no guide to the length of a race.
    ...withCurrent(
      [forPeople(ROUNDS)],
      ofPeople && formatHas("rounds")(ofPeople) ? ofPeople : undefined,
    ),
    ...withCurrent([CONTEST_ROUNDS], ofContest),
  ];
  return [
    ...withCurrent([GAME], settings),
    ...Object.keys(SOURCES).map((id) => sourceOption(id, settings)),
    ...GAMES.flatMap((game) => gameOptions(game, settings)),
    ...match.map((option) => (isMidMatch ? fixed(option) : option)),
    forPeople(codesOption(settings)),
    ...withCurrent([HINTS], settings),
    ...withCurrent([forPeople(AUTO)], ofPeople),
    ...withCurrent([MOVE], ofContest),
  ];
}

/** @param {NextRound} [settings] */
export const moreOptions = (settings) => withCurrent(MORE_OPTIONS, settings);

/**
 * Hides an option, though those that depend on it still see its value.
 * @param {FormOption} option
 * @returns {FormOption}
 */
const fixed = (option) => ({ ...option, when: () => false, otherwise: option.current?.toString() });

/**
 * The form always sends this option, so the room gets the value that the host saw.
 * @param {NextRound} [settings]
 * @returns {FormOption}
 */
function codesOption(settings) {
  return {
    name: "codes",
    label: "Secrets",
    choices({ game, format }) {
      const labels = Object.entries({
        same: format === "knockout" ? "One for each pair" : "The same for all",
        each: "One each (no copying)",
        players: "Chosen by players",
      });
      return Object.fromEntries(labels.filter(([codes]) => acceptsCodes(game, codes)));
    },
    preset({ game, teams, source }) {
      const codes = settings?.codes ?? "same";
      if (!acceptsCodes(game, codes)) return "each";
      const beginsTeams = teams !== "none" && !settings?.teams && source !== "code";
      return beginsTeams ? ROOM_RULES.codesWhenTeamsBegin[codes] : codes;
    },
  };
}

/**
 * @param {string} game
 * @param {string} codes
 */
const acceptsCodes = (game, codes) => ROOM_RULES.games[game].codes.includes(codes);

/**
 * @param {RoundOption[]} options
 * @param {AnyOf<NextRound>} [settings]
 */
const withCurrent = (options, settings) =>
  options.map((option) => {
    const value = settings?.[option.settingsField ? option.settingsField : option.name];
    return { ...option, current: value === null && option.preset === "none" ? "none" : value };
  });

/**
 * @param {Game} game
 * @param {NextRound} [settings]
 * @returns {FormOption[]}
 */
function gameOptions({ id, host }, settings) {
  // A time that the host chose carries over to another game, but one game's usual time does not.
  const isChosen = settings && settings.seconds !== ROOM_RULES.games[settings.game].seconds;
  const preset = isChosen ? settings.seconds : ROOM_RULES.games[id].seconds;
  const options = withCurrent(
    [...host.options, { ...SECONDS, preset }],
    id === settings?.game ? settings : undefined,
  );
  return options.map((option) => {
    if (option.name !== SOURCES[id]?.randomOption)
      return { ...option, when: ({ game }) => game === id };
    // To go back to a random secret, this option is sent even if its value is the same.
    const unsent = settings?.chosen && {
      current: undefined,
      preset: option.current?.toString() ?? option.preset,
    };
    return { ...option, ...unsent, when: ({ game, source }) => game === id && source === "random" };
  });
}

/**
 * @param {string} id The game's.
 * @param {NextRound} [settings]
 * @returns {FormOption}
 */
function sourceOption(id, settings) {
  const sources = SOURCES[id];
  const chosen = sources.list.map(({ name, choice }) => [name, choice]);
  return {
    name: "source",
    label: sources.label,
    choices: { random: "Random", ...Object.fromEntries(chosen) },
    current: id === settings?.game ? settings.chosen : undefined,
    when: ({ game }) => game === id,
    isLocal: true,
  };
}
