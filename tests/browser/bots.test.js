/** Seating bots, and telling them from people. */

import assert from "node:assert/strict";
import { answer, lesson, PHONE, press, see, typeCode } from "./support/classroom.js";

const MARK = /^Bot$/;

lesson("a host adds a bot, which every page marks", async (classroom) => {
  const { room, resume } = await classroom.host("");
  const host = await classroom.open("/host");
  await typeCode(host, resume);
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.phone(room, "Ada");
  await press(host, "Add a bot…");
  await answer(host, "Hard");
  await see(screen, MARK);
  await press(host, "Start round 1");
  await see(screen.locator(".lane", { hasText: "hard_bot" }), MARK);
  for (const page of [host, ada]) {
    await see(page.getByRole("row", { name: "hard_bot" }), MARK);
    assert.equal(await page.getByText(MARK).count(), 1);
  }
  await press(host, "Manage hard_bot");
  assert.doesNotMatch(await host.getByRole("dialog").textContent(), /resume code/);
});

lesson("a player left waiting is offered a bot", async (classroom) => {
  const page = await classroom.open("/", PHONE);
  await press(page, "Race anyone");
  await see(page, "Waiting for an opponent");
  assert(await page.getByLabel("Easy bot").isHidden());
  await see(page, "Nobody has come yet.");
  await press(page, "Easy bot");
  await see(page, "20 tries left");
  await see(page.getByRole("row", { name: "easy_bot" }), MARK);
});
