/** Gives each test a server, browsers and terminals, and fails it if any page logs an error. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchChromium } from "./chromium.js";
import { NetworkProxy } from "./proxy.js";
import { Server } from "./server.js";
import { Terminal } from "./terminal.js";

const WAIT_MS = 15_000;
const TEST_MS = 90_000;

/** Chromium logs each attempt to reach a server that a test has killed or cut off. */
const WHILE_DOWN = /^(WebSocket connection to .* failed|Failed to load resource: net::)/;

export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

let browser;

before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

class Classroom {
  server = new Server();
  errors = [];
  #devices = [];
  #terminals = [];
  #proxies = [];
  #hasCrashed = false;

  /** Opens a page on a device of its own, which shares no storage with any other. */
  async open(path, options = {}) {
    const baseURL = this.server.url;
    const device = await browser.newContext({ baseURL, reducedMotion: "reduce", ...options });
    this.#devices.push(device);
    device.setDefaultTimeout(WAIT_MS);
    device.on("weberror", (failure) => this.errors.push(failure.error().stack));
    // A breach of the content security policy is logged as an error too.
    device.on("console", (message) => {
      const isExpected =
        (this.#hasCrashed || this.#proxies.length > 0) && WHILE_DOWN.test(message.text());
      if (message.type() === "error" && !isExpected) this.errors.push(message.text());
    });
    return openTab(device, path);
  }

  async proxy() {
    const proxy = new NetworkProxy(this.server.url);
    this.#proxies.push(proxy);
    await proxy.start();
    return proxy;
  }

  async terminal() {
    const terminal = await Terminal.open(this.server.port);
    this.#terminals.push(terminal);
    return terminal;
  }

  /** Makes a room from a terminal. */
  async host(options) {
    const terminal = await this.terminal();
    return Object.assign(terminal, await terminal.send(`HOST ${options}`));
  }

  /** Takes a seat from a terminal. */
  async seat(room, name) {
    const terminal = await this.terminal();
    return Object.assign(terminal, await terminal.send(`JOIN ${room} ${name}`));
  }

  /** Takes a seat from a phone, as if it had scanned the room's QR code. */
  async phone(room, name) {
    const page = await this.open(`/?room=${room}`, PHONE);
    await join(page, name);
    await waitForText(page, "You’re in!");
    return page;
  }

  async crash() {
    this.#hasCrashed = true;
    await this.server.kill();
  }

  async end() {
    for (const terminal of this.#terminals) terminal.close();
    await Promise.all(this.#devices.map((device) => device.close()));
    for (const proxy of this.#proxies) proxy.close();
    await this.server.remove();
  }
}

export function browserTest(name, body) {
  test(name, { timeout: TEST_MS }, async (context) => {
    const classroom = new Classroom();
    await classroom.server.start();
    context.after(() => classroom.end());
    await body(classroom);
    assert.deepEqual(classroom.errors, []);
  });
}

export async function openTab(device, path) {
  const page = await device.newPage();
  await page.goto(path);
  return page;
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Presses a button in the open dialog. */
export const pressInDialog = (page, name) => press(page.getByRole("dialog"), name);

/** Waits until some text can be seen. */
export const waitForText = (scope, text) =>
  scope.getByText(text).filter({ visible: true }).first().waitFor();

/** Joins the room whose code is in the form. */
export async function join(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
}

/** Makes a room on the host's page, and gives its code. */
export async function createRoom(page) {
  await press(page, "Create room");
  await waitForText(page, "Nobody has joined yet");
  return page.locator(".invite .room-code").textContent();
}

/** Ends the round from the host's page. */
export async function endRound(page) {
  await press(page, "End round");
  await pressInDialog(page, "End round");
}

/** A Sudoku move shows before it is saved, and until then the page asks not to be left. */
export const waitUntilSaved = (page) =>
  page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));

export async function reloadOnceSaved(page) {
  await waitUntilSaved(page);
  await page.reload();
}

/** Taps a guess out on the keypad. */
export async function guess(page, digits) {
  for (const digit of digits) await press(page, digit);
  await press(page, "Guess");
}

/** Waits until the history holds a guess with this score. */
export function waitForClue(page, digits, bulls, cows) {
  const hasText = new RegExp(`^\\d+${digits}${bulls}${cows}$`);
  return page.locator(".history tr").filter({ hasText }).waitFor();
}

/** The code that an open dialog shows, after which the dialog is closed. */
export async function readCode(page) {
  const code = await page.locator(".resume-code").textContent();
  await pressInDialog(page, "Done");
  return code;
}

/** Types a code into the resume form of the player's page or the host's. */
export async function resumeWithCode(page, code) {
  await page.getByText(/^I have a \w+ code$/).click();
  await page.getByLabel(/(Resume|Host) code/).fill(code);
  await press(page, "Resume");
}
