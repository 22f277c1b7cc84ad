/** The form that takes a typed resume code, on the player's page and the host's. */

import { inputById } from "../ui/dom.js";
import { onEntry, toast } from "../ui/notices.js";
import { tabStore } from "./storage.js";
import { openingKey } from "./tab.js";

/** @import { Tab } from "./tab.js" */

const PAGES = { player: "/", host: "/host" };

/**
 * A code that belongs to the other page is taken there.
 * @param {Tab} tab
 */
export function bindResumeForm(tab) {
  const input = inputById("resume-input");
  onEntry("resume", async () => {
    const code = input.value.replace(/\s/g, "").toUpperCase();
    const { kind } = await tab.link.request(`PEEK ${code}`);
    const role = kind === "host" ? "host" : "player";
    input.value = "";
    if (role === tab.role) return tab.open(`RESUME ${code}`);
    tabStore.set(openingKey(role), `RESUME ${code}`);
    const go = async () => location.assign(PAGES[role]);
    if (tabStore.isLasting) return go();
    toast(`That is a ${role}’s code. Type it on the ${role}’s page.`, ["Go there", go]);
  });
}
