/** Reads what a page downloads. */

import { readFile } from "node:fs/promises";

/** The text of the file that an action downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}
