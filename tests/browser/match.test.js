/** Whole matches, with browsers and terminals in one room. */

import assert from "node:assert/strict";
import {
  answer,
  guess,
  lesson,
  openTab,
  press,
  readCode,
  see,
  seeClue,
  typeCode,
} from "./support/classroom.js";
import { GRID, SOLUTION } from "./support/puzzle.js";

lesson("a match goes on through a reload and a killed server", async (classroom) => {
  const { room, resume } = await classroom.host("code=2894 rounds=2");
  const host = await classroom.open("/host");
  await typeCode(host, resume);
  const screen = await classroom.open(`/screen?room=${room}`);
  const ada = await classroom.phone(room, "Ada");
  const bob = await classroom.seat(room, "Bob");
  await see(screen, "2 players");

  await press(host, "Start round 1");
  await guess(ada, "4698");
  await seeClue(ada, "4698", 1, 2);
  await bob.ask("1234");
  await ada.reload();
  await seeClue(ada, "4698", 1, 2);

  await classroom.crash();
  await see(ada, "Reconnecting");
  await guess(ada, "1357");
  await see(ada, "The connection is down");
  await classroom.server.start();
  for (const page of [ada, host, screen]) await see(page, "Paused");
  const bobAgain = await classroom.terminal();
  assert.equal((await bobAgain.ask(`RESUME ${bob.resume}`)).tries, 1);

  await press(host, "Continue");
  await seeClue(ada, "4698", 1, 2);
  // The guess made while the server was down was not sent again.
  await see(ada, "19 tries left");
  await guess(ada, "2894");
  await see(ada, "You solved it!");
  await bobAgain.ask("2894");
  await see(ada, "You came 1st");
  await see(screen.locator(".podium li").first(), "Ada");
  await see(screen.locator(".answer"), "2894");
  await see(screen, "2 tries: 2 players");

  await press(host, "Change game…");
  await host.getByRole("dialog").getByLabel(/^Game/).selectOption("Sudoku");
  await answer(host, "Start round");
  await ada.getByRole("grid").waitFor();
  await press(host, "End round");
  await answer(host, "End round");
  await see(screen, "Match winners");
  await see(ada, "You finished 1st overall");
});

lesson("the projector is told no secret, guess or resume code in a round", async (classroom) => {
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
  await see(screen, "Bob");
  await host.ask("START");
  await bob.ask("70163");
  await ada.ask("98245");
  await see(screen, "1 of 2 solved");

  const shown = await screen.locator("body").textContent();
  const everything = [shown, ...frames].join("\n");
  assert.match(everything, /"standings"/);
  for (const secret of ["98245", "70163", host.resume, ada.resume, bob.resume]) {
    assert(!everything.includes(secret), `the projector has ${secret}`);
  }
  await host.ask("END");
  await see(screen.locator(".answer"), "98245");
});

lesson("a Sudoku race marks wrong cells and ends with the solution", async (classroom) => {
  const host = await classroom.host(`sudoku grid=${GRID}`);
  const screen = await classroom.open(`/screen?room=${host.room}`);
  const ada = await classroom.phone(host.room, "Ada");
  await host.ask("START");
  await press(ada, "9");
  await press(ada, "Check");
  await ada.getByRole("gridcell", { name: "Row 1, column 1: 9, wrong" }).waitFor();
  await see(screen, "1 filled");
  for (const column of [0, 1, 2]) {
    await ada.getByRole("gridcell").nth(column).tap();
    await press(ada, SOLUTION[column]);
  }
  await see(ada, "You came 1st");
  assert.equal(await ada.getByRole("grid").textContent(), SOLUTION);
  await see(screen, "score -1");
  assert.equal(await screen.getByRole("table", { name: "Solution" }).textContent(), SOLUTION);
});

lesson("a seat moves between tabs and devices without a fight", async (classroom) => {
  const host = await classroom.host("code=2894");
  const first = await classroom.phone(host.room, "Ada");
  const second = await openTab(first.context(), "/");
  await see(second, "You’re in!");
  await press(first, "Continue here");
  await see(second, "You are now on another tab");

  await press(first, "Resume code");
  const laptop = await classroom.open("/");
  await typeCode(laptop, await readCode(first));
  await see(first, "You are now on another tab");
  await host.ask("START");
  await guess(laptop, "2894");
  await see(laptop, "You came 1st");
  assert.equal(new URL(laptop.url()).search, "");
});

lesson("a link to a new room wins over an old seat", async (classroom) => {
  const [old, next] = [await classroom.host(""), await classroom.host("")];
  const ada = await classroom.phone(old.room, "Ada");
  await ada.goto(`/?room=${next.room}`);
  await press(ada, "Join");
  await see(ada, next.room);
});

lesson("strangers race, and either starts a rematch", async (classroom) => {
  const page = await classroom.open("/");
  await press(page, "Race anyone");
  await see(page, "Waiting for an opponent");
  const bob = await classroom.terminal();
  await bob.ask("RACE Bob");
  await bob.ask("WAIT");
  await bob.ask("GIVEUP");
  await press(page, "Give up");
  await answer(page, "Give up");
  await see(page, "The code was");
  await page.reload();
  await press(page, "Rematch");
  await see(page, "20 tries left");
  await press(page, "Leave");
  await answer(page, "Leave");
  await see(page, "Join your class");
});

lesson("a connection that goes silent is replaced", async (classroom) => {
  const host = await classroom.host("code=2894");
  const ada = await classroom.phone(host.room, "Ada");
  let sockets = 0;
  let silenced = 0;
  await ada.routeWebSocket("/ws", (socket) => {
    const number = ++sockets;
    socket.connectToServer().onMessage((line) => number === silenced || socket.send(line));
  });
  await ada.clock.install();
  await ada.reload();
  await see(ada, "You’re in!");

  silenced = sockets;
  await host.ask("START");
  await ada.clock.runFor(10_000);
  await see(ada, "20 tries left");
});

lesson("a page that missed the finish shows the player's own answer", async (classroom) => {
  const host = await classroom.host("codes=each rounds=2");
  const ada = await classroom.phone(host.room, "Ada");
  for (const [game, shown] of [
    ["bulls", "The code was"],
    ["sudoku", "This is the solution."],
  ]) {
    await ada.goto("about:blank");
    await host.ask(`START ${game}`);
    await host.ask("END");
    await ada.goBack();
    await see(ada, shown);
  }
});

lesson("a page comes back to a room that met an error", async (classroom) => {
  const host = await classroom.host("code=2894");
  const ada = await classroom.phone(host.room, "Ada");
  let latest;
  await ada.routeWebSocket("/ws", (socket) => {
    socket.connectToServer();
    latest = socket;
  });
  await ada.reload();
  await see(ada, "You’re in!");

  latest.send(JSON.stringify({ status: "event", word: "closed", reason: "failed" }));
  await host.ask("START");
  await see(ada, "20 tries left");
});
