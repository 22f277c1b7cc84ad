/** The player's home view: joining a class, a solo game, a race or a duel, and what can be continued. */

import { gameTitle } from "../games/describe.js";
import { findGame, GAME_CHOICES, GAMES } from "../games/index.js";
import { roomInUrl } from "../net/address.js";
import { normalizeCode } from "../net/codes.js";
import { ServerError } from "../net/errors.js";
import { PlaceList } from "../places/place-list.js";
import { bindResumeForm, resumeTyped } from "../places/resume-form.js";
import { isFinished } from "../places/saved-places.js";
import { countUnsent } from "../places/unsent.js";
import { showDialog } from "../ui/dialog.js";
import { byId, displayName, fillSlots, focusIfLost, h, inputById, showState } from "../ui/dom.js";
import { unsentText } from "../ui/format.js";
import { enterOnce, onEntry, toast } from "../ui/notices.js";
import { OptionFields } from "../ui/option-fields.js";
import { askForCard } from "./card.js";
import { invitedTo } from "./invitation.js";
import { RoomStates } from "./room-states.js";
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

const ANOTHER_SEAT = "Join as somebody else";
/** A pupil may type the code from their card where the room's code goes. */
const RESUME_CODE = /^\w{15}$/;

/** @type {Record<string, string>} */
const OUTCOMES = { won: "solved", lost: "not solved", closed: "closed" };

/** @param {Place} place */
function facts({ room, game, setup, outcome = "", progress }) {
  const all = [room && game && gameTitle(game), setup, OUTCOMES[outcome], progress];
  return all.filter((fact) => typeof fact === "string");
}

export class Home {
  #tab;
  /** @type {PlaceList} */
  #list;

  /**
   * @param {Tab} tab
   * @param {(command: NewCommand) => Promise<void>} startSolo
   */
  constructor(tab, startSolo) {
    this.#tab = tab;
    this.rooms = new RoomStates(tab, () => this.#list.draw());
    this.#list = new PlaceList(tab, {
      heading: "Continue",
      verb: (place) => (isFinished(place) ? (place.room ? "Results" : "Review") : "Continue"),
      facts,
      alert: ({ code }) => (countUnsent(code) ? unsentText(countUnsent(code)) : undefined),
      status: (place) => this.rooms.describe(place),
      isUrgent: (place) => this.rooms.isInRound(place),
      onOpen: (place) => isFinished(place) && !place.room && openReviewOf(place.code),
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
    this.rooms.restart();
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
    if (RESUME_CODE.test(room)) return resumeTyped(this.#tab, inputById("room"));
    const choice = await this.#askWhichSeat(room);
    if (choice === ANOTHER_SEAT) await this.#takeSeat(room, name);
    else if (choice) await this.#tab.continueIn(choice);
  }

  /**
   * Offers the seats that this browser already has in a room, since a new seat has no points.
   * @param {string} room
   * @returns {Promise<Place | typeof ANOTHER_SEAT | undefined>} Nothing if the player cancels.
   */
  async #askWhichSeat(room) {
    /** @type {Map<string, Place>} */
    const seats = new Map();
    let isClass = false;
    for (const place of this.#tab.saved.all.filter((place) => place.room === room)) {
      const seat = await this.#tab.peek(place);
      isClass ||= Boolean(seat?.class);
      if (seat?.name) seats.set(`Continue as ${displayName(seat.name)}`, place);
    }
    if (!seats.size) return ANOTHER_SEAT;
    const advice = isClass
      ? "If your name is not here, join as somebody else, with your own card."
      : "Continue in it to keep your points. A new seat starts with none.";
    const choice = await showDialog(
      isClass ? "Who are you?" : "You already have a seat here",
      [h("p", {}, advice)],
      {
        ...Object.fromEntries([...seats.keys()].map((label) => [label, isClass ? "" : "primary"])),
        [ANOTHER_SEAT]: "",
      },
    );
    return choice === ANOTHER_SEAT ? choice : seats.get(choice);
  }

  /**
   * @param {string} room
   * @param {string} name
   */
  async #takeSeat(room, name) {
    try {
      await this.#tab.open(`JOIN ${room} ${name}`);
    } catch (error) {
      if (error instanceof ServerError && error.reason === "needs-card")
        return askForCard(this.#tab);
      if (!(error instanceof ServerError) || error.word !== "name-taken" || !error.suggest)
        throw error;
      const free = displayName(error.suggest);
      const joinAsSuggested = () => {
        inputById("name").value = free;
        return enterOnce(() => this.#takeSeat(room, free));
      };
      toast(error.message, [`Join as ${free}`, joinAsSuggested]);
    }
  }
}
