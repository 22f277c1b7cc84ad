/** Remembers resume codes, and trades one for the seat, room or game that it stands for. */

import { inputById } from "../ui/dom.js";
import { onUse, toast } from "../ui/notices.js";
import { isRefusal, tidyCode } from "./wire.js";

/** @import { Ask, Message } from "./wire.js" */
/** @typedef {{code: string, room?: string, isQuickRace?: boolean}} Pass */

const PAGES = { player: "/", host: "/host" };

/**
 * The tab's own storage comes first, so that two tabs can hold two seats. The browser's is there
 * for a tab that was closed.
 */
const STORES = [sessionStorage, localStorage];

export class Passes {
  #role;
  #key;

  /** @param {keyof typeof PAGES} role */
  constructor(role) {
    this.#role = role;
    this.#key = `bullpen.${role}`;
  }

  /** @returns {Pass | undefined} */
  get current() {
    const text = STORES.map((store) => store.getItem(this.#key)).find(Boolean);
    return text ? JSON.parse(text) : undefined;
  }

  /** @param {Pass} pass */
  save(pass) {
    for (const store of STORES) store.setItem(this.#key, JSON.stringify(pass));
  }

  /** Leaves alone a different pass that another tab has saved since. */
  forget() {
    const text = sessionStorage.getItem(this.#key);
    for (const store of STORES) if (store.getItem(this.#key) === text) store.removeItem(this.#key);
  }

  /**
   * Resumes with the remembered code, if there is one and it still works.
   * @param {Ask} ask
   * @returns {Promise<Message | undefined>}
   */
  async resume(ask) {
    const pass = this.current;
    if (!pass) return undefined;
    this.save(pass);
    try {
      return await ask(`RESUME ${pass.code}`);
    } catch (error) {
      if (!isRefusal(error, "bad-resume")) throw error;
      this.forget();
      toast(pass.room ? `Your place in room ${pass.room} is gone.` : "Your kept game is gone.");
      return undefined;
    }
  }

  /**
   * Resumes with a code typed into the page's form. One for the other page is taken there.
   * @param {Ask} ask
   * @param {(resumed: Message) => Promise<void>} enter
   */
  acceptTyped(ask, enter) {
    const input = inputById("pass");
    onUse("resume", async () => {
      const code = tidyCode(input.value);
      const resumed = await ask(`RESUME ${code}`);
      const role = resumed.host ? "host" : "player";
      new Passes(role).save({ code, room: resumed.room });
      input.value = "";
      if (role === this.#role) await enter(resumed);
      else location.assign(PAGES[role]);
    });
  }
}
