/** The resume codes that a browser keeps. Their keys and JSON are released, and must stay readable. */

import assert from "node:assert/strict";
import {
  browserTest,
  press,
  pressInDialog,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { keptGame } from "./support/solo.js";

/** Opens a page on a device whose storage already holds some values. */
async function openWithStored(classroom, path, { local = {}, session = {} }) {
  const page = await classroom.open("/screen");
  await page.evaluate(
    ([local, session]) => {
      Object.assign(localStorage, local);
      Object.assign(sessionStorage, session);
    },
    [local, session],
  );
  await page.goto(path);
  return page;
}

const listed = (page) => page.locator(".place b").allTextContents();

/** Sends a command from a terminal, which then lets go of the place that it took. */
async function placeFrom(classroom, command) {
  const terminal = await classroom.terminal();
  const reply = await terminal.send(command);
  terminal.close();
  return reply;
}

browserTest(
  "a seat and solo games of earlier releases are listed, and continue",
  async (classroom) => {
    const { room } = await classroom.host("");
    const { resume } = await placeFrom(classroom, `JOIN ${room} Ada`);
    const solo = await keptGame(classroom, "NEW code=2894", "4698");
    const sudoku = await keptGame(classroom, "NEW sudoku");
    const page = await openWithStored(classroom, "/", {
      session: { "bullpen.player": `{"code":"${resume}","room":"${room}","isQuickRace":false}` },
      local: {
        "bullpen.player": `{"code":"${solo}"}`,
        [`bullpen.unfinished.${sudoku.replaceAll("-", "")}`]: `{"code":"${sudoku}","game":"sudoku","playedAt":1700000000000}`,
        "bullpen.unfinished.damaged": "{",
      },
    });
    await waitForText(page, "Ada (you)");
    await press(page, "Home");
    assert.deepEqual(await listed(page), [`Ada in room ${room}`, "Sudoku", "Solo game"]);
    await waitForText(page, /Nov 1\d, 2023/);
    await press(page, "Forget Sudoku");
    await pressInDialog(page, "Forget");
    await press(page, "Continue Solo game");
    await pressInDialog(page, "Continue here");
    await waitForClue(page, "4698", 1, 2);
    await press(page, "Leave");
    await pressInDialog(page, "Leave");
    await waitForText(page, "Join your class");
    await page.reload();
    assert.deepEqual(await listed(page), [`Ada in room ${room}`, "Bulls & Cows"]);
  },
);

browserTest("a quick race of an earlier release continues as one", async (classroom) => {
  const { resume, room } = await placeFrom(classroom, "RACE Ada");
  const local = { "bullpen.player": `{"code":"${resume}","room":"${room}","isQuickRace":true}` };
  const page = await openWithStored(classroom, "/", { local });
  await press(page, `Continue Race ${room}`);
  await waitForText(page, "Waiting for an opponent");
});

browserTest("a host code of an earlier release is listed, and opens", async (classroom) => {
  const { resume, room } = await placeFrom(classroom, "HOST");
  const local = { "bullpen.host": `{"code":"${resume}","room":"${room}"}` };
  const page = await openWithStored(classroom, "/host", { local });
  await press(page, `Open Room ${room}`);
  await waitForText(page, "Start round 1");
});

browserTest("a code that no longer works is forgotten only on request", async (classroom) => {
  const values = { "bullpen.player": '{"code":"7HCRF-XD3TW-9KM4P","room":"KM47PX"}' };
  const page = await openWithStored(classroom, "/", { local: values, session: values });
  await waitForText(page, "Your code for room KM47PX no longer works.");
  assert.deepEqual(await listed(page), ["Room KM47PX"]);
  await press(page, "Forget it");
  await page.reload();
  assert.deepEqual(await listed(page), []);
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
    const page = await openWithStored(classroom, "/screen", { session: { [name]: value } });
    await page.routeWebSocket("/ws", (socket) => {
      const server = socket.connectToServer();
      // The server is sent an unknown command in its place, to keep the replies in order.
      socket.onMessage((line) =>
        server.send(/^(PEEK|RESUME|WATCH) /.test(line) ? "REFUSED" : line),
      );
      server.onMessage((line) => socket.send(line.includes('"unknown-command"') ? damaged : line));
    });
    await page.goto(path);
    await waitForText(page, "is damaged");
    await waitForText(page, view);
    assert.equal(await page.getByText("Reconnecting").count(), 0);
    if (!path.startsWith("/screen")) assert.deepEqual(await listed(page), [`Room ${room}`]);
  }
});
