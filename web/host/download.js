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

/**
 * @param {Link} link
 * @param {string} code The host's resume code.
 * @param {keyof typeof FORMATS} format
 * @param {"rounds" | "totals" | "term"} table
 * @param {string} [title]
 */
export async function download(link, code, format, table, title = "") {
  const { room, lines = [] } = await link.request(exportLine(code, format, table));
  const { type, start } = FORMATS[format];
  const href = URL.createObjectURL(new Blob([start, lines.join("\r\n"), "\r\n"], { type }));
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = `${["bullpen", ...words, room].join("-")}${table === "rounds" ? "" : `-${table}`}.${format}`;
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
