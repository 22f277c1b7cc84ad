/**
 * The keys that make JOIN, RACE and HOST safe to repeat. One is stored before its command is sent,
 * so that even a new tab can repeat a command whose reply never came.
 */

import { browserStore } from "./storage.js";

const PREFIX = "bullpen.once.";
/** A key expires, so that the same command in a later lesson takes a new place. */
const KEY_LIFE_MS = 60 * 60 * 1000;

/** @param {string} line */
const storageKey = (line) => PREFIX + line.trim().toLowerCase();

export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} line
 * @returns {string} The same key, until it is dropped.
 */
export function onceKey(line) {
  for (const key of browserStore.keys(PREFIX)) {
    if (!(Date.now() - browserStore.get(key)?.madeAt < KEY_LIFE_MS)) browserStore.remove(key);
  }
  const stored = browserStore.get(storageKey(line)) ?? { key: randomKey(), madeAt: Date.now() };
  browserStore.set(storageKey(line), stored);
  return stored.key;
}

/** @param {string} line One that has been answered. */
export const dropOnceKey = (line) => browserStore.remove(storageKey(line));
