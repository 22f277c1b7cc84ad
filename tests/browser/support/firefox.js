/** Drives a stock Firefox over WebDriver BiDi. Playwright needs a patched one. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";

const WAIT_MS = 20_000;

/** Firefox's own services are off, and it looks up no name, so it reaches only loopback. */
const OFFLINE_PREFS = {
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

export class Firefox {
  /** What the pages threw or logged as errors. */
  errors = [];
  downloads = mkdtempSync(join(tmpdir(), "bullpen-downloads-"));
  #browser;

  async start() {
    this.#browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
      extraPrefsFirefox: {
        ...OFFLINE_PREFS,
        // Each click waits for frames, and a window behind another would draw one a second.
        "layout.testing.top-level-always-active": true,
        "layout.throttled_frame_rate": 60,
        "browser.download.dir": this.downloads,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
      },
    });
  }

  /** Opens a page on a device of its own, which shares no storage with any other. */
  async open(url, viewport = { width: 1280, height: 720 }) {
    const device = await this.#browser.createBrowserContext();
    const page = await device.newPage();
    page.setDefaultTimeout(WAIT_MS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    await page.setViewport(viewport);
    await page.goto(url);
    return page;
  }

  async end() {
    await this.#browser?.close();
    rmSync(this.downloads, { recursive: true });
  }
}

/** Puppeteer's timeouts say neither what was awaited nor what the page showed instead. */
async function explained(page, wanted, step) {
  try {
    return await step;
  } catch (cause) {
    throw new Error(`${wanted} is not among:\n${await page.evaluate(visibleText)}`, { cause });
  }
}

// biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count.
const visibleText = () => document.body.innerText;

const control = (page, role, name, within = "") =>
  page.locator(`${within} ::-p-aria([name="${name}"][role="${role}"])`.trim());

/** `within` is a selector, for a name that is both on the page and in its dialog. */
export const press = (page, name, within) =>
  explained(page, name, control(page, "button", name, within).click());

export const type = (page, label, text) =>
  explained(page, label, control(page, "textbox", label).fill(text));

export const choose = (page, label, value) =>
  explained(page, label, control(page, "combobox", label).fill(value));

/** Waits until the visible text matches a pattern, and gives the match. */
export async function waitForText(page, pattern) {
  const match = page.waitForFunction(`(${visibleText})().match(${pattern})`, { polling: 100 });
  return (await explained(page, pattern, match)).jsonValue();
}
