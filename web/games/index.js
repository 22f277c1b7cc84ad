/** The games that the pages can draw. To add one, give it a folder here and list it below. */

import { bulls } from "./bulls/index.js";
import { sudoku } from "./sudoku/index.js";

/** @import { Game, MayReveal } from "./interface.d.ts" */

/**
 * In the order in which they are offered. A page gives each game only the messages that name it.
 * TypeScript cannot check that, so the list hides which game is which.
 */
export const GAMES = /** @type {Game[]} */ (/** @type {unknown[]} */ ([bulls, sudoku]));

/**
 * The server may have a game that is not listed here, so every caller has to allow for none.
 * @param {string} id
 */
export const findGame = (id) => GAMES.find((game) => game.id === id);

/**
 * The answer of a game, if a message reveals it.
 * @param {Game | undefined} game
 * @param {MayReveal} message
 */
export const answerIn = (game, message) => game && message[game.answerField];

/** The choices of a form's field for the game. */
export const GAME_CHOICES = Object.fromEntries(GAMES.map(({ id, title }) => [id, title]));
