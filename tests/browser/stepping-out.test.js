/** A pupil who goes to the home view is told what their room is doing, and can get back. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, press, pressInDialog, waitForText } from "./support/classroom.js";

const top = async (page, selector) => (await page.locator(selector).boundingBox()).y;

browserTest("Back and Home warn of the clock, and Forward returns", async (classroom) => {
  const host = await classroom.host("");
  const page = await classroom.phone(host.room, "Ada");
  await host.send("START");
  await waitForText(page, "20 tries left");
  for (const leave of [() => press(page, "Home"), () => page.goBack()]) {
    await leave();
    await waitForText(page, "The clock keeps running while you are away.");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => history.state?.isStop && !document.querySelector("dialog"));
  }
  await page.goBack();
  await pressInDialog(page, "Go home");
  await waitForText(page.locator(".place"), /Round 1 is on, with [45]:\d\d left/);
  await page.goForward();
  await waitForText(page, "20 tries left");
});

browserTest("the home view follows the room, and a round stands out", async (classroom) => {
  const host = await classroom.host("rounds=2");
  const page = await classroom.phone(host.room, "Ada");
  const entry = page.locator(".place");
  for (const command of ["START", "END"]) await host.send(command);
  await waitForText(page, "After round 1");
  await press(page, "Home");
  await waitForText(entry, "The next round has not started");
  assert((await top(page, "#join")) < (await top(page, ".place")));
  await host.send("START");
  await waitForText(entry, /Round 2 is on, with [45]:\d\d left/);
  assert((await top(page, ".place")) < (await top(page, "#join")));
  await assertAccessible(page);
  await host.send("PAUSE");
  await page.reload();
  await waitForText(entry, "Round 2 is paused");

  // The room's third round is the first of a rematch.
  for (const command of ["END", "START"]) await host.send(command);
  await waitForText(entry, "A round is on");
  await press(entry, `Continue Ada in room ${host.room}`);
  await waitForText(page, "Round 1 of 2");
  await page.reload();
  await press(page, "Home");
  await pressInDialog(page, "Go home");
  await waitForText(entry, "Round 1 is on");
  await classroom.crash();
  await entry.getByText("is on").waitFor({ state: "hidden" });
});
