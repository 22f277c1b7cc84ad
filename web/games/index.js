/** The games that the pages can draw. To add one, give it a folder here and list it below. */

import { bulls } from "./bulls/index.js";
import { sudoku } from "./sudoku/index.js";

/** In the order in which they are offered. */
export const GAMES = [bulls, sudoku];

/**
 * The server may have a game that is not listed here, so every caller has to allow for none.
 * @param {string} id
 */
export const findGame = (id) => GAMES.find((game) => game.id === id);

/** The choices of a form's field for the game. */
export const GAME_CHOICES = Object.fromEntries(GAMES.map(({ id, title }) => [id, title]));
