/** A teacher chooses a round's secret code or puzzle on the host's page. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  createRoom,
  endRound,
  press,
  pressInDialog,
  waitForText,
} from "./support/classroom.js";
import { GRID } from "./support/puzzle.js";
import { startRound } from "./support/start.js";

const choose = (scope, name, value) =>
  scope.locator(`select[name=${name}]:visible`).selectOption(value);

/** Opens "Change game", makes a change, and waits until it is saved. */
async function change(host, edit) {
  await press(host, "Change game…");
  await edit(host.getByRole("dialog"));
  await pressInDialog(host, "Save");
  await host.locator("#change:not(.busy)").waitFor();
}

browserTest("a secret code is hidden, outlasts a change, and is used up", async (classroom) => {
  const host = await classroom.open("/host");
  await choose(host, "source", "code");
  const secret = host.getByLabel("Your secret code");
  assert.equal(await secret.getAttribute("type"), "password");
  await secret.fill("97539");
  await press(host, "Create room");
  await waitForText(host, "3, 4 or 5 digits, all different");
  await secret.fill("9753 1");
  await choose(host, "codes", "each");
  await press(host, "Create room");
  await waitForText(host, "is one secret for the whole class");
  await assertAccessible(host);
  await choose(host, "codes", "same");
  const room = await createRoom(host);
  assert.equal(await secret.inputValue(), "");

  const wall = await classroom.open("about:blank");
  const heard = [];
  for (const page of [wall, host]) {
    page.on("websocket", (it) => it.on("framereceived", ({ payload }) => heard.push(`${payload}`)));
  }
  await Promise.all([wall.goto(`/screen?room=${room}`), host.reload()]);
  await change(host, (form) => choose(form, "tries", "10"));
  await waitForText(host, "The next round has the secret code that you chose.");
  const ada = await classroom.seat(room, "Ada");
  await startRound(host, 1);
  await waitForText(wall, "Round 1 of 3");
  assert.match(heard.join(), /"chosen":"code"/);
  assert.doesNotMatch(heard.join(), /97531/);
  assert.equal((await ada.send("97531")).word, "won");
  await host.reload();
  await waitForText(host, "The secret code that you chose is used up.");
});

browserTest("going back to a random code is announced, and takes effect", async (classroom) => {
  const host = await classroom.open("/host");
  await createRoom(host);
  await change(host, async (form) => {
    await choose(form, "source", "code");
    await form.getByLabel("Your secret code").fill("2894");
  });
  const promise = host.getByText("The next round has the secret code");
  await promise.waitFor();
  await change(host, async (form) => {
    await choose(form, "source", "random");
    await waitForText(form, "Saving drops the secret code that you chose before.");
  });
  await promise.waitFor({ state: "detached" });
});

browserTest("a bad grid gets its reason and stays, and a good one is played", async (classroom) => {
  const host = await classroom.open("/host");
  await choose(host, "game", "sudoku");
  await choose(host, "source", "grid");
  const field = host.getByLabel("Your grid");
  const rows = GRID.match(/.{9}/g);
  for (const [text, reason] of [
    [GRID.slice(1), "Found 80 cells"],
    [rows.with(3, "85976142").join("\n"), "Row 4 has 8 cells"],
    [`6${GRID.slice(1)}`, "the 6 at row 1, column 1 clashes with the one at row 1, column 4"],
    [`12345678.${".".repeat(8)}9${".".repeat(63)}`, "it has no solution"],
    [`1${".".repeat(80)}`, "it has several solutions"],
    ["1 ".repeat(5000), "at most 8000 bytes"],
  ]) {
    await field.fill(text);
    await press(host, "Create room");
    await waitForText(host, reason);
    assert.equal(await field.inputValue(), text);
  }
  await field.fill(rows.map((row) => [...row].join("\t").replaceAll(".", "")).join("\n"));
  const ada = await classroom.seat(await createRoom(host), "Ada");
  await host.reload();
  await change(host, (form) => choose(form, "hints", "on"));
  await startRound(host, 1);
  await waitForText(host, "End round");
  assert.equal((await ada.send("SHOW")).grid, GRID);
  await endRound(host);
  await waitForText(host, "The puzzle that you chose is used up.");
});

browserTest("a puzzle is chosen from the server's list", async (classroom) => {
  const host = await classroom.open("/host");
  const ada = await classroom.seat(await createRoom(host), "Ada");
  await change(host, async (form) => {
    await choose(form, "game", "sudoku");
    await choose(form, "source", "puzzle");
    await form.getByLabel("Name of the puzzle").fill("nonesuch");
    await form.locator("datalist option[value=puzzle1]").waitFor({ state: "attached" });
    const dialog = await form.elementHandle();
    await press(form, "Save");
    await waitForText(form, "There is no puzzle");
    assert(await dialog.isVisible(), "the dialog was closed and opened again");
    await form.getByLabel("Name of the puzzle").fill("puzzle1");
  });
  await change(host, async (form) => {
    assert.equal(await form.getByLabel("Name of the puzzle").inputValue(), "puzzle1");
    await choose(form, "codes", "each");
    await waitForText(form, "every player gets their own shuffle");
    await choose(form, "codes", "same");
  });
  await startRound(host, 1);
  await waitForText(host, "End round");
  const { grid } = await (await classroom.terminal()).send("NEW puzzle=puzzle1");
  assert.equal((await ada.send("SHOW")).grid, grid);
});
