/** Opens pages behind a proxy that the test controls. */

import { join, PHONE, resumeWithCode, waitForText } from "./classroom.js";
import { keptGame } from "./solo.js";

export async function proxied(classroom, path, device = PHONE) {
  const proxy = await classroom.proxy();
  return { proxy, page: await classroom.open(path, { ...device, baseURL: proxy.url }) };
}

/** A solo game that began with these commands. */
export async function proxiedGame(classroom, ...commands) {
  const opened = await proxied(classroom, "/");
  const code = await keptGame(classroom, ...commands);
  await resumeWithCode(opened.page, code);
  await waitForText(opened.page, "Give up");
  return { ...opened, code };
}

/** Ada's seat in a room that a terminal hosts. */
export async function proxiedSeat(classroom, options) {
  const host = await classroom.host(options);
  const opened = await proxied(classroom, `/?room=${host.room}`);
  await join(opened.page, "Ada");
  await waitForText(opened.page, "You’re in!");
  return { ...opened, host };
}

export const waitForNoBanner = (page) => page.locator("#banner").waitFor({ state: "hidden" });

/** Cuts the network, does something meanwhile, and waits until the page is connected again. */
export async function dropWhile({ page, proxy }, action = async () => {}) {
  proxy.cut();
  await waitForText(page, "Reconnecting");
  await action();
  proxy.restore();
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
}
