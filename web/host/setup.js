/** The host's home view: the form for a new room, and the rooms that this browser has hosted. */

import { bindResumeForm } from "../places/resume-form.js";
import { byId, focusIfLost, inputById, showState } from "../ui/dom.js";
import { onEntry } from "../ui/notices.js";
import { titleOption } from "./class-list.js";
import { RoomForm } from "./room-form.js";
import { RoomList } from "./room-list.js";

/** @import { Tab } from "../places/tab.js" */

export class Setup {
  /** @param {Tab} tab */
  constructor(tab) {
    this.rooms = new RoomList(tab);
    const form = new RoomForm(tab.link.request);
    byId("basic-options").append(form.basics.element);
    byId("more-options").append(form.extras.element);
    onEntry("create", async () => {
      await tab.open(`HOST ${await form.read()}${titleOption(inputById("new-title").value)}`);
      form.clearSecret();
    });
    bindResumeForm(tab);
  }

  show() {
    inputById("new-title").value = "";
    this.rooms.show();
    showState("setup");
    focusIfLost(byId("setup-title"));
  }
}
