/** Whole matches, with browsers and terminals in one room. */

import assert from "node:assert/strict";
import {
  browserTest,
  endRound,
  guess,
  openTab,
  press,
  pressInDialog,
  readCode,
  resumeWithCode,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { GRID, SOLUTION } from "./support/puzzle.js";
import { giveUp } from "./support/solo.js";
import { startRound } from "./support/start.js";

browserTest("a match goes on through a reload and a killed server", async (classroom) => {
  const { room, resume } = await classroom.host("code=2894 rounds=2");
  const host = await classroom.open("/host");
  await resumeWithCode(host, resume);
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.phone(room, "Ada");
  const bob = await classroom.seat(room, "Bob");
  await waitForText(screen, "2 players");

  await startRound(host, 1);
  await guess(ada, "4698");
  await waitForClue(ada, "4698", 1, 2);
  await bob.send("1234");
  await ada.reload();
  await waitForClue(ada, "4698", 1, 2);

  await classroom.crash();
  await waitForText(ada, "Reconnecting");
  await guess(ada, "1357");
  await waitForText(ada, "Sending…");
  await classroom.server.start();
  for (const page of [ada, host, screen]) await waitForText(page, "Paused");
  for (const page of [ada, host]) await waitForText(page, "The server was interrupted");
  const bobAgain = await classroom.terminal();
  assert.equal((await bobAgain.send(`RESUME ${bob.resume}`)).tries, 1);

  await press(host, "Continue");
  await waitForClue(ada, "1357", 0, 0);
  await waitForText(ada, "18 tries left");
  await guess(ada, "2894");
  await waitForText(ada, "You solved it!");
  await bobAgain.send("2894");
  await waitForText(ada, "You came 2nd");
  await waitForText(screen.locator(".podium li").first(), "Bob");
  await waitForText(screen.locator(".answer"), "2894");
  await waitForText(screen, "2 tries: 1 player");

  await press(host, "Change game…");
  await host
    .getByRole("dialog")
    .getByLabel(/^Game(?!s)/)
    .selectOption("Sudoku");
  await pressInDialog(host, "Save");
  await waitForText(host, "Next: Sudoku");
  await startRound(host, 2);
  await ada.getByRole("grid").waitFor();
  await endRound(host);
  await waitForText(screen, "Match winners");
  await waitForText(ada, "You finished 2nd overall");
});

browserTest(
  "the projector is told no secret, guess or resume code in a round",
  async (classroom) => {
    // The code and the guess are both too large to turn up as a port.
    const host = await classroom.host("code=98245");
    const screen = await classroom.open("/screen");
    const frames = [];
    screen.on("websocket", (ws) => ws.on("framereceived", ({ payload }) => frames.push(payload)));
    await screen.reload();
    await screen.getByLabel("Room code").fill(host.room.toLowerCase());
    await press(screen, "Show room");
    const ada = await classroom.seat(host.room, "Ada");
    const bob = await classroom.seat(host.room, "Bob");
    await waitForText(screen, "Bob");
    await host.send("START");
    await bob.send("70163");
    await ada.send("98245");
    await waitForText(screen, "1 of 2 solved");

    const shown = await screen.locator("body").textContent();
    const everything = [shown, ...frames].join("\n");
    assert.match(everything, /"standings"/);
    for (const secret of ["98245", "70163", host.resume, ada.resume, bob.resume]) {
      assert(!everything.includes(secret), `the projector has ${secret}`);
    }
    await host.send("END");
    await waitForText(screen.locator(".answer"), "98245");
  },
);

browserTest("a Sudoku race marks wrong cells and ends with the solution", async (classroom) => {
  const host = await classroom.host(`sudoku grid=${GRID}`);
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const ada = await classroom.phone(host.room, "Ada");
  await host.send("START");
  await press(ada, "9");
  await press(ada, "Check");
  await ada.getByRole("gridcell", { name: "Row 1, column 1: 9, wrong" }).waitFor();
  await waitForText(screen, "1 filled");
  for (const column of [0, 1, 2]) {
    await ada.getByRole("gridcell").nth(column).tap();
    await press(ada, SOLUTION[column]);
  }
  await waitForText(ada, "You came 1st");
  assert.equal(await ada.getByRole("grid").textContent(), SOLUTION);
  await waitForText(screen, "score -1");
  assert.equal(await screen.getByRole("table", { name: "Solution" }).textContent(), SOLUTION);
});

browserTest("a seat moves between tabs and devices without a fight", async (classroom) => {
  const host = await classroom.host("code=2894");
  const first = await classroom.phone(host.room, "Ada");
  const second = await openTab(first.context(), "/");
  await press(second, `Continue Ada in room ${host.room}`);
  await pressInDialog(second, "Continue here");
  await waitForText(second, "You’re in!");
  await press(first, "Continue here");
  await waitForText(second, "The seat of Ada is open on another tab");

  await press(first, "Resume code");
  const laptop = await classroom.open("/");
  await resumeWithCode(laptop, await readCode(first));
  await waitForText(first, "The seat of Ada is open on another tab");
  await host.send("START");
  await guess(laptop, "2894");
  await waitForText(laptop, "You came 1st");
  assert.equal(new URL(laptop.url()).search, "");
});

browserTest("a link to a new room wins over an old seat", async (classroom) => {
  const [old, next] = [await classroom.host(""), await classroom.host("")];
  const ada = await classroom.phone(old.room, "Ada");
  await ada.goto(`/?room=${next.room}`);
  await press(ada, "Join");
  await waitForText(ada, next.room);
});

browserTest("strangers race, and a rematch needs both", async (classroom) => {
  const page = await classroom.open("/");
  await press(page, "Race anyone");
  await waitForText(page, "Waiting for an opponent");
  const bob = await classroom.terminal();
  await bob.send("RACE Bob");
  await bob.send("WAIT");
  await bob.send("GIVEUP");
  await press(page, "Give up");
  await pressInDialog(page, "Give up");
  await waitForText(page, "The code was");
  await page.reload();
  await press(page, "Review");
  await bob.send("REMATCH");
  await waitForText(page, "Your opponent wants a rematch.");
  assert(await page.locator("#review").isVisible());
  await press(page, "Rematch");
  await bob.send("WAIT");
  await bob.send("GIVEUP");
  await giveUp(page);
  await press(page, "Rematch");
  await waitForText(page, "You have asked for a rematch.");
  await bob.send("LEAVE");
  await waitForText(page, "Your opponent has left.");
  await press(page, "Race somebody else");
  await waitForText(page, "Waiting for an opponent");
  await press(page, "Leave");
  await pressInDialog(page, "Leave");
  await waitForText(page, "Join your class");
});

browserTest("a page that missed the finish shows the player's own answer", async (classroom) => {
  const host = await classroom.host("codes=each rounds=2");
  const ada = await classroom.phone(host.room, "Ada");
  for (const [game, shown] of [
    ["bulls", "The code was"],
    ["sudoku", "This is the solution."],
  ]) {
    await ada.goto("about:blank");
    await host.send(`START ${game}`);
    await host.send("END");
    await ada.goBack();
    await waitForText(ada, shown);
  }
});

browserTest("a page comes back to a room that met an error", async (classroom) => {
  const host = await classroom.host("code=2894");
  const ada = await classroom.phone(host.room, "Ada");
  let latest;
  await ada.routeWebSocket("/ws", (socket) => {
    socket.connectToServer();
    latest = socket;
  });
  await ada.reload();
  await waitForText(ada, "You’re in!");

  latest.send(JSON.stringify({ status: "event", word: "closed", reason: "failed" }));
  await host.send("START");
  await waitForText(ada, "20 tries left");
});
