/** Seating bots, and telling them from people. */

import assert from "node:assert/strict";
import {
  browserTest,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { startRound } from "./support/start.js";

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
  await startRound(host, 1);
  await waitForText(screen.locator(".lane", { hasText: "hard bot" }), BOT_BADGE);
  for (const page of [host, ada]) {
    await waitForText(page.getByRole("row", { name: "hard bot" }), BOT_BADGE);
    assert.equal(await page.getByText(BOT_BADGE).count(), 1);
  }
  await press(host, "Manage hard bot");
  assert.doesNotMatch(await host.getByRole("dialog").textContent(), /resume code/);
});
