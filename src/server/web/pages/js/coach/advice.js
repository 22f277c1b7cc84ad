/** A game's Hint key, and the panel that holds the coach's answer. */

import { button, fill, h } from "../ui/dom.js";
import { paragraphs } from "./prose.js";

/** @import { Child } from "../ui/dom.js" */

export class Advice {
  element = h("div", { class: "advice", "aria-live": "polite" });

  /** @param {() => unknown} request */
  constructor(request) {
    this.key = button("Hint", request, { class: "ask", hidden: true });
  }

  /**
   * @param {string[]} reason
   * @param {Child[]} headline
   */
  show(reason, ...headline) {
    fill(this.element, h("h2", {}, ...headline), ...paragraphs(reason));
    this.element.scrollIntoView({ block: "nearest" });
  }

  clear() {
    fill(this.element);
  }
}
