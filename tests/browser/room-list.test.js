/** A teacher finds their rooms again, at another address or in another browser. */

import assert from "node:assert/strict";
import { assertAccessible } from "./support/axe.js";
import { browserTest, createRoom, press, waitForText } from "./support/classroom.js";

/** Makes a room in which Ada and Bo have played a round, and lets go of it. */
async function playedRoom(classroom, options) {
  const host = await classroom.host(`code=2894 ${options}`);
  const seats = [await classroom.seat(host.room, "Ada"), await classroom.seat(host.room, "Bo")];
  await host.send("START");
  for (const seat of seats) await seat.send("2894");
  await seats[1].send("LEAVE");
  host.close();
  return host;
}

browserTest("a room is listed by title, size and dates, which opening keeps", async (classroom) => {
  const { room, resume } = await playedRoom(classroom, 'title="9B: ../Maths?"');
  const host = await classroom.open(`/host#rooms=${resume}`);
  const row = host.locator(".place", { hasText: "9B: ../Maths?" });
  await waitForText(row, new RegExp(`Room ${room} · 2 players · 1 round · Made .* · Last played`));
  assert.equal(new URL(host.url()).hash, "");
  await assertAccessible(host);
  const dates = () =>
    host.evaluate(() => {
      const key = Object.keys(localStorage).find((it) => it.startsWith("bullpen.place."));
      const { madeAt, lastRoundAt, addedAt } = JSON.parse(localStorage[key]);
      return [madeAt, lastRoundAt, addedAt];
    });
  const before = await dates();
  await row.getByRole("button", { name: /^Open/ }).click();
  await press(host, "New room");
  const [file] = await Promise.all([
    host.waitForEvent("download"),
    press(row, `Totals CSV of room ${room}`),
  ]);
  const date = new Date(before[1]).toLocaleDateString("sv");
  assert.equal(file.suggestedFilename(), `bullpen-9B-Maths-${date}-${room}-totals.csv`);
  assert.deepEqual(await dates(), before);
});

browserTest("a released page's list is taken to the lasting address", async (classroom) => {
  const { room, resume } = await playedRoom(classroom, "");
  const host = await classroom.open(
    `${classroom.server.url.replace("127.0.0.1", "localhost")}/host`,
  );
  await host.locator(".invite [data-slot=site]:not(:empty)").waitFor({ state: "attached" });
  assert(await host.locator("#other-address").isHidden(), "an empty list has nothing to take");
  await host.getByText("A room is missing from the list").click();
  await waitForText(host, `--public-url ${new URL(host.url()).origin}`);
  const place = JSON.stringify({ code: resume, room, game: "bulls", usedAt: 1e12 });
  const key = `bullpen.place.host.${resume.replaceAll("-", "")}`;
  await host.evaluate((entry) => localStorage.setItem(...entry), [key, place]);
  await host.reload();
  await waitForText(host, "2 players");
  await press(host, "Take my rooms to that address");
  await waitForText(host, "1 room is now under “Your rooms”.");
  assert.equal(host.url(), `${classroom.server.url}/host`);
  assert(await host.locator("#other-address").isHidden());
  await press(host, `Open Room ${room}`);
  await waitForText(host, "Final results");
});

browserTest("the command line prints a link that brings rooms back", async (classroom) => {
  const { room: lost } = await playedRoom(classroom, "title=9B");
  const host = await classroom.open("/host");
  const listed = await createRoom(host);
  await press(host, "New room");
  const { server } = classroom;
  const said = server.command("rooms", "reissue", lost, listed, "--public-url", server.url);
  await host.goto(`${said.match(/http\S+/)[0]},KM47P-XD3TW-9HCRF`);
  await waitForText(host, "2 rooms are now under “Your rooms”. The server has no room for 1 code");
  assert.equal(await host.locator(".place").count(), 2);
  await press(host, `Open Room ${listed}`);
  await waitForText(host, "Nobody has joined yet");
});
