/** The ways into a game from the home page, and back out to it. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  join,
  PHONE,
  press,
  pressInDialog,
  waitForText,
} from "./support/classroom.js";
import { giveUp } from "./support/solo.js";

const facts = async (page) =>
  (await page.locator(".place small").allTextContents()).map((text) => text.split(" · ")[0]);

browserTest("games keep their order, Forget is undone, and Back leads home", async (classroom) => {
  const page = await classroom.open("/", PHONE);
  const goBack = async () => {
    await page.getByRole("grid").waitFor();
    await page.goBack();
    await waitForText(page, "Join your class");
  };
  for (const level of ["easy", "medium"]) {
    await page.getByLabel("Level").selectOption(level);
    await press(page, "Play solo: Sudoku");
    await goBack();
  }
  const easy = page.locator(".place", { hasText: "easy" });
  await press(easy, "Continue Sudoku");
  await press(page, "5");
  await goBack();
  assert.deepEqual(await facts(page), ["medium", "easy"]);
  await waitForText(easy, /1 of \d+ filled/);

  await press(easy, "Forget Sudoku");
  await pressInDialog(page, "Forget");
  await waitForText(page, "You forgot Sudoku.");
  await assertAccessible(page);
  await press(page, "Undo forgetting Sudoku");
  await page.reload();
  assert.deepEqual(await facts(page), ["medium", "easy"]);

  await press(easy, "Continue Sudoku");
  await giveUp(page);
  await waitForText(page, "Game over");
  await goBack();
  await waitForText(easy, "not solved");
  await press(easy, "Review Sudoku");
  await waitForText(page, "after 1 move");
});

browserTest("a code is an address, and a slip in it is named", async (classroom) => {
  const { room } = await classroom.host("");
  const page = await classroom.open(`/${room.slice(0, 8)}`, PHONE);
  await join(page, "Ada");
  await waitForText(page, "and you typed 8");
  await page.getByLabel("Room code").fill(`0${room.slice(1)}`);
  await page.getByLabel("Room code").press("Enter");
  await waitForText(page, "never has O, 0, I or 1");
  await page.goto(`/${room.toLowerCase().match(/.../g).join("-")}`);
  await join(page, "Ada");
  await waitForText(page, "You’re in!");
});

browserTest("a friend is raced at a chosen level", async (classroom) => {
  const page = await classroom.open("/", PHONE);
  await page.getByLabel("Game to race").selectOption("sudoku");
  await press(page, "Race a friend");
  await page.getByRole("dialog").getByLabel("Level").selectOption("medium");
  await pressInDialog(page, "Get a code");
  const code = page.locator("#invitation .code-groups");
  const friend = await classroom.seat(await code.textContent(), "Bob");
  assert.equal((await friend.send("WAIT")).level, "medium");
  await page.getByRole("grid").waitFor();
});

browserTest("a page that the server has replaced loads itself again, once", async (classroom) => {
  const page = await classroom.open("about:blank");
  let loads = 0;
  page.on("request", (request) => {
    if (request.isNavigationRequest()) loads++;
  });
  // This stands for a cache that keeps giving out an earlier release's page.
  await page.addInitScript(() => {
    document.addEventListener("readystatechange", () => {
      document.documentElement.dataset.version = "player-old";
    });
  });
  await page.goto("/", { waitUntil: "commit" });
  await waitForText(page, "The server has been upgraded.");
  assert.equal(loads, 2);
});
