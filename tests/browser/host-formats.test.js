/** The host's forms offer only options that go together, and every format has its downloads. */

import assert from "node:assert/strict";
import {
  browserTest,
  createRoom,
  press,
  pressInDialog,
  resumeWithCode,
  waitForText,
} from "./support/classroom.js";
import { downloaded } from "./support/download.js";
import { assertFits, SMALL_PHONE } from "./support/small-phone.js";
import { wiredHost } from "./support/wired-host.js";

const field = (scope, name) => scope.locator(`select[name="${name}"]:enabled`);

async function fill(scope, values) {
  for (const [name, value] of Object.entries(values)) await field(scope, name).selectOption(value);
}

async function assertNotOffered(scope, ...names) {
  for (const name of names) assert.equal(await field(scope, name).count(), 0, name);
}

/** Saves these values in "Change game", and gives the settings that the server then has. */
async function change(host, values) {
  await press(host, "Change game…");
  await fill(host.getByRole("dialog"), values);
  await pressInDialog(host, "Save");
  await host.locator(".busy").first().waitFor({ state: "detached" });
  assert.equal(await host.locator("#toast").textContent(), "");
  await press(host, "Change game…");
  await field(host.getByRole("dialog"), "game").waitFor();
  const shown = await host
    .locator("dialog select:enabled")
    .evaluateAll((selects) => Object.fromEntries(selects.map((it) => [it.name, it.value])));
  await pressInDialog(host, "Cancel");
  await host.locator(".busy").first().waitFor({ state: "detached" });
  return shown;
}

browserTest("the setup drops whatever the chosen format or game cannot have", async (classroom) => {
  const host = await classroom.open("/host", SMALL_PHONE);
  await host.getByText("More options").click();
  await fill(host, { teams: "3", late: "play", auto: "10" });
  assert.equal(await field(host, "codes").inputValue(), "each");
  await fill(host, { codes: "players", game: "sudoku" });
  assert.equal(await host.locator("option[value=players]").count(), 0);
  await fill(host, { game: "bulls", rounds: "1" });
  await assertNotOffered(host, "auto");
  await fill(host, { format: "knockout" });
  await assertNotOffered(host, "teams", "rounds", "late");
  await assertFits(host);
  const ada = await classroom.seat(await createRoom(host), "Ada");
  const { format, codes, auto, teams } = await ada.send("STANDINGS");
  assert.deepEqual([format, codes, auto, teams], ["knockout", "players", 10, undefined]);
  await waitForText(host, "4 digits · knockout · players choose the codes");
});

browserTest("Change game leads from any format to any other", async (classroom) => {
  const { host } = await wiredHost(classroom, "late=play rounds=2");
  for (const [values, expected] of [
    [{ teams: "4" }, { codes: "each", rounds: "2", late: "play" }],
    [{ format: "knockout", codes: "players", auto: "5" }, { teams: undefined }],
    [{ game: "sudoku" }, { codes: "each", format: "knockout" }],
    [
      { format: "race", codes: "same" },
      { rounds: "3", teams: "none", late: "wait", auto: "5" },
    ],
    [{ teams: "2", codes: "same", auto: "none" }, {}],
  ]) {
    const shown = await change(host, values);
    for (const [name, value] of Object.entries({ ...values, ...expected })) {
      assert.equal(shown[name], value, `${name} after ${JSON.stringify(values)}`);
    }
  }
});

for (const [options, result, inRounds, inTotals] of [
  ["format=knockout", "by lot)", /opponent/, /Ada/],
  ["teams=2 rounds=2", "Whales", /Foxes/, /Whales/],
  ["codes=players rounds=2", "Nobody scored", /Ada/, /Bob/],
]) {
  browserTest(`a match with ${options} keeps its format, and downloads`, async (classroom) => {
    const teacher = await classroom.host(options);
    const ada = await classroom.seat(teacher.room, "Ada");
    for (const name of ["Bob", "Cy", "Dee"]) await classroom.seat(teacher.room, name);
    await teacher.send("START");
    // A round of a knockout in which nobody moves would be void.
    if (options.includes("knockout")) await ada.send("1234");
    await teacher.send("END");
    const host = await classroom.open("/host");
    await resumeWithCode(host, teacher.resume);
    const { format, teams, rounds, auto } = await change(host, { auto: "120" });
    assert.deepEqual([format, teams, rounds, auto], [undefined, undefined, undefined, "120"]);
    await press(host, "Close room…");
    await pressInDialog(host, "Close only");
    await waitForText(host, "The room is closed");
    await host.reload();
    await waitForText(host.locator(".round-controls"), result);
    for (const [table, text] of [
      ["rounds", inRounds],
      ["totals", inTotals],
    ]) {
      for (const kind of ["CSV", "JSON"]) {
        assert.match(await downloaded(host, () => press(host, `Download ${table} ${kind}`)), text);
      }
    }
  });
}

browserTest("the host clears absent seats at once, and the rest stay", async (classroom) => {
  const host = await classroom.open("/host");
  const room = await createRoom(host);
  await classroom.seat(room, "Here");
  (await classroom.seat(room, "Ghost")).close();
  await waitForText(host.locator(".player-list tr", { hasText: "Ghost" }), /offline/i);
  await press(host, "Clear absent…");
  await pressInDialog(host, "Clear");
  await host.locator(".player-list").getByText("Ghost").waitFor({ state: "detached" });
  await waitForText(host.locator(".player-list"), "Here");
});
