/** The browser's storage, as JSON. Where it is blocked or full, values last as long as the page. */

class Store {
  /** Whether what is set now will still be there after a reload. */
  isLasting = true;
  /** The values that the browser refused. @type {Map<string, string>} */
  #refused = new Map();
  #name;

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * @param {string} key
   * @returns {any} Undefined if there is no such value, or it is not JSON.
   */
  get(key) {
    const text = this.#refused.get(key) ?? this.#use((storage) => storage.getItem(key));
    try {
      return JSON.parse(text ?? "") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    const text = JSON.stringify(value);
    this.#refused.set(key, text);
    this.#use((storage) => {
      storage.setItem(key, text);
      this.#refused.delete(key);
    });
  }

  /** @param {string} key */
  remove(key) {
    this.#refused.delete(key);
    this.#use((storage) => storage.removeItem(key));
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set([...this.#refused.keys(), ...(this.#use(Object.keys) ?? [])]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /**
   * @template Result
   * @param {(storage: Storage) => Result} action
   */
  #use(action) {
    try {
      return action(window[this.#name]);
    } catch {
      this.isLasting = false;
      return undefined;
    }
  }
}

/** Shared by every tab. */
export const browserStore = new Store("localStorage");
/** Belongs to this tab, and survives a reload. */
export const tabStore = new Store("sessionStorage");
