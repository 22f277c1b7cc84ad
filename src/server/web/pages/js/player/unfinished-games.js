/**
 * The solo games that this browser has begun and not finished, listed on the home page. A browser
 * resumes only its latest code, so without the list a game in one tab would bury another tab's.
 */

import { gameTitle } from "../games/describe.js";
import { confirmed } from "../ui/dialog.js";
import { button, byId, h } from "../ui/dom.js";
import { reportErrors } from "../ui/notices.js";

/** @typedef {{code: string, game: string, playedAt: number}} UnfinishedGame */

/** Each game has a key of its own, so that two tabs never rewrite one value. */
const KEY_PREFIX = "bullpen.unfinished.";

const TIME = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {string} code Its dashes are optional. */
const keyOf = (code) => KEY_PREFIX + code.replaceAll("-", "");

/**
 * @param {string} code
 * @param {string} game
 */
export function rememberUnfinished(code, game) {
  localStorage.setItem(keyOf(code), JSON.stringify({ code, game, playedAt: Date.now() }));
}

/** @param {string} code */
export function forgetUnfinished(code) {
  localStorage.removeItem(keyOf(code));
}

export class UnfinishedList {
  #resume;

  /** @param {(code: string) => Promise<void>} resume */
  constructor(resume) {
    this.#resume = resume;
    addEventListener("storage", ({ key }) => key?.startsWith(KEY_PREFIX) && this.draw());
  }

  draw() {
    /** @type {UnfinishedGame[]} */
    const games = Object.entries(localStorage)
      .filter(([key]) => key.startsWith(KEY_PREFIX))
      .map(([, text]) => JSON.parse(text))
      .sort((a, b) => b.playedAt - a.playedAt);
    const section = byId("unfinished");
    section.hidden = games.length === 0;
    section.replaceChildren(h("h2", {}, "Unfinished games"), ...games.map((it) => this.#row(it)));
  }

  /** @param {UnfinishedGame} unfinished */
  #row({ code, game, playedAt }) {
    const title = gameTitle(game);
    const forget = async () => {
      if (!(await confirmed("Forget it?", "Only its resume code can bring it back.", "Forget"))) {
        return;
      }
      forgetUnfinished(code);
      this.draw();
    };
    return h(
      "div",
      { class: "row" },
      h("p", {}, h("b", {}, title), h("small", { class: "muted" }, TIME.format(playedAt))),
      button("Continue", () => reportErrors(() => this.#resume(code)), {
        "aria-label": `Continue ${title}`,
      }),
      button("Forget", forget, { class: "quiet", "aria-label": `Forget ${title}` }),
    );
  }
}
