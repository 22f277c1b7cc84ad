/** Tells people how to reach this server from their own devices. */

import { normalizeCode } from "./codes.js";

const POLL_MS = 10_000;

/**
 * @typedef {object} Address
 * @property {string} url The home page's address.
 * @property {string} site What to type into a browser.
 * @property {string} terminal What to type into a shell. It is empty if only browsers can connect.
 * @property {boolean} shared Whether other machines can connect at all.
 * @property {string} [hostPage] The host page's lasting address, if this is the server's machine
 *   and the page has another.
 */

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Address | undefined>} Nothing if the server did not say.
 */
export async function fetchAddress(signal) {
  const answer = await fetch("/where", { signal })
    .then((response) => response.json())
    .catch(() => undefined);
  if (!answer) return undefined;
  const { url, host, port, shared, tls } = answer;
  const command = tls
    ? `openssl s_client -quiet -connect ${host}:${port}`
    : `nc ${host?.replace(/[[\]]/g, "")} ${port}`;
  return {
    url,
    site: url.replace(/^http:\/\/|\/$/g, ""),
    terminal: host ? command : "",
    shared,
    hostPage: answer.host_page,
  };
}

/**
 * Polls the server's address. When the teacher's laptop moves to another network, its own pages stay
 * connected, so only polling tells them that the address has changed.
 * @param {(address: Address) => void} show
 * @returns {() => Promise<void>} Asks at once, in place of any request that is still unanswered.
 */
export function followAddress(show) {
  let request = new AbortController();
  async function refresh() {
    request.abort();
    request = new AbortController();
    const address = await fetchAddress(request.signal);
    if (address) show(address);
  }
  setInterval(refresh, POLL_MS);
  return refresh;
}

/** The room that this page's own address names, as `/?room=CODE` or as `/CODE`. */
export function roomInUrl() {
  // The name of no page has a digit, and every code has one.
  const inPath = /\d/.test(location.pathname)
    ? location.pathname.replace(/\/|%20/g, "")
    : undefined;
  const typed = new URLSearchParams(location.search).get("room") ?? inPath;
  return typed && normalizeCode(typed);
}

/**
 * The link on a pupil's card. The code is in the fragment, which a browser never sends in a request.
 * @param {string} home The home page's address.
 * @param {string} code
 */
export const cardLink = (home, code) => new URL(`/#card=${code}`, home).href;

/** Takes a card's code out of this page's address, so that the next user of the browser cannot see it. */
export function takeCardInUrl() {
  const code = location.hash.match(/^#card=([\w-]+)/)?.[1];
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}
