/** Limits a repeated request, so that a slow network builds up no queue. */

import { ignoreFailure } from "./errors.js";

/**
 * Wraps `refresh` so that one call runs at a time, and calls made meanwhile become one more run.
 * A failed command is ignored, because the next refresh comes soon.
 * @param {() => Promise<void>} refresh
 */
export function coalesced(refresh) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    while (isWanted && !isRunning) {
      [isRunning, isWanted] = [true, false];
      try {
        await refresh();
      } catch (error) {
        ignoreFailure(error);
      } finally {
        isRunning = false;
      }
    }
  };
}
