/** Turns the coach's lines, which are wrapped for a terminal, back into paragraphs. */

import { h } from "../ui/dom.js";

/** A technique's title, such as "Naked pair:" or "XY-wing:". */
const TITLE = /^([A-Z][A-Za-z-]*(?: [a-z]+)?:)(?= )/;
/** A line that introduces the techniques after it. */
const LEAD_IN = /^[A-Z].*:$/;

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines
    .map((line) => (TITLE.test(line) || LEAD_IN.test(line) ? `\n${line}` : line))
    .join(" ")
    .trim()
    .split(" \n")
    .map((text) => {
      const title = text.match(TITLE)?.[0];
      return title ? h("p", {}, h("b", {}, title), text.slice(title.length)) : h("p", {}, text);
    });
}
