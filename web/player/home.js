/** The player's home view: joining a class, a solo game, a race or a duel, and what can be continued. */

import { gameTitle } from "../games/describe.js";
import { findGame, GAME_CHOICES, GAMES } from "../games/index.js";
import { roomInUrl } from "../net/address.js";
import { normalizeCode } from "../net/codes.js";
import { ServerError } from "../net/errors.js";
import { PlaceList } from "../places/place-list.js";
import { bindResumeForm } from "../places/resume-form.js";
import { isFinished } from "../places/saved-places.js";
import { countUnsent } from "../places/unsent.js";
import { showDialog } from "../ui/dialog.js";
import { byId, displayName, fillSlots, focusIfLost, h, inputById, showState } from "../ui/dom.js";
import { unsentText } from "../ui/format.js";
import { enterOnce, onEntry, toast } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";
import { invitedTo } from "./invitation.js";
import { openReviewOf } from "./solo.js";
import { addSoloCard } from "./solo-card.js";

/** @import { Place } from "../places/saved-places.js" */
/** @import { Tab } from "../places/tab.js" */
/** @import { NewCommand } from "./solo.js" */

/** @type {Record<string, string>} */
const RIVALS = { "With a stranger": "stranger", "With a friend": "friend", "With a bot": "bot" };

/** A race offers only the game, since strangers are paired only if all their options match. */
const RACE_GAME = { name: "game", label: "Game to race", choices: GAME_CHOICES };

const nameField = () =>
  h("input", { value: inputById("name").value, dir: "auto", autocomplete: "off" });

/** @param {string} name */
const comparable = (name) => displayName(name).trim().toLowerCase();

/** @type {Record<string, string>} */
const OUTCOMES = { won: "solved", lost: "not solved" };

/** @param {Place} place */
function facts({ room, game, setup, outcome = "", progress }) {
  const all = [room && game && gameTitle(game), setup, OUTCOMES[outcome], progress];
  return all.filter((fact) => typeof fact === "string");
}

export class Home {
  #tab;
  #list;

  /**
   * @param {Tab} tab
   * @param {(command: NewCommand) => Promise<void>} startSolo
   */
  constructor(tab, startSolo) {
    this.#tab = tab;
    this.#list = new PlaceList(tab, {
      heading: "Continue",
      verb: (place) => (isFinished(place) ? "Review" : "Continue"),
      facts,
      alert: ({ code }) => (countUnsent(code) ? unsentText(countUnsent(code)) : undefined),
      onOpen: (place) => isFinished(place) && openReviewOf(place.code),
    });
    for (const game of GAMES) addSoloCard(byId("solo-games"), game, startSolo);
    onEntry("join", () => this.#join());
    const game = new OptionFields([RACE_GAME]);
    byId("race-options").append(game.element);
    onEntry("race", () => tab.open(`RACE ${game} ${inputById("name").value}`));
    onEntry("race-friend", () => this.#raceFriend(String(game)));
    onEntry("duel", () => this.#duel());
    bindResumeForm(tab);
    inputById("room").value = roomInUrl() ?? "";
  }

  show() {
    this.#list.draw();
    fillSlots({ join: invitedTo() ? `Join your friend’s ${invitedTo()}` : "Join your class" });
    showState("home");
    focusIfLost(byId(inputById("room").value ? "name" : "room"));
  }

  /** @param {string} id The game's name in the protocol. */
  async #raceFriend(id) {
    const [name, options] = [nameField(), new OptionFields(findGame(id)?.player.options ?? [])];
    const fields = [options.element, h("label", {}, "Play as", name)];
    const choice = await showDialog("Race a friend", fields, { "Get a code": "primary" });
    inputById("name").value = name.value;
    if (choice) await this.#tab.open(`RACE ${id} ${options} with=friend ${name.value}`);
  }

  async #duel() {
    const name = nameField();
    const about = h("p", {}, "You each choose the code that the other must crack.");
    const choices = Object.fromEntries(Object.keys(RIVALS).map((label) => [label, ""]));
    const choice = await showDialog("Duel", [about, h("label", {}, "Play as", name)], choices);
    inputById("name").value = name.value;
    const game = GAMES.find(({ player }) => player.duel)?.id;
    if (!choice) return;
    await this.#tab.open(`RACE ${game} codes=players with=${RIVALS[choice]} ${name.value}`);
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
