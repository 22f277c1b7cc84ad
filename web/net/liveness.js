/** Whether the page is hearing from the server. What it shows is current only while it is. */

/** @type {number | undefined} */
let lostAt;

/** @param {boolean} isLive */
export function setLive(isLive) {
  lostAt = isLive ? undefined : (lostAt ?? performance.now());
}

/** As `performance.now()`, except that it stands still while the server is not heard. */
export const liveTime = () => lostAt ?? performance.now();
