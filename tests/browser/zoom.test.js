/** A phone at 200% zoom never has to scroll sideways. */

import { browserTest, guess, join, press, waitForText } from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { assertFits } from "./support/small-phone.js";

browserTest("the home view and both keypads fit a width of 188 pixels", async (classroom) => {
  const host = await classroom.host(`sudoku grid=${GRID} hints=on rounds=2`);
  const page = await classroom.open(`/?room=${host.room}`, {
    viewport: { width: 188, height: 334 },
  });
  await waitForText(page, "Join your class");
  await assertFits(page);
  await join(page, "Ada");
  await waitForText(page, "You’re in!");
  await host.send("START");
  for (const key of ["9", "Check"]) await press(page, key);
  await waitForText(page, "1 cell wrong");
  await assertFits(page);
  for (const command of ["END", "START bulls code=2894"]) await host.send(command);
  await waitForText(page, "20 tries left");
  await guess(page, "4698");
  await waitForText(page, "19 tries left");
  await assertFits(page);
});
