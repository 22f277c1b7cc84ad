/** Makes a double tap or click press one button once, however fast the server answers the first. */

export const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

/**
 * The second half is dropped whichever button it lands on, because the first may have put another
 * in that place: Pause where Start was, or a dialog's choice. Keypad keys are meant to repeat.
 * A key that is held down presses a button once too.
 */
export function ignoreDoubleTaps() {
  let isTouch = false;
  /** @type {{click: MouseEvent, isKey: boolean} | undefined} */
  let first;

  /** @param {MouseEvent} click */
  function onClick(click) {
    // A click that comes from the keyboard has no count.
    if (!click.detail) return;
    const button = click.target instanceof Element ? click.target.closest("button") : null;
    const isKey = Boolean(button?.closest(".keypad"));
    // Not every phone counts taps.
    const isSecond = first && (click.detail > 1 || (isTouch && isClose(first.click, click)));
    if (button && isSecond && !(isKey && first?.isKey)) {
      click.preventDefault();
      click.stopPropagation();
    } else first = button ? { click, isKey } : undefined;
  }

  document.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  document.addEventListener("click", onClick, { capture: true });
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
const isClose = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
