/** The player's home view: joining a class, a solo game or a race, and what can be continued. */

import { gameTitle } from "../games/describe.js";
import { GAMES } from "../games/index.js";
import { roomInUrl } from "../net/address.js";
import { ServerError } from "../net/errors.js";
import { normalizeCode } from "../net/protocol.js";
import { PlaceList } from "../places/place-list.js";
import { bindResumeForm } from "../places/resume-form.js";
import { byId, displayName, focusIfLost, inputById, showState } from "../ui/dom.js";
import { enterOnce, onEntry, toast } from "../ui/notices.js";
import { addSoloCard } from "./solo-card.js";

/** @import { Tab } from "../places/tab.js" */

/** @param {string} name */
const comparable = (name) => displayName(name).trim().toLowerCase();

export class Home {
  #tab;
  #list;

  /**
   * @param {Tab} tab
   * @param {(command: string) => Promise<void>} startSolo
   */
  constructor(tab, startSolo) {
    this.#tab = tab;
    this.#list = new PlaceList(tab, {
      heading: "Continue",
      verb: "Continue",
      facts: ({ room, game }) => (room && game ? [gameTitle(game)] : []),
    });
    for (const game of GAMES) addSoloCard(byId("solo-games"), game, startSolo);
    onEntry("join", () => this.#join());
    onEntry("race", () => tab.open(`RACE ${inputById("name").value}`));
    bindResumeForm(tab);
    inputById("room").value = roomInUrl() ?? "";
  }

  show() {
    this.#list.draw();
    showState("home");
    focusIfLost(byId(inputById("room").value ? "name" : "room"));
  }

  async #join() {
    const room = normalizeCode(inputById("room").value);
    const name = inputById("name").value;
    if (!room) return toast("Type the room code that is on the screen.");
    try {
      await this.#tab.open(`JOIN ${room} ${name}`);
    } catch (error) {
      if (!(error instanceof ServerError) || error.word !== "name-taken") throw error;
      this.#offerAnotherWayIn(room, name, error);
    }
  }

  /**
   * @param {string} room
   * @param {string} name
   * @param {ServerError} taken
   */
  #offerAnotherWayIn(room, name, { message, suggest }) {
    const own = this.#tab.saved.all.find(
      (place) => place.room === room && place.name && comparable(place.name) === comparable(name),
    );
    if (own) {
      const text =
        "This browser has already joined under that name. If it was not you, choose another.";
      return toast(text, ["That was me", () => enterOnce(() => this.#tab.continueIn(own))]);
    }
    if (!suggest) return toast(message);
    const joinAsSuggested = () => {
      inputById("name").value = displayName(suggest);
      return enterOnce(() => this.#join());
    };
    toast(message, [`Join as ${displayName(suggest)}`, joinAsSuggested]);
  }
}
