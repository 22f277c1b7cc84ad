/** The form for a room's settings, with the field for a secret or a puzzle that the host chooses. */

import { SOURCES } from "../games/sources.js";
import { CommandError } from "../net/errors.js";
import { h } from "../ui/dom.js";
import { OptionFields } from "../ui/option-fields.js";
import { basicOptions, moreOptions } from "./room-options.js";

/** @import { AnyOf, SendCommand } from "../net/messages.d.ts" */
/** @import { NextRound, Standings } from "../protocol.d.ts" */

const ONE_ROUND =
  "It is for one round. Later rounds get a random one, unless you choose again under “Change game…”.";

/** @param {string} game */
const nounOf = (game) => SOURCES[game]?.noun ?? "puzzle";

/**
 * Says what has become of the host's own secret or puzzle, without giving it away.
 * @param {NextRound} settings
 * @param {Standings} standings
 */
export function choiceText({ game, chosen, used_up }, { game: playedGame, state, voided }) {
  if (chosen) return `The next round has the ${nounOf(game)} that you chose.`;
  const isNewLesson = state === "lobby" && !voided;
  if (!used_up || isNewLesson) return "";
  return `The ${nounOf(playedGame)} that you chose is used up. To choose another, press “Change game…”.`;
}

export class RoomForm {
  #settings;
  #typed;
  #advice = h("small", { class: "muted" });
  #loss = h("p", { class: "warning", role: "status" });
  #details;

  /**
   * @param {SendCommand} send
   * @param {AnyOf<NextRound>} [settings] Those in force, unless the form is for a new room.
   * @param {boolean} [isMidMatch]
   */
  constructor(send, settings, isMidMatch) {
    this.#settings = settings;
    this.#typed = Object.entries(SOURCES).flatMap(([id, { list }]) =>
      list.map((source) => {
        const [field, ...extras] = source.createField(send);
        const isInForce = id === settings?.game && source.name === settings.chosen;
        // The server sends back a puzzle's name, but never a code or a grid.
        if (isInForce && settings.puzzle) field.value = settings.puzzle;
        if (isInForce) field.placeholder = "Leave blank to keep yours";
        field.autocomplete = "off";
        const label = h("label", {}, source.label, field, ...extras);
        return { game: id, source, field, label, isInForce };
      }),
    );
    const labels = this.#typed.map(({ label }) => label);
    this.#details = h("div", { class: "own-puzzle" }, ...labels, this.#advice, this.#loss);
    this.basics = new OptionFields(basicOptions(settings, isMidMatch));
    this.extras = new OptionFields(moreOptions(settings), this.basics);
    this.basics.insertAfter("source", this.#details);
    this.basics.element.addEventListener("change", () => this.#update());
    this.#update();
  }

  /** The arguments of `HOST` or `SETTINGS`. It fails, with the reason, if a grid cannot be read. */
  async read() {
    const typed = this.#selected;
    const options = `${this.basics} ${this.extras}`;
    if (!typed) return options;
    const { source, field, isInForce } = typed;
    if (field.value.trim()) return `${options} ${source.name}=${await source.read(field.value)}`;
    if (isInForce) return options;
    throw new CommandError(`“${source.label}” is blank. Fill it in, or choose Random.`);
  }

  /** Keeps a secret that one class has played from being given to the next by mistake. */
  clearSecret() {
    for (const { field } of this.#typed) if (field.type === "password") field.value = "";
  }

  get #selected() {
    const { game, source } = this.basics.values;
    return this.#typed.find((typed) => typed.game === game && typed.source.name === source);
  }

  #update() {
    const [selected, settings] = [this.#selected, this.#settings];
    for (const typed of this.#typed) typed.label.hidden = typed !== selected;
    const isDropped = settings?.chosen && !selected?.isInForce;
    this.#loss.textContent = isDropped
      ? `Saving drops the ${nounOf(settings.game)} that you chose before.`
      : "";
    this.#advice.textContent = selected
      ? `${selected.source.advice(this.basics.values)} ${ONE_ROUND}`
      : "";
    this.#details.hidden = !selected && !isDropped;
  }
}
