/** Players who choose each other's codes, on phones and in terminals. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { dropWhile, proxied, proxiedSeat, waitForNoBanner } from "./support/bad-network.js";
import {
  browserTest,
  guess,
  join,
  press,
  pressInDialog,
  waitForClue,
  waitForText,
} from "./support/classroom.js";
import { assertFits, SMALL_PHONE, smallPhone } from "./support/small-phone.js";
import { giveUp } from "./support/solo.js";

const NOT_CHOSEN = "If time runs out, your opponent gets a random code.";

async function duel(page, name, rival) {
  await press(page, "Duel");
  await page.getByLabel("Play as").fill(name);
  await pressInDialog(page, `With a ${rival}`);
}

async function choose(page, digits) {
  for (const digit of digits) await press(page, digit);
  await press(page, "Choose");
}

const waitForGuessAtCode = (page, text) =>
  page.locator("#opponent-card tr").filter({ hasText: text }).waitFor();

browserTest("a phone duels a terminal, and a rematch needs both", async (classroom) => {
  const page = await classroom.open("/", SMALL_PHONE);
  await waitForText(page, "Head to head");
  await assertFits(page);
  await duel(page, "Ada Lovelace", "stranger");
  await waitForText(page, "Waiting for an opponent");
  const bob = await classroom.terminal();
  await bob.send("DUEL Bob");
  await waitForText(page, "Choose a code for Bob");
  await waitForText(page.locator("#clock"), /^0:(1\d|20)$/);
  await choose(page, "1123");
  await waitForText(page, "Each digit must be different.");
  await page.getByLabel("Choose 4 different digits").fill("");
  await page.keyboard.type("1234\n");
  await waitForText(page, "You chose 1234.");
  await waitForText(page, "You can change your code");
  await choose(page, "0567");
  await waitForText(page, "You chose 0567.");
  await assertFits(page, "#status", ".keypad");
  assert.equal((await bob.send("SECRET 2894")).for, "Ada_Lovelace");

  await bob.send("WAIT");
  await bob.send("0576");
  await waitForText(page.locator("#sides"), "0576: 2 bulls, 2 cows");
  await waitForGuessAtCode(page, "1057622");
  await assertFits(page, "#sides", ".keypad");
  await assertAccessible(page);
  await guess(page, "2894");
  await waitForText(page, "You solved it!");
  assert.equal((await bob.send("0567")).word, "won");
  await waitForText(page, "Ada Lovelace wins");
  await page.reload();
  await waitForText(page, "Bob’s guesses at your code 0567");
  await waitForGuessAtCode(page, "2056740");
  await assertFits(page);

  await press(page, "Rematch");
  await waitForText(page, "You have asked for a rematch.");
  await bob.send("REMATCH");
  await waitForText(page, NOT_CHOSEN);
  assert(await page.locator("#opponent-card").isHidden());
  assert(await page.locator(".history").isHidden());
  await choose(page, "1234");
  for (const command of ["SECRET 1234", "WAIT", "LEAVE"]) await bob.send(command);
  await giveUp(page);
  await press(page, "Duel somebody else");
  await waitForText(page, "Waiting for an opponent");
  await (await classroom.terminal()).send("DUEL Cy");
  await waitForText(page, "Choose a code for Cy");
});

browserTest("a friend comes by a link, which outlasts a reload", async (classroom) => {
  const ada = await classroom.open("/", SMALL_PHONE);
  await duel(ada, "Ada", "friend");
  await waitForText(ada, "Waiting for your friend");
  await ada.reload();
  await press(ada, "Copy link");
  await waitForText(ada, "The link is copied.");
  await assertFits(ada, "#invitation");
  await assertAccessible(ada);
  const room = await ada.locator("#invitation .room-code").textContent();
  const link = await ada.getByLabel("send them this link").inputValue();

  const bob = await classroom.open(link, SMALL_PHONE);
  await waitForText(bob, "Join your friend’s duel");
  assert.equal(await bob.getByLabel("Room code").inputValue(), room);
  await join(bob, "Bob");
  await waitForText(bob, "Choose a code for Ada");
  await waitForText(ada, "Choose a code for Bob");
  assert(await ada.locator("#invitation").isHidden());
  await choose(ada, "1234");
  await choose(bob, "5678");
  await waitForText(ada, "20 tries left");
  await guess(ada, "5687");
  await waitForGuessAtCode(bob, "1568722");

  const third = await classroom.open(link);
  await join(third, "Cy");
  await waitForText(third, "That room already has its two players");
});

browserTest("a duel with a bot begins once, though the reply is lost", async (classroom) => {
  const { page, proxy } = await proxied(classroom, "/");
  proxy.loseReply("RACE");
  await duel(page, "Ada", "bot");
  await waitForText(page, /Choose a code for .*bot/);
  proxy.loseReply("SECRET");
  await choose(page, "1234");
  await waitForText(page, "guesses at your code 1234");
  await giveUp(page);
  await waitForGuessAtCode(page, "123440");
  await press(page, "Rematch");
  await waitForText(page, NOT_CHOSEN);
  assert.equal(proxy.count("SECRET"), 1);
});

browserTest("choosing survives a reload, a drop and a restart", async (classroom) => {
  const host = await classroom.host("codes=players");
  const ada = await smallPhone(classroom, host.room, "Ada");
  const bob = await classroom.seat(host.room, "Bob");
  for (const command of ["START", "EXTEND 60"]) await host.send(command);
  for (const digit of "12") await press(ada, digit);
  await ada.reload();
  await waitForText(ada, NOT_CHOSEN);
  await assertAccessible(ada);
  await choose(ada, "34");
  await waitForText(ada, "You chose 1234.");
  await ada.reload();
  await waitForText(ada, "You chose 1234.");
  assert(await ada.locator(".history").isHidden());

  await classroom.crash();
  await classroom.server.start();
  await waitForText(ada, "The server was interrupted");
  assert(await ada.locator(".keypad").isHidden());
  const [hostAgain, bobAgain] = [await classroom.terminal(), await classroom.terminal()];
  await bobAgain.send(`RESUME ${bob.resume}`);
  for (const command of [`RESUME ${host.resume}`, "CONTINUE"]) await hostAgain.send(command);
  await waitForText(ada, "You chose 1234.");
  await choose(ada, "4321");
  await waitForText(ada, "You chose 4321.");
  await bobAgain.send("SECRET 2894");
  await waitForText(ada, "20 tries left");
  await guess(ada, "4698");
  await waitForClue(ada, "4698", 1, 2);
  assert.equal((await bobAgain.send("4321")).word, "won");
});

browserTest("a choice made offline counts in its own round, and no other", async (classroom) => {
  const seat = await proxiedSeat(classroom, "codes=players rounds=3");
  const { page, proxy, host } = seat;
  const bob = await classroom.seat(host.room, "Bob");
  await host.send("START");
  await waitForText(page, NOT_CHOSEN);
  await dropWhile(seat, () => choose(page, "1234"));
  await waitForText(page, "You chose 1234.");
  await dropWhile(seat, async () => {
    await choose(page, "5678");
    for (const command of ["END", "START"]) await host.send(command);
  });
  await waitForText(page, NOT_CHOSEN);
  assert.equal(proxy.count("SECRET"), 1);

  await choose(page, "9012");
  await waitForText(page, "You chose 9012.");
  await dropWhile(seat, () => bob.send("SECRET 2894"));
  await waitForText(page, "20 tries left");
  await waitForNoBanner(page);
  assert.equal(await page.locator(".keypad").count(), 1);

  for (const command of ["END", "START"]) await host.send(command);
  await waitForText(page, NOT_CHOSEN);
  await host.send("END");
  await waitForText(page, "No winner");
  assert.equal(await page.locator(".keypad").count(), 0);
});

browserTest("a quick race can be a Sudoku, and may begin with a countdown", async (classroom) => {
  const page = await classroom.open("/");
  await page.getByLabel("Game to race").selectOption("Sudoku");
  await press(page, "Race anyone");
  await waitForText(page, "Sudoku · easy");
  // A room counts down when one of its players is on the terminal's drawn screen.
  (await classroom.terminal()).type("MODE text", "PLAY", "RACE sudoku Bob");
  await waitForText(page, /^Starting in [123] seconds?$/);
  await page.getByRole("grid").waitFor();
  assert(await page.locator("#countdown").isHidden());
});

browserTest(
  "a whole code is chosen as time runs out, and a part is reported",
  async (classroom) => {
    const host = await classroom.host("codes=players");
    const [ada, bob] = [
      await classroom.phone(host.room, "Ada"),
      await classroom.phone(host.room, "Bob"),
    ];
    await host.send("START");
    await ada.getByLabel("Choose 4 different digits").fill("2894");
    await bob.getByLabel("Choose 4 different digits").fill("70");
    await bob.getByText("so your opponent has a random code").waitFor({ timeout: 30_000 });
    await guess(bob, "2894");
    await waitForText(bob, "You solved it!");
  },
);

browserTest(
  "a whole code that is typed replaces the warning of a random one",
  async (classroom) => {
    const host = await classroom.host("codes=players");
    const page = await smallPhone(classroom, host.room, "Ada");
    await classroom.seat(host.room, "Bob");
    await host.send("START");
    await waitForText(page, NOT_CHOSEN);
    for (const digit of "2894") await press(page, digit);
    await waitForText(page, "If time runs out, 2894 is used");
    assert.doesNotMatch(await page.locator("main").innerText(), /random code/);
    await assertFits(page, "#status", ".keypad");
    await press(page, "Delete");
    await waitForText(page, NOT_CHOSEN);
  },
);
