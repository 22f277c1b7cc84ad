/** The resume codes that a browser keeps. Their keys and JSON are released, and must stay readable. */

import assert from "node:assert/strict";
import { browserTest, waitForClue, waitForText } from "./support/classroom.js";

/** Opens a page on a device whose localStorage already holds a value. */
function openWithStored(classroom, path, name, value) {
  const origins = [{ origin: classroom.server.url, localStorage: [{ name, value }] }];
  return classroom.open(path, { storageState: { cookies: [], origins } });
}

const stored = (page, name) => page.evaluate((name) => localStorage.getItem(name), name);

browserTest("a stored seat resumes, and is still a quick race", async (classroom) => {
  const [ada, bob] = [await classroom.terminal(), await classroom.terminal()];
  const { resume, room } = await ada.send("RACE Ada");
  await bob.send("RACE Bob");
  for (const player of [ada, bob]) {
    await player.send("WAIT");
    await player.send("GIVEUP");
  }
  const value = `{"code":"${resume}","room":"${room}","isQuickRace":true}`;
  const page = await openWithStored(classroom, "/", "bullpen.player", value);
  await waitForText(page, "Ada (you)");
  await waitForText(page, "Rematch");
  assert.equal(await stored(page, "bullpen.player"), value);
});

browserTest("a stored solo game resumes", async (classroom) => {
  const terminal = await classroom.terminal();
  await terminal.send("NEW code=2894");
  await terminal.send("4698");
  const value = `{"code":"${(await terminal.send("KEEP")).resume}"}`;
  const page = await openWithStored(classroom, "/", "bullpen.player", value);
  await waitForClue(page, "4698", 1, 2);
  assert.equal(await stored(page, "bullpen.player"), value);
});

browserTest("a stored host code resumes", async (classroom) => {
  const { resume, room } = await classroom.host("");
  const value = `{"code":"${resume}","room":"${room}"}`;
  const page = await openWithStored(classroom, "/host", "bullpen.host", value);
  await waitForText(page, room);
  await waitForText(page, "Start round 1");
  assert.equal(await stored(page, "bullpen.host"), value);
});

browserTest("a damaged record is reported, and its code is kept", async (classroom) => {
  const message = "The stored record is damaged.";
  const damaged = JSON.stringify({
    status: "err",
    word: "store-failed",
    reason: "damaged",
    message,
  });
  const { resume, room } = await classroom.host("");
  const value = `{"code":"${resume}","room":"${room}"}`;
  for (const [path, name, view] of [
    ["/", "bullpen.player", "Join your class"],
    ["/host", "bullpen.host", "Set up a match"],
    [`/screen?room=${room}`, "bullpen.host", "Show room"],
  ]) {
    const page = await openWithStored(classroom, "about:blank", name, value);
    await page.routeWebSocket("/ws", (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((line) =>
        /^(RESUME|WATCH) /.test(line) ? socket.send(damaged) : server.send(line),
      );
    });
    await page.goto(path);
    await waitForText(page, message);
    await waitForText(page, view);
    assert.equal(await page.getByText("Reconnecting").count(), 0);
    assert.equal(await stored(page, name), value);
  }
});
