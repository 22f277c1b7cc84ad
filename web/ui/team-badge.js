/** A team's name on its colour, which teams.css supplies. */

import { h } from "./dom.js";

/**
 * The name is always there, so that no team is told apart by colour alone.
 * @param {string} name
 */
export const teamBadge = (name) => h("span", { class: "team-badge", "data-team": name }, name);
