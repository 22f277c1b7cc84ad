/** Makes the browser's Back button lead from a game or a room to the page's home view, and Forward return. */

const isAtStop = () => Boolean(history.state?.isStop);

/**
 * Adds one entry to the tab's history for whatever is open, unless it has one already.
 * @param {string} home The address of the home view.
 */
export function addBackStop(home) {
  history.replaceState(history.state, "", home);
  if (!isAtStop()) history.pushState({ isStop: true }, "", home);
}

/**
 * @param {() => boolean} isOpen Whether a game or a room is on show.
 * @param {() => Promise<unknown>} goHome It may ask first, and then stay.
 * @param {() => unknown} goForward Returns to what was open last.
 */
export function onBack(isOpen, goHome, goForward) {
  addEventListener("popstate", async () => {
    // Opening a link that differs only in its fragment causes this event too.
    if (location.hash) return;
    if (isAtStop()) return isOpen() || goForward();
    // The entry is left over from something that was closed with a button, so Back goes past it.
    if (!isOpen()) return history.back();
    await goHome();
    if (isOpen()) addBackStop(location.pathname);
  });
}
