/** A class card that was typed is remembered for one lesson, unless the pupil asks for more. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  guess,
  openTab,
  press,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { Wire } from "./support/wire.js";

const CONTINUE = "Continue Ada in 9B";
const FORGOTTEN = "Type your card’s code to come back in.";
const MINUTE_MS = 60_000;

/** A class in which Bo is present, and a computer on which Ada has typed her card's code. */
async function lessonWithAda(classroom, prepare = () => {}) {
  const teacher = await classroom.host("title=9B code=2894 rounds=2");
  const { resume: card } = await teacher.send("ADD Ada");
  await (await classroom.terminal()).send(`RESUME ${(await teacher.send("ADD Bo")).resume}`);
  const page = await classroom.open("/screen");
  const prepared = await prepare(page);
  await page.goto("/");
  await page.getByLabel("Room code").fill(card);
  await press(page, "Join");
  await waitForText(page, "You’re in!");
  return { teacher, card, page, prepared };
}

async function assertForgotten(page, card) {
  await waitForText(page, "Join your class");
  await page.locator(".place").waitFor({ state: "detached" });
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const traces = `${stored} ${await page.content()}`.replaceAll("-", "");
  assert(!traces.includes(card.replaceAll("-", "")));
}

const ownDevice = (page) => page.getByLabel("This is my own device");

browserTest(
  "a typed card outlasts a reload and a closed tab, but not its lesson",
  async (classroom) => {
    const { teacher, card, page } = await lessonWithAda(classroom);
    assert.equal(await ownDevice(page).isChecked(), false);
    await assertAccessible(page);
    await teacher.send("START");
    await guess(page, "4698");
    await waitForClue(page, "4698", 1, 2);
    await page.reload();
    await waitForClue(page, "4698", 1, 2);
    await page.close();
    const tab = await openTab(page.context(), "/");
    await press(tab, CONTINUE);
    await waitForClue(tab, "4698", 1, 2);
    await teacher.send("CLOSE");
    await waitForText(tab, "You will need your card to come back.");
    await assertForgotten(tab, card);
  },
);

browserTest("a card whose tab was closed is forgotten when the lesson ends", async (classroom) => {
  const { teacher, card, page } = await lessonWithAda(classroom);
  await page.close();
  await teacher.send("START");
  await teacher.send("CLOSE");
  await assertForgotten(await openTab(page.context(), "/"), card);
});

browserTest(
  "an offline page keeps its card through a round taken back, but not past the lesson",
  async (classroom) => {
    const { teacher, card, page, prepared: wire } = await lessonWithAda(classroom, Wire.attach);
    await teacher.send("START");
    await waitForText(page, "20 tries left");
    let wake = wire.sleep();
    await teacher.send("VOID");
    wake();
    await waitForText(page, "That round does not count");
    await teacher.send("START");
    await waitForText(page, "20 tries left");
    wake = wire.sleep();
    await teacher.send("CLOSE");
    wake();
    await waitForText(page, FORGOTTEN);
    await assertForgotten(page, card);
  },
);

browserTest("a typed card expires an hour after its last use", async (classroom) => {
  const { card, page } = await lessonWithAda(classroom);
  const start = Date.now();
  await page.clock.setFixedTime(start + 50 * MINUTE_MS);
  await page.reload();
  await waitForText(page, "You’re in!");
  await page.clock.setFixedTime(start + 100 * MINUTE_MS);
  await page.waitForFunction(
    () => JSON.parse(sessionStorage["bullpen.tab.player"]).usedAt === Date.now(),
  );
  await classroom.crash();
  await page.clock.setFixedTime(start + 161 * MINUTE_MS);
  await waitForText(page, FORGOTTEN);
  await assertForgotten(page, card);
});

browserTest("a closed tab's card expires though the lesson was never ended", async (classroom) => {
  const { card, page } = await lessonWithAda(classroom);
  await page.close();
  await page.context().clock.setFixedTime(Date.now() + 61 * MINUTE_MS);
  await assertForgotten(await openTab(page.context(), "/"), card);
});

browserTest("a pupil chooses whether their device remembers the card", async (classroom) => {
  const { teacher, page } = await lessonWithAda(classroom);
  await ownDevice(page).check();
  const { resume: card } = await teacher.send("ADD Cy");
  const tablet = await classroom.open(`/#card=${card}`);
  await waitForText(tablet, "You’re in!");
  assert(await ownDevice(tablet).isChecked());
  await ownDevice(tablet).uncheck();
  await teacher.send("START");
  await teacher.send("CLOSE");
  await assertForgotten(tablet, card);
  await waitForText(page, "The lesson is over");
  await page.clock.setFixedTime(Date.now() + 7 * 24 * 60 * MINUTE_MS);
  await page.reload();
  await press(page, CONTINUE);
  await waitForText(page, "You’re in!");
  assert(await ownDevice(page).isChecked());
});
