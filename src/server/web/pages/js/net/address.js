/** Tells people how to reach this server from their own devices. */

import { ConnectionError } from "./errors.js";

/**
 * @typedef {object} Address
 * @property {string} url That of the home page.
 * @property {string} site What to type into a browser.
 * @property {string} terminal What to type into a shell.
 * @property {boolean} shared Whether other machines can connect at all.
 */

/** @returns {Promise<Address>} */
export async function fetchAddress() {
  const response = await fetch("/where").catch(() => Promise.reject(new ConnectionError()));
  const { url, host, port, shared, tls } = await response.json();
  return {
    url,
    site: url.replace(/^http:\/\/|\/$/g, ""),
    terminal: tls ? `openssl s_client -quiet -connect ${host}:${port}` : `nc ${host} ${port}`,
    shared,
  };
}

/** The room that this page's own address names, if any. */
export const roomInUrl = () => new URLSearchParams(location.search).get("room")?.toUpperCase();
