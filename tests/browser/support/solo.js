/** Steps that tests of solo games share. */

import { PHONE, press, pressInDialog, resumeWithCode } from "./classroom.js";
import { Wire } from "./wire.js";

/** Plays the start of a solo game in a terminal, and gives its resume code. */
export async function keptGame(classroom, ...commands) {
  const terminal = await classroom.terminal();
  for (const command of commands) await terminal.send(command);
  return (await terminal.send("KEEP")).resume;
}

/** Carries on with a kept game on a new phone. */
export async function resumeOnPhone(classroom, code) {
  const page = await classroom.open("/", PHONE);
  await resumeWithCode(page, code);
  return page;
}

/** Opens the home page on a phone whose connection the test controls. */
export async function wiredPhone(classroom) {
  const page = await classroom.open("about:blank", PHONE);
  const wire = await Wire.attach(page);
  await page.goto("/");
  return { page, wire };
}

export async function giveUp(page) {
  await press(page, "Give up");
  await pressInDialog(page, "Give up");
}

/** Presses Hint in a Sudoku that has entries, and accepts its cost. */
export async function takeHint(page) {
  await press(page, "Hint");
  await pressInDialog(page, "Hint");
}

/** How many buttons of this name can be seen. */
export const buttons = (page, name) => page.getByRole("button", { name, exact: true }).count();

/** A cell in the first row of a Sudoku, by all that it says of itself. */
export const topCell = (page, column, content) =>
  page.getByRole("gridcell", { name: `Row 1, column ${column}: ${content}`, exact: true });
