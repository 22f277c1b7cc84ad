/** Seating bots, and telling them from people. */

import assert from "node:assert/strict";
import {
  browserTest,
  PHONE,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";

const BOT_BADGE = /^Bot$/;

browserTest("a host adds a bot, which every page marks", async (classroom) => {
  const { room, resume } = await classroom.host("");
  const host = await classroom.open("/host");
  await resumeWithCode(host, resume);
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.phone(room, "Ada");
  await press(host, "Add a bot…");
  await pressInDialog(host, "Hard");
  await waitForText(screen, BOT_BADGE);
  await press(host, "Start round 1");
  await waitForText(screen.locator(".lane", { hasText: "hard_bot" }), BOT_BADGE);
  for (const page of [host, ada]) {
    await waitForText(page.getByRole("row", { name: "hard_bot" }), BOT_BADGE);
    assert.equal(await page.getByText(BOT_BADGE).count(), 1);
  }
  await press(host, "Manage hard_bot");
  assert.doesNotMatch(await host.getByRole("dialog").textContent(), /resume code/);
});

browserTest("a player left waiting is offered a bot", async (classroom) => {
  const page = await classroom.open("/", PHONE);
  await press(page, "Race anyone");
  await waitForText(page, "Waiting for an opponent");
  assert(await page.getByLabel("Easy bot").isHidden());
  await waitForText(page, "Nobody has come yet.");
  await press(page, "Easy bot");
  await waitForText(page, "20 tries left");
  await waitForText(page.getByRole("row", { name: "easy_bot" }), BOT_BADGE);
});
