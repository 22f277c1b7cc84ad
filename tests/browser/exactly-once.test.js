/** Each action takes effect once, whether its command or its reply is lost. */

import assert from "node:assert/strict";
import { dropWhile, proxied, proxiedGame, proxiedSeat } from "./support/bad-network.js";
import {
  browserTest,
  guess,
  join,
  openTab,
  press,
  pressInDialog,
  readCode,
  resumeWithCode,
  waitForClue,
  waitForText,
  waitUntilSaved,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { giveUp, topCell } from "./support/solo.js";

const names = async (host) => (await host.send("PLAYERS")).rows.map((row) => row.name);

for (const [lose, copies] of [
  ["loseReply", 1],
  ["loseCommand", 2],
]) {
  const fault = lose === "loseReply" ? "its reply is lost" : "it is lost";

  browserTest(`a Sudoku move counts once if ${fault}`, async (classroom) => {
    const { page, proxy, host } = await proxiedSeat(classroom, `sudoku grid=${GRID} hints=on`);
    await host.send("START");
    for (const [command, keys, result] of [
      ["NOTE", "n7n", topCell(page, 1, "empty, notes 7")],
      ["ERASE", "0", topCell(page, 1, "empty")],
      ["PUT", "9", topCell(page, 1, "9")],
      ["UNDO", "z", topCell(page, 1, "empty")],
      ["REDO", "y", topCell(page, 1, "9")],
      ["CHECK", "c", page.getByText("1 cell wrong")],
      ["PUT", "8", topCell(page, 1, "8")],
      ["HINT", "h", page.getByText("Erase row 1, column 1")],
    ]) {
      await waitForText(page, "Ada (you)");
      await page.getByRole("button", { name: "Hint" }).waitFor();
      const lost = proxy[lose](command);
      await page.keyboard.type(keys);
      if (command === "HINT") await pressInDialog(page, "Hint");
      await lost;
      await result.waitFor();
      await waitUntilSaved(page);
    }
    // Neither is charged again after a reload.
    await page.reload();
    await waitForText(page, "Erase row 1, column 1");
    await press(page, "Hint");
    await waitForText(page, "score -2");
    proxy[lose]("GIVEUP");
    await giveUp(page);
    await press(page, "Review");
    await page.getByText("Every move").click();
    assert.deepEqual(await page.locator(".move-table td:nth-child(2)").allTextContents(), [
      "Noted 7 in row 1, column 1",
      "Erased row 1, column 1",
      "Put 9 in row 1, column 1",
      "Undid 1 move",
      "Redid a move",
      "Checked",
      "Put 8 in row 1, column 1",
      "Took a hint",
    ]);
  });

  browserTest(`a guess, a hint and a new game count once if ${fault}`, async (classroom) => {
    const { page, proxy } = await proxiedGame(classroom, "NEW code=2894");
    proxy[lose]("GUESS");
    await guess(page, "4698");
    await waitForClue(page, "4698", 1, 2);
    proxy[lose]("HINT");
    await press(page, "Hint");
    await waitForText(page, /^Try \d{4}$/);
    proxy[lose]("GUESS");
    await guess(page, "2894");
    for (const text of ["In 2 tries.", "You used 1 hint."]) await waitForText(page, text);
    assert.equal(await page.locator("#toast").textContent(), "");
    assert.equal(proxy.count("GUESS"), 2 * copies);

    proxy[lose]("KEEP");
    await press(page, "Play again");
    await waitForText(page, "0 tries");
    await page.reload();
    await waitForText(page, "0 tries");
  });

  browserTest(`Join and Leave act once if ${fault}`, async (classroom) => {
    const host = await classroom.host("");
    const { page, proxy } = await proxied(classroom, `/?room=${host.room}`);
    proxy[lose]("JOIN");
    await join(page, "Ada");
    await waitForText(page, "You’re in!");
    assert.deepEqual(await names(host), ["Ada"]);
    proxy[lose]("LEAVE");
    await press(page, "Leave");
    await pressInDialog(page, "Leave");
    await waitForText(page, "Join your class");
    assert.equal((await host.send("STANDINGS")).players, 0);
    assert.equal(await page.locator("#toast").textContent(), "");
    assert(await page.locator("#places").isHidden());
  });

  browserTest(`a host's action counts once if ${fault}`, async (classroom) => {
    const { page, proxy } = await proxied(classroom, "/host", {});
    const act = async (command, buttons, result) => {
      const lost = proxy[lose](command);
      await press(page, buttons[0]);
      for (const name of buttons.slice(1)) {
        await pressInDialog(page, name);
        await page.locator("dialog:not([open])").waitFor({ state: "detached" });
      }
      await lost;
      await waitForText(page, result);
      await page.locator(".busy").waitFor({ state: "detached" });
      assert.equal(await page.locator("#toast").textContent(), "", command);
    };
    await act("HOST", ["Create room"], "Nobody has joined yet");
    const room = await page.locator(".invite .room-code").textContent();
    const ada = await classroom.seat(room, "Ada");
    await act("BOT", ["Add a bot…", "Easy"], "2 players");
    await act("COUNTDOWN", ["Start round 1"], "Round 1 of 3");
    await act("PAUSE", ["Pause"], "The clock is stopped");
    await act("EXTEND", ["Add a minute"], /^(5:[345]\d|6:00)$/);
    const { allowed, players } = await ada.send("STANDINGS");
    assert.deepEqual({ allowed, players }, { allowed: 360, players: 2 });
    await act("CONTINUE", ["Continue"], /^Pause$/);
    await act("END", ["End round", "End round"], "After round 1");
    await act("KICK", ["Manage easy bot", "Remove", "Remove"], "1 player ·");
    for (const command of ["BOT", "COUNTDOWN", "PAUSE", "EXTEND", "CONTINUE", "END", "KICK"]) {
      assert.equal(proxy.count(command), copies, command);
    }
    await press(page, "New room");
    assert.equal(await page.locator(".place").count(), 1);
  });
}

browserTest("a Join with no reply leaves no ghost, though the tab is closed", async (classroom) => {
  const host = await classroom.host("");
  const { page, proxy } = await proxied(classroom, `/?room=${host.room}`);
  const lost = proxy.loseReply("JOIN", { staysDown: true });
  await join(page, "Ada");
  await lost;
  await page.close();
  proxy.restore();
  const reopened = await openTab(page.context(), `/?room=${host.room}`);
  await join(reopened, "Ada");
  await waitForText(reopened, "You’re in!");
  assert.deepEqual(await names(host), ["Ada"]);
});

browserTest(
  "a Join that arrives after its retry does not take the seat away",
  async (classroom) => {
    const host = await classroom.host("code=2894");
    const { page, proxy } = await proxied(classroom, `/?room=${host.room}`);
    const stranded = proxy.strandCommand("JOIN");
    await join(page, "Ada");
    await waitForText(page, "You’re in!");
    const reconnected = page.waitForEvent("websocket");
    (await stranded)();
    await reconnected;
    await host.send("START");
    await guess(page, "2894");
    await waitForText(page, "You came 1st");
    assert.deepEqual(await names(host), ["Ada"]);
  },
);

browserTest("a move that waits for the network never reaches the next round", async (classroom) => {
  const seat = await proxiedSeat(classroom, "rounds=2");
  const { page, proxy, host } = seat;
  await host.send("START");
  await waitForText(page, "20 tries left");
  await dropWhile(seat, async () => {
    await guess(page, "4698");
    await giveUp(page);
    for (const command of ["END", "START code=1357"]) await host.send(command);
  });
  await guess(page, "1375");
  await waitForClue(page, "1375", 2, 2);
  assert.deepEqual([proxy.count("GUESS"), proxy.count("GIVEUP")], [1, 0]);
});

browserTest("a move chosen before the game went on elsewhere is not made", async (classroom) => {
  const game = await proxiedGame(classroom, "NEW code=2894");
  const { page, proxy } = game;
  await press(page, "Resume code");
  const code = await readCode(page);
  await dropWhile(game, async () => {
    await guess(page, "5678");
    const laptop = await classroom.open("/");
    await resumeWithCode(laptop, code);
    await guess(laptop, "4698");
    await waitForClue(laptop, "4698", 1, 2);
    await laptop.close();
    const terminal = await classroom.terminal();
    while ((await terminal.send(`PEEK ${code}`)).connected);
  });
  await waitForText(page, "This game went on elsewhere");
  await waitForClue(page, "4698", 1, 2);
  assert.equal(await page.locator("#guess").inputValue(), "5678");
  assert.equal(proxy.count("GUESS"), 0);
});
