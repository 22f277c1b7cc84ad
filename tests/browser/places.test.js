/** One browser holds several seats, games and rooms, and loses none of them. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { dropWhile, proxiedSeat } from "./support/bad-network.js";
import {
  browserTest,
  createRoom,
  guess,
  join,
  openTab,
  PHONE,
  press,
  pressInDialog,
  readCode,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { downloaded } from "./support/download.js";
import { startRound } from "./support/start.js";

const ELSEWHERE = "is open on another tab or device.";

browserTest("a pupil who joins again is led back to their seat", async (classroom) => {
  const host = await classroom.host("");
  const ada = await classroom.phone(host.room, "Ada");
  await host.send("LOCK");
  await press(ada, "Home");
  await join(ada, "");
  await pressInDialog(ada, "Continue as Ada");
  await waitForText(ada, "You’re in!");
  assert.equal((await host.send("STANDINGS")).players, 1);

  const borrowed = await classroom.open(`/?room=${host.room}`);
  await join(borrowed, "Ada");
  await waitForText(borrowed, "that name has a seat in it. If it is yours, type its code");
});

browserTest("a second pupil's tab leaves the first pupil's seat alone", async (classroom) => {
  const host = await classroom.host("");
  const ada = await classroom.phone(host.room, "Ada Lovelace");
  const ben = await openTab(ada.context(), `/?room=${host.room}`);
  await press(ben, `Continue Ada Lovelace in room ${host.room}`);
  await waitForText(ben, ELSEWHERE);
  await pressInDialog(ben, "Cancel");
  await join(ben, "ada lovelace");
  await waitForText(ben, "You already have a seat here");
  await assertAccessible(ben);
  await pressInDialog(ben, "Cancel");
  await join(ben, "Ben");
  await pressInDialog(ben, "Join as somebody else");
  await press(ben, "Leave");
  await pressInDialog(ben, "Leave");
  await waitForText(ben, "Join your class");
  assert.deepEqual(await ben.locator(".place b").allTextContents(), [
    `Ada Lovelace in room ${host.room}`,
  ]);

  // A tab that is opened by another inherits its storage, as a duplicated one does.
  const [copy] = await Promise.all([ada.waitForEvent("popup"), ada.evaluate(() => void open("/"))]);
  await waitForText(copy, ELSEWHERE);
  await host.send("START");
  await waitForText(ada, "20 tries left");
  await press(copy, "Continue here");
  await waitForText(copy, "20 tries left");
  await waitForText(ada, ELSEWHERE);
});

browserTest(
  "a tab that was offline does not take back a seat from a newer one",
  async (classroom) => {
    const { page, proxy, host } = await proxiedSeat(classroom, "");
    const held = proxy.holdCommand("MODE");
    proxy.cut();
    proxy.restore();
    const release = await held;
    const newer = await openTab(page.context(), "/");
    await press(newer, `Continue Ada in room ${host.room}`);
    await waitForText(newer, "You’re in!");
    release();
    await waitForText(page, ELSEWHERE);
    await host.send("START");
    await waitForText(newer, "20 tries left");
  },
);

browserTest("a phone that comes back asks before it takes a live seat", async (classroom) => {
  const seat = await proxiedSeat(classroom, "");
  const { page, host } = seat;
  await press(page, "Resume code");
  const code = await readCode(page);
  const laptop = await classroom.open("/");
  await dropWhile(seat, async () => {
    await resumeWithCode(laptop, code);
    await waitForText(laptop, "You’re in!");
  });
  await waitForText(page, ELSEWHERE);
  await host.send("START");
  await waitForText(laptop, "20 tries left");
});

browserTest("a Sudoku and two classes are all listed, and each continues", async (classroom) => {
  const [old, next] = [await classroom.host("code=2894"), await classroom.host("")];
  const page = await classroom.open("/", PHONE);
  await press(page, "Play solo: Sudoku");
  await press(page, "5");
  await press(page, "Check");
  await waitForText(page, /Right so far|1 cell wrong/);
  const grid = await page.getByRole("grid").textContent();
  await page.goto(`/?room=${old.room}`);
  await join(page, "Ada");
  await waitForText(page, "You’re in!");
  await old.send("START");
  await guess(page, "2894");
  await waitForText(page, "You came 1st");

  // The address leads to the join form, and not to a match that is over.
  await page.goto("about:blank");
  await page.goto("/");
  await page.getByLabel("Room code").fill(next.room);
  await join(page, "Ada");
  await waitForText(page, "You’re in!");
  await press(page, "Home");
  assert.deepEqual(await page.locator(".place b").allTextContents(), [
    `Ada in room ${next.room}`,
    `Ada in room ${old.room}`,
    "Sudoku",
  ]);
  assert.match(await page.locator(".place small").first().textContent(), /\d{4}.*\d:\d\d/);
  await press(page, "Continue Sudoku");
  assert.equal(await page.getByRole("grid").textContent(), grid);
  await press(page, "Leave");
  await pressInDialog(page, "Leave");
  await press(page, `Continue Ada in room ${next.room}`);
  await waitForText(page, "You’re in!");
});

browserTest("a teacher runs two classes, and downloads either", async (classroom) => {
  const host = await classroom.open("/host");
  const rooms = {};
  for (const name of ["Ada", "Ben"]) {
    rooms[name] = await createRoom(host);
    const pupil = await classroom.seat(rooms[name], name);
    await startRound(host, 1);
    await pupil.send("WAIT");
    await pupil.send("GIVEUP");
    await waitForText(host, "After round 1");
    if (name === "Ben") break;
    await press(host, "Close room…");
    await pressInDialog(host, "Close only");
    await waitForText(host, "The room is closed");
    await press(host, "New room");
  }
  const list = await openTab(host.context(), "/host");
  await waitForText(list.locator(".place", { hasText: rooms.Ada }), "Closed");
  await assertAccessible(list);
  for (const [name, room] of Object.entries(rooms)) {
    for (const table of ["Totals", "Rounds"]) {
      const csv = await downloaded(list, () => press(list, `${table} CSV of room ${room}`));
      assert.deepEqual(csv.match(/Ada|Ben/g), [name, name]);
    }
  }
  await list.close();
  await startRound(host, 2);
  await waitForText(host, "Round 2 of 3");
  await press(host, "New room");
  await pressInDialog(host, "New room");
  await press(host, `Open Room ${rooms.Ben}`);
  await waitForText(host, "Round 2 of 3");
});

browserTest("with storage blocked, both pages work and show their code", async (classroom) => {
  const open = async (path) => {
    const page = await classroom.open("about:blank");
    await page.addInitScript(() => {
      for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Blocked", "SecurityError");
          },
        });
      }
    });
    await page.goto(path);
    return page;
  };
  const host = await open("/host");
  const room = await createRoom(host);
  await press(host, "Show host code");
  assert.match(await host.locator(".resume-code").textContent(), /^\w{5}-/);
  const page = await open(`/?room=${room}`);
  await join(page, "Ada");
  await waitForText(page, "Write down your resume code");
  const code = await page.locator("#no-storage b").textContent();
  await page.reload();
  await resumeWithCode(page, code);
  await waitForText(page, "Ada (you)");
});
