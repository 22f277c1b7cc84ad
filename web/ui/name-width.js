/** Measures names in the pages' bold type. */

import { h } from "./dom.js";

const MEASURING_PX = 100;
/** A line may break at a space, after a hyphen, and anywhere in Chinese or Japanese. */
const WORD = /[^\s\-\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+-?/gu;

const canvas = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
canvas.font = `700 ${MEASURING_PX}px ${getComputedStyle(document.body).fontFamily}`;

/**
 * The width of a name on one line, in ems.
 * @param {string} name
 */
export const nameWidth = (name) => canvas.measureText(name).width / MEASURING_PX;

/**
 * The least width in which no word of a name is broken, in ems.
 * @param {string} name
 */
export const widestWord = (name) => Math.max(1, ...(name.match(WORD) ?? []).map(nameWidth));
