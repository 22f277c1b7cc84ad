/** Asks a question in a modal dialog. */

import { CommandError } from "../net/errors.js";
import { button, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {Child} title
 * @param {Child[]} body
 * @param {Record<string, string>} choices Each button's label and class. Enter presses the first
 *   if the body has a field to fill in, or if that button is `primary` and none is `danger`.
 *   Otherwise it cancels.
 * @param {AbortSignal} [signal] Dismisses it, once what it asks about has passed.
 * @returns {Promise<string>} The label that was pressed, or "" if the dialog was dismissed.
 */
export function showDialog(title, body, choices = {}, signal = undefined) {
  if (signal?.aborted) return Promise.resolve("");
  const buttons = Object.entries(choices).map(([label, style]) =>
    h("button", { value: label, class: style }, label),
  );
  const dismiss = button(buttons.length ? "Cancel" : "Done", () => dialog.close());
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    h(
      "form",
      { method: "dialog", class: "stack" },
      h("h2", { id: "dialog-title" }, title),
      ...body,
      h("div", { class: "row" }, ...buttons, dismiss),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  const isHarmless = buttons[0]?.matches(".primary") && !dialog.querySelector(".danger");
  if (!isHarmless && !dialog.querySelector("input, select")) dismiss.focus();
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(signal?.aborted ? "" : dialog.returnValue);
    });
  });
}

/**
 * Shows a form that stays open until it has been accepted. If a command fails, the form says why.
 * @template Result
 * @param {Child} title
 * @param {Child[]} body
 * @param {string} label The label of the button that submits it.
 * @param {() => Promise<Result>} submit
 * @param {string} [earlierProblem] The form says this when it opens.
 * @returns {Promise<Result | undefined>} Nothing if the form was dismissed.
 */
export async function showForm(title, body, label, submit, earlierProblem = "") {
  const problem = h("p", { class: "warning", role: "alert" }, earlierProblem);
  const closed = showDialog(title, [problem, ...body], { [label]: "primary" });
  const dialog = /** @type {HTMLDialogElement} */ (problem.closest("dialog"));
  /** The attempt that is on its way, or that has closed the form. @type {Promise<Result> | undefined} */
  let attempt;
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (attempt) return;
    problem.textContent = "";
    dialog.classList.add("busy");
    try {
      attempt = submit();
      await attempt;
      dialog.close();
    } catch (error) {
      if (!(error instanceof CommandError && dialog.open)) return dialog.close();
      attempt = undefined;
      dialog.classList.remove("busy");
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
    }
  });
  await closed;
  return attempt;
}

/**
 * Checks before doing something that cannot be undone.
 * @param {Child} question
 * @param {string} consequence
 * @param {string} label
 * @param {AbortSignal} [signal]
 */
export async function confirmed(question, consequence, label, signal) {
  return (
    (await showDialog(question, [h("p", {}, consequence)], { [label]: "danger" }, signal)) === label
  );
}

/**
 * Shows a resume code, which is in the page only while the dialog is open.
 * @param {Child} title
 * @param {string} code
 * @param {string} instructions
 */
export function showCodeDialog(title, code, instructions) {
  return showDialog(title, [h("p", { class: "resume-code" }, code), h("p", {}, instructions)]);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Whether an element is on show with no dialog over it, so that the keyboard's keys are for it.
 * @param {HTMLElement} element
 */
export const takesKeys = (element) => !element.hidden && !document.querySelector("dialog[open]");
