/** Shows the coach's paragraphs, with each technique's title in bold. */

import { h } from "../ui/dom.js";

/** Such as "Naked pair:" or "XY-wing:". */
const TITLE = /^[A-Z][A-Za-z-]*(?: [a-z]+)?:(?= )/;

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.map((text) => {
    const title = text.match(TITLE)?.[0];
    return title ? h("p", {}, h("b", {}, title), text.slice(title.length)) : h("p", {}, text);
  });
}
