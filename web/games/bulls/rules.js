/** The rules of Bulls & Cows, with a worked example. */

import { h } from "../../ui/dom.js";
import { tiles } from "./tiles.js";

export const bullsExample = () =>
  h(
    "p",
    { class: "example" },
    "Example: if the code is ",
    tiles("5207"),
    " then ",
    tiles("7215"),
    " gets 1 bull (the 2) and 2 cows (the 7 and the 5).",
  );

export const bullsRules = () => [
  h("p", {}, "Find the secret code. Its digits are all different, and it may start with 0."),
  h(
    "p",
    {},
    "Each guess gets a clue. A bull is a right digit in the right place. A cow is a right digit in the wrong place.",
  ),
  bullsExample(),
  h(
    "p",
    { class: "muted" },
    "The clue gives only the counts. Which digits they are is for you to work out.",
  ),
];
