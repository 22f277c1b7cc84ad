/** The options that a host can choose for a room and its rounds. */

import { GAMES } from "../games/index.js";
import { plural } from "../ui/format.js";
import { numberChoices } from "../ui/option-fields.js";

/** @import { Game } from "../games/interface.js" */
/** @import { Standings } from "../net/protocol.js" */
/** @import { FormOption } from "../ui/option-fields.js" */

/** Shown for a value that the room has and the standings do not give. */
const AS_BEFORE = "As before";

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

/**
 * Offered only when a room is made.
 * @type {FormOption[]}
 */
export const MORE_OPTIONS = [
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
 * The main options of a new room, or of the next round of the room that has these standings.
 * @param {Standings} [standings]
 * @returns {FormOption[]}
 */
export function basicOptions(standings) {
  const options = [
    { ...GAME, current: standings?.game },
    ...GAMES.flatMap((game) =>
      gameOptions(game, game.id === standings?.game ? standings : undefined),
    ),
    { ...CODES, current: standings?.codes },
    { ...HINTS, current: standings?.hints },
  ];
  if (!standings) return [...options, ROUNDS];
  if (standings.state === "between") return options;
  return [...options, { ...ROUNDS, current: standings.match_rounds }];
}

/**
 * @param {Game} game
 * @param {Standings} [standings] Given only if the room is playing this game.
 * @returns {FormOption[]}
 */
function gameOptions({ id, host }, standings) {
  const own = host.options.map((option) => ({
    ...option,
    current: standings?.[option.standingsField ?? option.name],
  }));
  // The standings give the time allowed only during a round.
  const seconds = { ...SECONDS, preset: host.roundSeconds, current: standings && AS_BEFORE };
  return [...own, seconds].map((option) => ({ ...option, game: id }));
}
