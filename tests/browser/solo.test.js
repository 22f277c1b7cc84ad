/** Playing alone, by touch and by keyboard. */

import assert from "node:assert/strict";
import {
  browserTest,
  guess,
  PHONE,
  press,
  pressInDialog,
  reloadOnceSaved,
  waitForText,
} from "./support/classroom.js";

browserTest(
  "Bulls & Cows survives a reload and a restart, and so does its end",
  async (classroom) => {
    const page = await classroom.open("/", PHONE);
    await page.getByLabel("Code length").selectOption("5 digits");
    await press(page, "Play solo: Bulls & Cows");
    await guess(page, "11234");
    await waitForText(page, "Each digit must be different.");
    await page.getByLabel("Guess 5 different digits").clear();
    await page.keyboard.type("01234\n");
    await waitForText(page, "1 try");
    const history = await page.locator(".history").textContent();

    await page.reload();
    await waitForText(page, "1 try");
    await classroom.crash();
    await waitForText(page, "Reconnecting");
    await classroom.server.start();
    await page.getByText("Reconnecting").waitFor({ state: "hidden" });
    assert.equal(await page.locator(".history").textContent(), history);

    await press(page, "Give up");
    await pressInDialog(page, "Give up");
    await waitForText(page, /The code was \d{5}/);
    const result = await page.locator("#detail").textContent();
    await page.reload();
    await waitForText(page, "Game over");
    assert.equal(await page.locator("#detail").textContent(), result);
    assert(await page.locator("#guess").isHidden());
    await press(page, "Leave");
    await page.reload();
    await waitForText(page, "Join your class");
  },
);

browserTest("Sudoku is played by keyboard, and keeps entries and notes", async (classroom) => {
  const page = await classroom.open("/");
  await press(page, "Play solo: Sudoku");
  const focused = await page.locator("td:focus").getAttribute("aria-label");
  const [name] = focused.split(":");
  const waitForCell = (content) =>
    page.getByRole("gridcell", { name: `${name}: ${content}`, exact: true }).waitFor();

  await page.keyboard.type("n1373");
  await waitForCell("empty, notes 1 7");
  await page.keyboard.type("n5");
  await waitForCell("5");
  await reloadOnceSaved(page);
  await waitForCell("5");
  await page.keyboard.press("z");
  await waitForCell("empty, notes 1 7");

  for (const key of ["Home", "ArrowRight", ...Array(9).fill("ArrowDown")]) {
    await page.keyboard.press(key);
  }
  assert.match(await page.locator("td:focus").getAttribute("aria-label"), /^Row 9, column 2/);

  await press(page, "Give up");
  await pressInDialog(page, "Give up");
  await waitForText(page, "Here is the solution.");
  assert.match(await page.getByRole("grid").textContent(), /^[1-9]{81}$/);
  await press(page, "Play again");
  await waitForText(page, "to fill");
});
