/** The buttons with which the host goes over a round, and chooses whom the wall shows. */

import { coalesced } from "../net/coalesce.js";
import { isInRound } from "../net/standings.js";
import { showDialog } from "../ui/dialog.js";
import { byId, displayName, h, isolatedName, setChildren } from "../ui/dom.js";
import { onAction } from "../ui/notices.js";
import { isStarting } from "./hosted-room.js";

/** @import { ReplyOf } from "../net/messages.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

/** How many of the latest rounds are offered. */
const ROUNDS_OFFERED = 30;

export class GoingOver {
  /** @type {HostedRoom | undefined} */
  #room;
  /** @type {ReplyOf<"wall"> | undefined} */
  #slide;

  constructor() {
    for (const word of ["summary", "best", "mistake", "off"]) {
      onAction(`wall-${word}`, () => this.#send(word));
    }
    onAction("wall-start", () => this.#send("summary"));
    // A step is sent by its number, so that sending it again after a drop skips nothing.
    onAction("wall-next", () => this.#send(`step=${(this.#slide?.step ?? 0) + 1}`));
    onAction("wall-back", () => this.#send(`step=${Math.max(1, (this.#slide?.step ?? 0) - 1)}`));
    onAction("wall-name", () => this.#send(`name=${this.#slide?.name ? "off" : "on"}`));
    onAction("wall-top", () => this.#send(this.#room?.standings.top ? "all" : "top"));
    onAction("wall-game", () => this.#chooseGame());
    onAction("wall-round", () => this.#chooseRound());
  }

  /** @param {HostedRoom} room */
  draw(room) {
    this.#room = room;
    const { standings } = room;
    const { going_over, top, round, state } = standings;
    const isFree = round > 0 && !isInRound(standings) && !isStarting(standings);
    byId("wall-start").hidden = !isFree || state === "closed" || Boolean(going_over);
    byId("wall-round").hidden = round < 2;
    setChildren(byId("wall-top"), top ? "Show everybody on the wall" : "Show only the top five");
    if (going_over) this.#refresh();
    else this.#drawSlide(undefined);
  }

  #refresh = coalesced(async () => {
    const room = this.#room;
    const slide = room?.isActive ? await room.link.send("WALL") : undefined;
    if (room === this.#room) this.#drawSlide(slide);
  });

  /** @param {string} words */
  async #send(words) {
    const room = this.#room;
    const reply = await room?.perform(`WALL ${words}`, (now, then) => now.round === then.round);
    if (reply?.word === "wall" && room === this.#room) this.#drawSlide(reply);
  }

  /** @param {ReplyOf<"wall"> | undefined} slide */
  #drawSlide(slide) {
    const hadFocus = byId(slide?.view ? "wall-start" : "wall-off") === document.activeElement;
    this.#slide = slide;
    byId("going-over").hidden = !slide?.view;
    if (hadFocus) byId(slide?.view ? "wall-title" : "round-title").focus();
    if (!slide?.view) return;
    const { message = "", lines = [], player, name, step, steps } = slide;
    setChildren(byId("wall-title"), message, ...(player ? [": ", isolatedName(player)] : []));
    const words = [...(player ? [`Step ${step} of ${steps}.`] : []), ...lines].join(" ");
    // A screen reader would read the same words out again.
    if (byId("wall-words").textContent !== words) setChildren(byId("wall-words"), words);
    setChildren(byId("wall-name"), name ? "Hide the name" : "Show the name");
    byId("wall-back").setAttribute("aria-disabled", String(step === 1));
    byId("wall-next").setAttribute("aria-disabled", String(step === steps));
    byId("wall-steps").hidden = !player;
    byId("wall-summary").hidden = !player;
    byId("wall-best").hidden = !slide.has_best;
    byId("wall-mistake").hidden = !slide.has_mistake;
    byId("wall-game").hidden = !slide.has_games;
  }

  async #chooseGame() {
    const players = (await this.#room?.players()) ?? [];
    const choices = players.map(({ name }) => [name, displayName(name)]);
    const name = await choose("Whose game?", "Player", choices);
    if (name) await this.#send(`game ${name}`);
  }

  async #chooseRound() {
    const latest = this.#room?.standings.round ?? 0;
    const choices = Array.from({ length: Math.min(latest, ROUNDS_OFFERED) }, (_, ago) => [
      String(latest - ago),
      ["The last round", "The round before it"][ago] ?? `${ago} rounds before the last`,
    ]);
    const round = await choose("Which round?", "Round", choices);
    if (round) await this.#send(`summary round=${round}`);
  }
}

/**
 * @param {string} question
 * @param {string} label
 * @param {string[][]} choices Each is a value and its words.
 */
async function choose(question, label, choices) {
  const list = h("select", {}, ...choices.map(([value, words]) => h("option", { value }, words)));
  const field = h("label", {}, label, list);
  const isChosen = await showDialog(question, [field], { "Put on the wall": "primary" });
  return isChosen ? /** @type {HTMLSelectElement} */ (list).value : undefined;
}
