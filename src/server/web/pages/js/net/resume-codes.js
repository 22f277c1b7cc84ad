/** Remembers resume codes, and uses them to return to a seat, a room or a solo game. */

import { inputById } from "../ui/dom.js";
import { onAction, toast } from "../ui/notices.js";
import { isDamagedRecord, isServerError } from "./errors.js";
import { normalizeCode } from "./protocol.js";

/** @import { Message, SendCommand } from "./protocol.js" */
/**
 * What is stored, as JSON. Browsers hold values from earlier releases, so neither this shape nor the
 * storage keys may change.
 * @typedef {{code: string, room?: string, isQuickRace?: boolean}} SavedCode
 */

const PAGES = { player: "/", host: "/host" };

/**
 * sessionStorage is read first, so that two tabs can hold two seats. localStorage lets a new tab
 * resume after the old one was closed.
 */
const STORES = [sessionStorage, localStorage];

export class ResumeCodes {
  #role;
  #key;
  /** Once a tab has settled on its own code, or on none, it never takes up another tab's. */
  #isSettled = false;

  /** @param {keyof typeof PAGES} role */
  constructor(role) {
    this.#role = role;
    this.#key = `bullpen.${role}`;
  }

  /** @returns {SavedCode | undefined} */
  get current() {
    const stores = this.#isSettled ? [sessionStorage] : STORES;
    const text = stores.map((store) => store.getItem(this.#key)).find(Boolean);
    return text ? JSON.parse(text) : undefined;
  }

  /** @param {SavedCode} saved */
  save(saved) {
    for (const store of STORES) store.setItem(this.#key, JSON.stringify(saved));
  }

  /** Leaves alone a different code that another tab has saved since. */
  forget() {
    this.#isSettled = true;
    const text = sessionStorage.getItem(this.#key);
    for (const store of STORES) if (store.getItem(this.#key) === text) store.removeItem(this.#key);
  }

  /**
   * Resumes with the remembered code, if there is one and it still works.
   * @param {SendCommand} send
   * @returns {Promise<Message | undefined>}
   */
  async resume(send) {
    const saved = this.current;
    this.#isSettled = true;
    if (!saved) return undefined;
    this.save(saved);
    try {
      return await send(`RESUME ${saved.code}`);
    } catch (error) {
      if (isDamagedRecord(error)) {
        // The code is kept, as it will work again if the record is restored.
        toast(error.message);
        return undefined;
      }
      if (!isServerError(error, "bad-resume")) throw error;
      this.forget();
      toast(this.#refusedText(saved));
      return undefined;
    }
  }

  /** @param {SavedCode} saved One that the server no longer knows. It does not say why. */
  #refusedText({ room, isQuickRace }) {
    if (!room) return "Your kept game is gone.";
    if (this.#role === "host" || isQuickRace) return `Your place in room ${room} is gone.`;
    return `Your code for room ${room} no longer works. Your seat may have a new one: ask the host.`;
  }

  /**
   * Resumes with a code typed into the page's form. A host's code typed into the player's page
   * redirects to the host's, and the other way round.
   * @param {SendCommand} send
   * @param {(resumed: Message) => Promise<void>} enter
   */
  bindResumeForm(send, enter) {
    const input = inputById("resume-input");
    onAction("resume", async () => {
      const code = normalizeCode(input.value);
      const resumed = await send(`RESUME ${code}`);
      const role = resumed.host ? "host" : "player";
      new ResumeCodes(role).save({ code, room: resumed.room });
      input.value = "";
      if (role === this.#role) await enter(resumed);
      else location.assign(PAGES[role]);
    });
  }
}
