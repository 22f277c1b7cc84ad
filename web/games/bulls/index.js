/** Bulls & Cows, as the pages see it. */

import { triesText } from "../../ui/format.js";
import { numberChoices } from "../../ui/option-fields.js";
import { bullsDuel } from "./duel.js";
import { bullsFigure } from "./figure.js";
import { bullsOutline } from "./outline.js";
import { bullsReview } from "./review.js";
import { bullsRules } from "./rules.js";
import { tiles } from "./tiles.js";
import { BullsView } from "./view.js";

/** @import { BullsHistoryRow, BullsReply } from "../../protocol.d.ts" */
/** @import { Game, RoundOption } from "../interface.d.ts" */

/** @typedef {{id: "bulls", reply: BullsReply, row: BullsHistoryRow}} Bulls */

/** @type {RoundOption} */
const DIGITS_OPTION = {
  name: "digits",
  label: "Code length",
  choices: numberChoices([3, 4, 5], (n) => `${n} digits`),
  preset: 4,
};

/** @type {RoundOption} */
const TRIES_OPTION = {
  name: "tries",
  label: "Tries each",
  choices: numberChoices([7, 10, 15, 20, 30]),
  preset: 20,
  settingsField: "limit",
};

/** @param {string} code */
const answerLine = (code) => ["The code was ", tiles(code)];

/** @type {Game<Bulls>} */
export const bulls = {
  id: "bulls",
  title: "Bulls & Cows",
  blurb: "Crack a secret code from its clues.",
  answerField: "code",
  settingsText: ({ digits }) => `${digits} digits`,
  progressText: ({ tries }) => triesText(tries),
  player: {
    options: [DIGITS_OPTION],
    createView: (started, play, draft) => new BullsView(started, play, draft),
    rules: bullsRules,
    review: bullsReview,
    soloResult: (outcome, { code, tries }) =>
      outcome === "lost" && code ? answerLine(code) : [`In ${triesText(tries)}.`],
    optionsLike: ({ digits }) => `digits=${digits}`,
    answerLine,
    duel: bullsDuel,
  },
  host: { options: [DIGITS_OPTION, TRIES_OPTION], stuckSeconds: 60 },
  projector: {
    laneProgress: ({ tries }, { limit }) =>
      limit ? { share: tries / limit, segments: limit } : { share: 0 },
    answerFigure: (code) => ({ heading: "The code was", element: tiles(code) }),
    chartUnit: "tries",
    maxBars: 12,
    outline: bullsOutline,
    slideFigure: bullsFigure,
  },
};
