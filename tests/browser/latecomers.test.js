/** Seats that were not dealt into the round. */

import { browserTest, waitForText } from "./support/classroom.js";

browserTest("the projector counts only those who are in the round", async (classroom) => {
  const host = await classroom.host("code=2894");
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const ada = await classroom.seat(host.room, "Ada");
  const bob = await classroom.seat(host.room, "Bob");
  await host.send("START");
  const late = await classroom.seat(host.room, "Late");
  await ada.send("2894");
  await waitForText(screen, "1 of 2 solved");
  for (const [name, seat] of Object.entries({ Late: late, Bob: bob })) {
    seat.close();
    await waitForText(screen.locator(".lane", { hasText: name }), "offline");
    await waitForText(screen, "1 of 2 solved");
  }
  await host.send("ADMIT Late");
  await waitForText(screen, "1 of 3 solved");
  for (const command of ["END", "BOT", "RENAME Ada Grace"]) await host.send(command);
  await waitForText(screen, "Grace wins");
  // Late never came back, so did not play the round.
  await waitForText(screen, "1 of 2 solved");
});

browserTest("a latecomer is promised a next round only if there is one", async (classroom) => {
  const host = await classroom.host("rounds=2");
  const screen = await classroom.open(`/screen?room=${host.room}`);
  await classroom.seat(host.room, "Ada");
  await host.send("START");
  await waitForText(await classroom.phone(host.room, "Bob"), "You will play from the next round.");
  for (const command of ["END", "START"]) await host.send(command);
  await waitForText(await classroom.phone(host.room, "Cy"), "This is the last round.");
  await waitForText(screen.locator(".lane", { hasText: "Cy" }), "joined late");

  for (const command of ["END", "START rounds=1"]) await host.send(command);
  const dee = await classroom.phone(host.room, "Dee");
  await host.send("END");
  await waitForText(dee, "This match is over. You will play if there is a rematch.");
});
