/** Removing a flood of seats from the host's page. */

import assert from "node:assert/strict";
import { browserTest, createRoom, press, pressInDialog, waitForText } from "./support/classroom.js";

browserTest(
  "the host removes a run of players at once, and the room is locked",
  async (classroom) => {
    const host = await classroom.open("/host");
    const room = await createRoom(host);
    for (const name of ["Ann", "spam1", "spam2", "spam3", "Bob"]) await classroom.seat(room, name);
    await press(host, "Remove many…");
    await waitForText(host, "1 player will be removed");
    await host.getByLabel("First to remove").selectOption("2. spam1");
    await host.getByLabel("Last to remove").selectOption("4. spam3");
    await waitForText(host, "3 players will be removed");
    await pressInDialog(host, "Remove and lock");
    await waitForText(host, "Unlock room");
    await host.getByRole("button", { name: "Manage spam2" }).waitFor({ state: "detached" });
    assert.equal(await host.locator("#players tr").count(), 2);
  },
);
