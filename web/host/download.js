/** Saves a room's results as a file. */

import { h } from "../ui/dom.js";

/** @import { Link } from "../net/reconnect.js" */

const FORMATS = {
  // Without a byte-order mark, Excel garbles accented names.
  csv: { type: "text/csv", start: "\uFEFF" },
  json: { type: "application/json", start: "" },
};

/** Some browsers read the blob well after the click. */
const BLOB_LIFE_MS = 60_000;
/** A letter takes up to four bytes, and a file's name may have 255. */
const TITLE_LETTERS = 40;

/**
 * A date in the browser's time zone, such as 2027-01-31.
 * @param {number} secondsAgo
 */
function localDate(secondsAgo) {
  const time = new Date(Date.now() - 1000 * secondsAgo);
  return new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 10);
}

/**
 * @param {Link} link
 * @param {string} code The host's resume code.
 * @param {keyof typeof FORMATS} format
 * @param {"rounds" | "totals" | "term"} table
 */
export async function download(link, code, format, table) {
  const { room, lines = [] } = await link.request(exportLine(code, format, table));
  const { title = "", played_ago } = await link.request(`PEEK ${code}`);
  const { type, start } = FORMATS[format];
  const href = URL.createObjectURL(new Blob([start, lines.join("\r\n"), "\r\n"], { type }));
  // Letters and digits are safe in a file's name on every system.
  const shortTitle = [...title].slice(0, TITLE_LETTERS).join("");
  const words = shortTitle.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const parts = ["bullpen", ...words, localDate(played_ago ?? 0), room];
  const name = `${parts.join("-")}${table === "rounds" ? "" : `-${table}`}.${format}`;
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}

/**
 * The server may be in another time zone, so this asks for the dates in the browser's own.
 * @param {string} code The host's resume code.
 * @param {keyof typeof FORMATS} format
 * @param {"rounds" | "totals" | "term"} table
 * @returns {`EXPORT ${string}`}
 */
export const exportLine = (code, format, table) =>
  `EXPORT ${table} ${format} host=${code} offset=${-new Date().getTimezoneOffset()}`;
