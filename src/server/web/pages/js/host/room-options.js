/** The options that a host can choose for a room and its rounds. */

import { findGame, GAMES } from "../games/index.js";
import { plural } from "../ui/format.js";
import { numberChoices } from "../ui/option-fields.js";

/** @import { Game, RoundOption } from "../games/interface.js" */
/** @import { Message } from "../net/protocol.js" */
/** @import { FormOption } from "../ui/option-fields.js" */

const GAME = {
  name: "game",
  label: "Game",
  choices: Object.fromEntries(GAMES.map(({ id, title }) => [id, title])),
};
const SECONDS = {
  name: "seconds",
  label: "Time for a round",
  choices: numberChoices([60, 120, 180, 300, 600, 900, 1200, 1800, 2700], (n) =>
    plural(n / 60, "minute"),
  ),
};
const CODES = {
  name: "codes",
  label: "Secrets",
  choices: { same: "The same for all", each: "One each (no copying)" },
};
const HINTS = { name: "hints", label: "Allow hints", choices: { off: "No", on: "Yes" } };
const ROUNDS = {
  name: "rounds",
  label: "Rounds",
  choices: numberChoices([1, 2, 3, 4, 5, 7, 10]),
  preset: 3,
};

/** @type {FormOption[]} */
const MORE_OPTIONS = [
  { name: "rank", label: "Rank solvers by", choices: { tries: "Tries or score", time: "Time" } },
  {
    name: "late",
    label: "Latecomers",
    choices: { wait: "Wait for the next round", play: "Play at once" },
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
 * @returns {FormOption[]}
 */
export const basicOptions = (settings) => [
  ...withCurrent([GAME], settings),
  ...GAMES.flatMap((game) => gameOptions(game, settings)),
  ...withCurrent([CODES, HINTS, ROUNDS], settings),
];

/** @param {Message} [settings] */
export const moreOptions = (settings) => withCurrent(MORE_OPTIONS, settings);

/**
 * @param {RoundOption[]} options
 * @param {Message} [settings]
 */
const withCurrent = (options, settings) =>
  options.map((option) => ({
    ...option,
    current: settings?.[option.settingsField ?? option.name],
  }));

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
  return options.map((option) => ({ ...option, game: id }));
}
