/** Grades the made-up class in `docs/grading.md`, and saves a picture of the top of its class page. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchChromium } from "../support/chromium.js";
import { BINARY } from "../support/server.js";

const PICTURE = fileURLToPath(new URL("../../../docs/images/class-page.png", import.meta.url));
const WIDTH = 820;
const MARGIN = 12;
const SOLUTION = readFileSync(new URL("../../submissions/homework.cpp", import.meta.url), "utf8");

/** Each mistake is a piece of the solution, and what a student wrote in its place. */
const BULLS_ARE_COWS = ["found != place && ", ""];
const ALLOWS_REPEATS = ["else if (repeats)", "else if (false)"];
const NEVER_DRAWS_ZERO = ["'0' + rand() % 10", "'1' + rand() % 9"];
const NO_SEMICOLON = ["return number;", "return number"];

/** A student with no `mistakes` handed nothing in. */
const STUDENTS = [
  { name: "Lovelace, Ada", mistakes: [] },
  { name: "Turing, Alan", mistakes: [BULLS_ARE_COWS] },
  { name: "Hopper, Grace", mistakes: [NO_SEMICOLON] },
  { name: "Dijkstra, Edsger", mistakes: [NEVER_DRAWS_ZERO], isLate: true },
  { name: "Liskov, Barbara", mistakes: [BULLS_ARE_COWS, ALLOWS_REPEATS] },
  { name: "Knuth, Donald" },
];

/** Writes a gradebook and an unzipped download, as Canvas gives them. */
function writeClass(folder) {
  const gradebook = [
    "Student,ID,SIS User ID,SIS Login ID,Section,HW4 (900)",
    "Points Possible,,,,,10",
  ];
  mkdirSync(join(folder, "submissions"));
  for (const [index, { name, mistakes, isLate }] of STUDENTS.entries()) {
    const id = 1001 + index;
    const login = name.toLowerCase().replace(", ", "");
    gradebook.push(`"${name}",${id},s${id},${login},A,`);
    if (!mistakes) continue;
    const file = `${login}${isLate ? "_LATE" : ""}_${id}_${5001 + index}_hw4.cpp`;
    writeFileSync(join(folder, "submissions", file), mistakes.reduce(withMistake, SOLUTION));
  }
  writeFileSync(join(folder, "gradebook.csv"), gradebook.join("\n"));
}

function withMistake(source, [right, wrong]) {
  assert.ok(source.includes(right), `the solution no longer has ${right}`);
  return source.replace(right, wrong);
}

function gradeClass(folder) {
  const command =
    "grade program --each submissions --roster gradebook.csv --upload upload.csv --seed 1";
  const { status, error, stderr } = spawnSync(BINARY, command.split(" "), { cwd: folder });
  assert.ok(status === 0 || status === 1, `the class was not graded: ${error ?? stderr}`);
}

const folder = mkdtempSync(join(tmpdir(), "bullpen-"));
const browser = await launchChromium();
try {
  writeClass(folder);
  gradeClass(folder);
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 600 } });
  await page.goto(pathToFileURL(join(folder, "reports", "index.html")).href);
  const last = await page.locator("section", { hasText: "The spread of marks" }).boundingBox();
  await page.setViewportSize({ width: WIDTH, height: Math.ceil(last.y + last.height) + MARGIN });
  await page.screenshot({ path: PICTURE });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
