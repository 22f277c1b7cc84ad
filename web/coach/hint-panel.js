/** A game's Hint button, and the panel that holds the coach's answer. */

import { button, h, setChildren } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

export class HintPanel {
  element = h("div", { class: "coach-note", "aria-live": "polite" });

  /** @param {() => unknown} request */
  constructor(request) {
    this.button = button("Hint", request, { class: "hint-button", hidden: true });
  }

  /**
   * @param {Child[]} reason
   * @param {Child[]} headline
   */
  show(reason, ...headline) {
    setChildren(this.element, h("h2", {}, ...headline), ...reason);
    this.element.scrollIntoView({ block: "nearest" });
  }

  clear() {
    setChildren(this.element);
  }
}
