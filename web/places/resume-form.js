/** The form that takes a typed resume code, on the player's page and the host's. */

import { inputById } from "../ui/dom.js";
import { onEntry, toast } from "../ui/notices.js";
import { tabStore } from "./storage.js";
import { openingKey } from "./tab.js";

/** @import { Tab } from "./tab.js" */

const PAGES = { player: "/", host: "/host" };

/**
 * @param {Tab} tab
 */
export function bindResumeForm(tab) {
  const input = inputById("resume-input");
  onEntry("resume", () => resumeTyped(tab, input));
}

/**
 * Resumes the code in a field, and empties the field once the server knows the code. A code that
 * belongs to the other page is taken there.
 * @param {Tab} tab
 * @param {HTMLInputElement} input
 */
export async function resumeTyped(tab, input) {
  // A terminal shows the code after the word RESUME, and people copy both.
  const code = input.value.toUpperCase().replace(/^\s*RESUME\s|\s/g, "");
  const { kind } = await tab.link.request(`PEEK ${code}`);
  const role = kind === "host" ? "host" : "player";
  input.value = "";
  if (role === tab.role) return tab.open(`RESUME ${code}`);
  tabStore.set(openingKey(role), `RESUME ${code}`);
  const go = async () => location.assign(PAGES[role]);
  if (tabStore.isLasting) return go();
  toast(`That is a ${role}’s code. Type it on the ${role}’s page.`, ["Go there", go]);
}
