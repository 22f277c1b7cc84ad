/** What the pages need from a game. Each game's `index.js` exports one `Game`. */

/** @import { Message, Standings, StandingsRow } from "../net/protocol.js" */
/** @import { Draft } from "../places/draft.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { FormOption } from "../ui/option-fields.js" */

/**
 * @typedef {object} Game
 * @property {string} id Its name in the protocol, as in `NEW id` and `game=id`.
 * @property {string} title
 * @property {string} blurb One line for its card on the home page.
 * @property {URL} stylesheet Loaded after the page's own, on the player's page and the projector.
 * @property {string} answerField The field in which messages reveal the answer.
 * @property {(standings: Standings) => string} settingsText Follows the title, as "4 digits" does.
 * @property {(row: Progress) => string} progressText How far a player in the round has got.
 * @property {{better: string, nearer: string}} pairWins What the winner of a knockout's pair did,
 *   if both solved it and if neither did.
 * @property {PlayerPart} player
 * @property {HostPart} host
 * @property {ProjectorPart} projector
 */

/**
 * @typedef {object} PlayerPart What only the player's page uses.
 * @property {FormOption[]} options The options of `NEW` on its card.
 * @property {(started: Message, play: Play, draft: Draft) => GameView} createView Given the message
 *   that started or resumed the game. The view keeps unfinished input in the draft.
 * @property {() => Child[]} rules How to play, with a worked example.
 * @property {(reply: Message) => Child[]} review Draws a reply to `REVIEW` that has rows.
 * @property {(outcome: "won" | "lost", reply: Message) => Child[]} soloResult Describes a solo game
 *   that is over, from the reply that ended or resumed it.
 * @property {(started: Message) => string} playAgainCommand Starts another game like this one.
 * @property {(answer: string) => Child[]} [answerLine] States the answer after a round, if the view
 *   does not show it.
 * @property {DuelPart} [duel] Only for a game whose answer another player can choose.
 */

/**
 * @typedef {object} DuelPart
 * @property {(asked: Message, choose: Choose, draft: Draft) => Chooser} createChooser
 * @property {(answer: string) => HTMLElement} answerFigure
 * @property {(row: Record<string, any>) => string} moveText One row of `OPPONENT`, in a few words.
 * @property {(rows: Record<string, any>[]) => HTMLElement} moveTable All of those rows.
 */

/** @typedef {(answer: string) => Promise<boolean>} Choose Says whether the answer was taken. */
/** @typedef {Required<Pick<GameView, "element" | "focus" | "onKeyDown">>} Chooser */

/**
 * @typedef {object} HostPart What only the host's page uses.
 * @property {RoundOption[]} options Its own options of `HOST` and `SETTINGS`.
 * @property {number} stuckSeconds How long without a move counts as stuck.
 */

/**
 * @typedef {object} ProjectorPart What only the projector uses.
 * @property {(row: StandingsRow, standings: Standings) => LaneProgress} laneProgress
 * @property {(answer: string) => AnswerFigure} answerFigure
 * @property {string} chartUnit What the standings' `spread` counts, in the plural.
 * @property {number} maxBars The most bars in the chart of `spread`.
 * @property {Outline} outline
 */

/**
 * @typedef {object} Outline How a knockout shows a game without giving any of it away.
 * @property {URL} stylesheet Loaded on the projector only.
 * @property {string} betterResult Why a pair was won with `reason=tries`, as "fewer tries".
 * @property {(board: string | null, standings: Standings, size: "large" | "small") => SVGElement} draw
 *   Given a finalist's board from `BRACKET`. The drawing is scaled to the room that it has.
 */

/**
 * @typedef {object} GameView One game on the player's page.
 * @property {HTMLElement} element
 * @property {HTMLElement} [hintButton] The page shows it while hints are allowed.
 * @property {(options: FocusOptions) => void} focus
 * @property {(resumed: Message) => void} [resume] Shows the game as the server has it after a drop,
 *   and leaves alone whatever the player was in the middle of.
 * @property {(event: KeyboardEvent) => void} [onKeyDown] Gets the page's keys while it is played.
 * @property {(answer?: string) => void} end Stops taking moves. It may be called again, as the
 *   answer can come later.
 */

/**
 * @typedef {object} Move
 * @property {() => string | undefined} line Called once the earlier moves are done. With no line,
 *   nothing is sent.
 * @property {string} [query] A command that reads the game, to send along with it.
 * @property {(reply?: Message, shown?: Message) => void} [onDone] Given the replies to both, or none
 *   if the move was not made. If it was made but its reply was lost, `reply` is the resumed game.
 */

/** @typedef {(move: Move) => void} Play Makes a move exactly once, after the earlier ones. */

/**
 * @typedef {object} LaneProgress The bar of a player who has not solved the round.
 * @property {number} share How much of it is filled, from 0 to 1.
 * @property {number} [segments] How many equal parts it is cut into.
 */

/**
 * @typedef {object} AnswerFigure
 * @property {string} heading
 * @property {HTMLElement} element
 * @property {boolean} [isSquare] Whether it needs a large square, and not just a line.
 */

/**
 * `settingsField` is where `SETTINGS` gives the value in force, if not under the option's name.
 * @typedef {FormOption & {settingsField?: string}} RoundOption
 */

/**
 * A row of the standings, or the shorter row of `PLAYERS`.
 * @typedef {Pick<StandingsRow, "state" | "tries"> & Record<string, any>} Progress
 */

export {};
