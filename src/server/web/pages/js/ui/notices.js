/** What a page says outside its views: toasts, the banner, and screen reader announcements. */

import { CommandError } from "../net/errors.js";
import { button, byId, h, setChildren } from "./dom.js";

const TOAST_MS = 6000;

const banner = h("div", { id: "banner", role: "status" });
const toasts = h("div", { id: "toast", role: "alert" });
const liveRegion = h("div", { class: "visually-hidden", role: "status" });
document.body.prepend(banner, toasts, liveRegion);

/**
 * Shows a message that stays until `null` clears it.
 * @param {string | null} text
 * @param {[label: string, press: () => void]} [action]
 */
export function showBanner(text, action) {
  if (text === null) setChildren(banner);
  else setChildren(banner, text, ...(action ? [button(...action)] : []));
}

/** @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * Takes the toast down early, if it says one of these.
 * @param {string[]} texts
 */
export function dismissToast(...texts) {
  if (texts.includes(toasts.textContent ?? "")) toasts.replaceChildren();
}

/**
 * Has a screen reader announce a change that is otherwise only visible.
 * @param {string} text
 */
export function announce(text) {
  liveRegion.replaceChildren(h("p", {}, text));
}

/**
 * Runs an action, and shows a toast if one of its commands fails.
 * @param {() => Promise<unknown>} action
 */
export async function reportErrors(action) {
  toasts.replaceChildren();
  try {
    await action();
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    toast(error.message);
  }
}

/**
 * Runs an action when a button is pressed or a form submitted. A second press is ignored
 * until the first is answered, so that a double click cannot take two seats.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export function onAction(id, action) {
  const element = byId(id);
  let isBusy = false;
  element.addEventListener(
    element instanceof HTMLFormElement ? "submit" : "click",
    async (event) => {
      event.preventDefault();
      if (isBusy) return;
      isBusy = true;
      await reportErrors(action);
      isBusy = false;
    },
  );
}
