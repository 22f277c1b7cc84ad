/** The way in which a host can choose a round's code. */

import { h } from "../../ui/dom.js";

/** @type {import("../sources.js").Sources} */
export const bullsSources = {
  label: "Code to crack",
  noun: "secret code",
  randomOption: "digits",
  list: [
    {
      name: "code",
      choice: "One that I choose",
      label: "Your secret code",
      // The host's page may itself be on the wall.
      createField: () => [h("input", { type: "password", inputmode: "numeric" })],
      advice: () =>
        "Type 3, 4 or 5 different digits. The whole class gets this code, so it cannot be used with “One each”, in a knockout or in a contest.",
      read: async (text) => text.replace(/\s/g, ""),
    },
  ],
};
