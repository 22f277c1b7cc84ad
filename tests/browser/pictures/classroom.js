/** Runs a small lesson with a made-up class, and saves the pictures for the teacher's guide. */

import { fileURLToPath } from "node:url";
import {
  browserTest,
  guess,
  PHONE,
  press,
  resumeWithCode,
  waitForText,
} from "../support/classroom.js";
import { keptGame, resumeOnPhone } from "../support/solo.js";

const WALL = { viewport: { width: 1024, height: 576 } };
const LAPTOP = { viewport: { width: 1280, height: 680 } };
const PAPER = { width: 760, height: 1000 };
/** The pages show this address, as they would on a school's network. Nothing connects to it. */
const ADDRESS = {
  url: "http://192.168.1.20:2895/",
  host: "192.168.1.20",
  port: 2894,
  shared: true,
  tls: false,
};

/** The last two pupils are absent. */
const PUPILS = (
  "Amara Okonkwo,Ben Hammond,Chloe Dubois,Dev Patel,Elif Yilmaz,Finn Campbell,Grace Mwangi," +
  "Hugo Rossi,Ines Novak,Jun Nakamura,Kofi Mensah,Lena Petrov,Mateo Silva,Nia Richards," +
  "Omar Haddad,Priya Shah,Quinn Walsh,Rosa Marin,Sam Goldberg,Tara Nguyen"
).split(",");
const SECRET = "2894";
/** The second guess ignores the first one's clue, so the review has a mistake to show. */
const WRONG_GUESSES = ["0123", "4567", "3798", "2948", "2849", "2984", "8294"];

const save = (target, name, options = {}) =>
  target.screenshot({
    path: fileURLToPath(new URL(`../../../docs/images/${name}.png`, import.meta.url)),
    ...options,
  });

async function openAtSchool(classroom, path, device) {
  const page = await classroom.open("about:blank", device);
  await page.route("/where", (route) => route.fulfill({ json: ADDRESS }));
  await page.goto(path);
  return page;
}

/** Makes the class, and brings in each pupil who is present on a terminal of their own. */
async function seatClass(classroom) {
  const teacher = await classroom.host(`title=9B rounds=3 code=${SECRET}`);
  for (const name of PUPILS) await teacher.send(`PASTE ${name}`);
  const { rows } = await teacher.send("ENROL");
  await teacher.send("LOCK");
  const pupils = [];
  for (const { resume } of rows.slice(0, -2)) {
    const pupil = await classroom.terminal();
    await pupil.send(`RESUME ${resume}`);
    pupils.push(pupil);
  }
  return { room: teacher.room, resume: teacher.resume, pupils };
}

/** Every pupil makes from two to seven wrong guesses, and the chosen ones then find the code. */
async function play(pupils, solves) {
  for (const [index, pupil] of pupils.entries()) {
    const guesses = WRONG_GUESSES.slice(0, solves(index) ? 4 + (index % 4) : 2 + (index % 5));
    for (const guess of guesses) await pupil.send(guess);
    if (solves(index)) await pupil.send(SECRET);
  }
}

async function saveHostPageAndCards(classroom, hostCode) {
  const host = await openAtSchool(classroom, "/host", LAPTOP);
  await resumeWithCode(host, hostCode);
  await waitForText(host, "18 here · 2 absent");
  await save(host, "host-page");

  await press(host, "Print cards…");
  await waitForText(host.getByRole("dialog"), PUPILS[0]);
  await host.emulateMedia({ media: "print" });
  await host.setViewportSize(PAPER);
  const fourth = await host.locator(".pupil-cards > li").nth(3).boundingBox();
  const height = Math.ceil(fourth.y + fourth.height);
  await save(host, "cards", { clip: { x: 0, y: 0, width: PAPER.width, height } });
  await host.close();
}

browserTest("the pictures of a lesson", async (classroom) => {
  const { room, resume, pupils } = await seatClass(classroom);
  await saveHostPageAndCards(classroom, resume);

  // A terminal runs the rounds, which then begin without a countdown.
  const teacher = await classroom.terminal();
  await teacher.send(`RESUME ${resume}`);
  await teacher.send("START");
  await play(pupils, (index) => index % 6 !== 5);
  await teacher.send("END");
  await teacher.send(`START code=${SECRET}`);
  await play(pupils, (index) => index % 3 === 2);

  const wall = await openAtSchool(classroom, `/screen?room=${room}`, WALL);
  await waitForText(wall, "6 of 18 solved");
  await wall.locator(".qr:visible").evaluate((image) => image.decode());
  await save(wall, "projector");

  await teacher.send("END");
  await teacher.send("WALL best");
  await teacher.send("WALL step=7");
  await waitForText(wall, `Could ${WRONG_GUESSES[3]} be the code?`);
  const { width, height } = WALL.viewport;
  await save(wall, "going-over", { clip: { x: 0, y: 0, width, height: height / 2 } });
});

browserTest("the picture of a review", async (classroom) => {
  const code = await keptGame(classroom, `NEW code=${SECRET}`, ...WRONG_GUESSES.slice(0, 4));
  const phone = await resumeOnPhone(classroom, code);
  await guess(phone, SECRET);
  await press(phone, "Review");
  await waitForText(phone, "ignores try 1");
  // The whole review must be in view, or the page's header would cover a part of it.
  await phone.setViewportSize({ ...PHONE.viewport, height: 2000 });
  await save(phone.locator("#review"), "review");
});
