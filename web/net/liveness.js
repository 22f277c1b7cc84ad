/** Whether the page is hearing from the server. What it shows is current only while it is. */

/** @type {number | undefined} */
let lostAt;

/** @param {boolean} isHeard */
export function setLive(isHeard) {
  lostAt = isHeard ? undefined : (lostAt ?? performance.now());
}

export const isLive = () => lostAt === undefined;

/** As `performance.now()`, except that it stands still while the server is not heard. */
export const liveTime = () => lostAt ?? performance.now();
