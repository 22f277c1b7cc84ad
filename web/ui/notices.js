/** What a page says outside its views: toasts, the banner, and screen reader announcements. */

import { CommandError } from "../net/errors.js";
import { button, byId, h, setChildren } from "./dom.js";
import { awaitedText, unsentText } from "./format.js";

/** @typedef {[label: string, action: () => Promise<unknown>]} NextStep */

const NEWS_MS = 6000;
/** A move is usually answered sooner than this, and then the banner does not flicker. */
const UNSENT_MS = 500;

let trouble = "";
const unsent = { text: "", isOverdue: false, timer: 0 };

const banner = h("div", { id: "banner", role: "status" });
const toasts = h("div", { id: "toast", role: "alert" });
const liveRegion = h("div", { class: "visually-hidden", role: "status" });
document.body.prepend(h("div", { id: "notices" }, banner, toasts), liveRegion);

/**
 * Shows the state of the connection, until `null` clears it. Meanwhile, whatever has `data-live`
 * is hidden, because it may no longer be true.
 * @param {string | null} text
 */
export function showBanner(text) {
  trouble = text ?? "";
  document.body.classList.toggle("is-offline", Boolean(trouble));
  drawBanner();
}

/**
 * Shows how many moves the server does not have yet, once they have been waiting for a moment.
 * @param {number} moves
 * @param {string[]} [awaited] The name of each press whose effect cannot be shown yet.
 */
export function showUnsent(moves, awaited = []) {
  const parts = [moves && unsentText(moves), awaited.length && awaitedText(awaited)];
  const text = parts.filter(Boolean).join(". ");
  if (text && !unsent.text) {
    unsent.timer = setTimeout(() => {
      unsent.isOverdue = true;
      drawBanner();
    }, UNSENT_MS);
  } else if (!text) {
    clearTimeout(unsent.timer);
    unsent.isOverdue = false;
  }
  unsent.text = text;
  drawBanner();
}

function drawBanner() {
  const text = `${trouble} ${unsent.isOverdue ? unsent.text : ""}`.trim();
  setChildren(banner, ...(text ? [text] : []));
}

/**
 * Shows a message until it is dismissed, or the person does something else.
 * @param {string} text
 * @param {NextStep} [nextStep]
 */
export function toast(text, nextStep) {
  const offer = nextStep ? button(nextStep[0], () => reportErrors(nextStep[1])) : "";
  const dismiss = button("×", clearToast, { class: "dismiss", "aria-label": "Dismiss" });
  toasts.replaceChildren(h("div", {}, h("p", {}, text), offer, dismiss));
}

/**
 * Shows good news, which asks for nothing and so goes away by itself.
 * @param {string} text
 */
export function briefToast(text) {
  const note = h("div", {}, h("p", {}, text));
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), NEWS_MS);
}

export function clearToast() {
  toasts.replaceChildren();
}

/**
 * Shows why a command failed. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function showFailure(error) {
  if (!(error instanceof CommandError)) throw error;
  toast(error.message);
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
  clearToast();
  await action().catch(showFailure);
}

/**
 * Runs an action when a button is pressed or a form submitted. A second press is ignored
 * until the first is answered, so that a double click cannot take two seats.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export function onAction(id, action) {
  const element = byId(id);
  element.addEventListener(
    element instanceof HTMLFormElement ? "submit" : "click",
    async (event) => {
      event.preventDefault();
      if (element.classList.contains("busy")) return;
      element.classList.add("busy");
      await reportErrors(action).finally(() => element.classList.remove("busy"));
    },
  );
}

let isEntering = false;

/**
 * Runs an action that takes a seat, a room or a game, unless another is still waiting for its answer.
 * @param {() => Promise<unknown>} action
 */
export async function enterOnce(action) {
  if (isEntering) return;
  isEntering = true;
  await reportErrors(action).finally(() => {
    isEntering = false;
  });
}

/**
 * As `onAction`, for an action that takes a seat, a room or a game.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export const onEntry = (id, action) => onAction(id, () => enterOnce(action));
