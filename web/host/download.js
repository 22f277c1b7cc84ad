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
 * @param {"rounds" | "totals"} table
 */
export async function download(link, code, format, table) {
  const { room, lines = [] } = await link.request(
    `EXPORT ${table === "totals" ? "totals " : ""}${format} host=${code}`,
  );
  const { type, start } = FORMATS[format];
  const href = URL.createObjectURL(new Blob([start, lines.join("\r\n"), "\r\n"], { type }));
  const name = `bullpen-${room}${table === "totals" ? "-totals" : ""}.${format}`;
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}
