/** A class on the pages: its list, its cards, and the term's table. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import {
  browserTest,
  createRoom,
  guess,
  join,
  PHONE,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { downloaded } from "./support/download.js";
import { startRound } from "./support/start.js";

const LIST = "ID\tFirst name\tSurname\n\tZoë\tLee\n007\tZoë\tRay\n008\tQuentin\tAbara";

/** Presses with the keyboard, since a quick second click on one spot counts as a double click. */
const choose = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

async function paste(host) {
  await choose(host, "Add pupils…");
  await host.getByLabel("Names, one on each line").fill(LIST);
  await choose(host, "Check the list");
}

async function makeClass(classroom) {
  const host = await classroom.open("/host");
  await host.getByLabel("Title").fill('9B "<b>"');
  const room = await createRoom(host);
  await paste(host);
  await choose(host, "Add 3 pupils");
  await waitForText(host, "0 here · 3 absent");
  await choose(host, "Print cards…");
  await waitForText(host.getByRole("dialog"), "Quentin Abara");
  const codes = await host.locator(".card-code").allTextContents();
  return { host, room, codes };
}

browserTest(
  "a pasted class comes in with its cards, and gets a term's table",
  async (classroom) => {
    const { host, room, codes } = await makeClass(classroom);
    await assertAccessible(host);
    await waitForText(host, "On the wall: Zoë R");
    assert.equal(await host.locator(":focus").textContent(), "Print");
    await host.emulateMedia({ media: "print" });
    assert.equal((await host.locator(".pupil-cards").boundingBox()).y, 0);
    await host.emulateMedia({ media: "screen" });
    await choose(host, "Done");
    await paste(host);
    await waitForText(host, "Nobody on this list is new");
    await waitForText(host.getByRole("dialog"), "007");
    await choose(host, "Cancel");

    const wall = await classroom.open(`/screen?room=${room}`);
    const phone = await classroom.open(`/#card=${codes[0]}`, PHONE);
    for (const page of [phone, wall]) await waitForText(page, '9B "<b>"');
    await waitForText(wall, "Zoë L");
    for (const page of [host, wall]) {
      assert.match(await page.locator(".invite").innerText(), /PLAY and \w+ card’s code/);
    }
    assert(!(await wall.locator("main").innerText()).includes(room));
    assert(!phone.url().includes("card"));
    assert.doesNotMatch(await wall.content(), /Quentin|Lee/);

    await startRound(host, 1);
    await guess(phone, "1234");
    await waitForText(phone, /19 tries left|You solved it/);
    await choose(host, "End lesson…");
    await choose(host, "End lesson");
    await waitForText(host, "The lesson has ended.");
    await waitForText(phone, "The lesson is over");
    await waitForText(host.locator("#term"), /^1 \(\d{4}-/);
    const csv = await downloaded(host, () => press(host, "Download term CSV"));
    assert.match(csv, /,Zoë_L,Zoë Lee,1,0,1,1\r\n007,Zoë_R,Zoë Ray,0,0,0,\r\n/);
    await assertAccessible(host);
    await choose(phone, 'Continue Zoë L in 9B "<b>"');
    await waitForText(host, "1 here · 2 absent");
    await choose(host, "Your rooms");
    assert.equal(await downloaded(host, () => choose(host, `Term CSV of room ${room}`)), csv);
  },
);

browserTest(
  "a shared computer serves each card, and a lost card stops working",
  async (classroom) => {
    const { host, room, codes } = await makeClass(classroom);
    await choose(host, "Done");
    const computer = await classroom.open(`/#card=${codes[0]}`);
    await waitForText(computer.locator("header"), "Zoë L");
    await computer.goto(`/#card=${codes[1]}`);
    await waitForText(computer.locator("header"), "Zoë R");

    await choose(host, "Get code for Quentin");
    assert.equal(await host.locator(".card-code").textContent(), codes[2]);
    await choose(host, "Done");
    await computer.goto(`/#card=${codes[2]}`);
    await waitForText(computer.locator("header"), "Quentin");
    await computer.goto(`/#card=${codes[1]}`);
    await waitForText(computer.locator("header"), "Zoë R");

    await choose(host, "Get code for Quentin");
    await choose(host, "Replace this code");
    await waitForText(host, "Their old card no longer works.");
    const code = await host.locator(".card-code").textContent();
    await computer.goto(`/#card=${codes[2]}`);
    await waitForText(computer, "This card no longer works");
    await computer.getByLabel("Room code").fill(room);
    await join(computer, "Quentin");
    await choose(computer, "Join as somebody else");
    await computer.getByLabel("Code on your card").fill(code.toLowerCase());
    await pressInDialog(computer, "Come in");
    await waitForText(computer.locator("header"), "Quentin");

    await choose(host, "Done");
    for (const name of ["Manage Quentin", "Erase", "Erase for good"]) await choose(host, name);
    await waitForText(computer, "The host removed you");
  },
);

browserTest("pupils who have results and have gone are counted once", async (classroom) => {
  const teacher = await classroom.host("title=9B code=2894 rounds=1");
  const cards = [];
  for (const name of ["Ada", "Bo", "Cy"]) cards.push((await teacher.send(`ADD ${name}`)).resume);
  const pupils = [await classroom.terminal(), await classroom.terminal()];
  for (const [index, pupil] of pupils.entries()) await pupil.send(`RESUME ${cards[index]}`);
  await teacher.send("START");
  for (const pupil of pupils) await pupil.send("2894");
  await classroom.crash();
  await classroom.server.start();

  const host = await classroom.open("/host");
  await resumeWithCode(host, teacher.resume);
  await waitForText(host, "0 here · 3 absent");
  await (await classroom.terminal()).send(`RESUME ${cards[0]}`);
  await waitForText(host, "1 here · 2 absent");
  await classroom.seat(teacher.room, "Guest");
  await waitForText(host, "1 here · 2 absent · 1 other player");

  await choose(host, "End lesson…");
  await choose(host, "End lesson");
  await waitForText(host, "Start round 1");
  for (const stale of ["wins with", "is used up"]) {
    await host.getByText(stale).waitFor({ state: "hidden" });
  }
});

browserTest("cards that cannot be printed again are replaced together", async (classroom) => {
  const { host, room, codes } = await makeClass(classroom);
  await choose(host, "Done");
  await choose(host, "Your rooms");
  const { server } = classroom;
  const said = server.command("rooms", "reissue", room, "--force", "--public-url", server.url);
  await host.goto(said.match(/http\S+/)[0]);
  await waitForText(host, "1 room is now under");
  await choose(host, 'Open 9B "<b>"');
  const pupil = await classroom.terminal();
  const holderOf = async (code) => (await pupil.send(`PEEK ${code}`)).name;

  await choose(host, "Get code for Quentin");
  await choose(host, "Replace this code");
  await waitForText(host, "Their old card no longer works.");
  const quentins = await host.locator(".card-code").textContent();
  await choose(host, "Done");
  const offer = ["Print cards…", "Give 2 pupils new codes…"];
  for (const name of [...offer, "Cancel"]) await choose(host, name);
  await host.locator("#cards:not(.busy)").waitFor();
  assert.equal(await holderOf(codes[0]), "Zoë_L");

  for (const name of [...offer, "Replace"]) await choose(host, name);
  await waitForText(host, "The old cards no longer work.");
  const renewed = await host.locator(".card-code").allTextContents();
  const holders = [];
  for (const code of [...renewed, quentins]) holders.push(await holderOf(code));
  assert.deepEqual(holders, ["Zoë_L", "Zoë_R", "Quentin"]);
  await assert.rejects(holderOf(codes[0]), /bad-resume/);
});
