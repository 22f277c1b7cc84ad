/** What a page says outside its views: failures, the state of the connection, and spoken news. */

import { Failure } from "../net/wire.js";
import { button, byId, fill, h } from "./dom.js";

const TOAST_MS = 6000;

const banner = h("div", { id: "banner", role: "status" });
const toasts = h("div", { id: "toast", role: "alert" });
const speech = h("div", { class: "spoken", role: "status" });
document.body.prepend(banner, toasts, speech);

/**
 * Shows a message that stays until `null` clears it.
 * @param {string | null} text
 * @param {[label: string, press: () => void]} [action]
 */
export function showBanner(text, action) {
  if (text === null) fill(banner);
  else fill(banner, text, ...(action ? [button(...action)] : []));
}

/** @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * Tells a screen reader what other people can see.
 * @param {string} text
 */
export function announce(text) {
  speech.replaceChildren(h("p", {}, text));
}

/**
 * Does what somebody asked for, and tells them if it fails.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  toasts.replaceChildren();
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    toast(error.message);
  }
}

/**
 * Attempts an action when a button is pressed or a form submitted. A second press is ignored
 * until the first is answered, so that a double click cannot take two seats.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export function onUse(id, action) {
  const element = byId(id);
  let isBusy = false;
  element.addEventListener(element instanceof HTMLFormElement ? "submit" : "click", async (use) => {
    use.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await attempt(action);
    isBusy = false;
  });
}
