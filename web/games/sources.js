/** The ways in which a host can choose a round's secret. Only the host's page loads them. */

import { bullsSources } from "./bulls/sources.js";
import { sudokuSources } from "./sudoku/sources.js";

/** @import { SendCommand } from "../net/messages.d.ts" */
/** @import { Values } from "../ui/option-fields.js" */

/**
 * @typedef {object} Sources
 * @property {string} label
 * @property {string} noun What is chosen, as in "the puzzle that you chose".
 * @property {string} randomOption The option that only a random secret has. Sending it drops a
 *   chosen secret.
 * @property {Source[]} list
 */

/**
 * @typedef {object} Source
 * @property {string} name Its option in `HOST` and `SETTINGS`.
 * @property {string} choice Its label in the list of sources.
 * @property {string} label The label of its field.
 * @property {(send: SendCommand) => [HTMLInputElement | HTMLTextAreaElement, ...HTMLElement[]]} createField
 *   Makes the field, and any elements that go with it.
 * @property {(values: Values) => string} advice
 * @property {(text: string) => Promise<string>} read Turns what was typed into the option's value.
 */

/** By game. A game that is not listed always has a random secret. @type {Record<string, Sources>} */
export const SOURCES = { bulls: bullsSources, sudoku: sudokuSources };
