/** Turns a room into a class: its title, and the pasted list of its pupils. */

import { CommandError } from "../net/errors.js";
import { dataTable } from "../ui/data-table.js";
import { showDialog, showForm } from "../ui/dialog.js";
import { displayName, h, isolatedName } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { briefToast } from "../ui/notices.js";

/** @import { CardRow, Listing } from "../protocol.d.ts" */
/** @import { HostedRoom } from "./hosted-room.js" */

/** @type {Record<Listing, string>} */
const LISTINGS = { new: "", known: "Has a seat", removed: "Removed earlier" };

/**
 * The option that sets a title, after a space. A blank title gives no option.
 * @param {string} title
 */
export const titleOption = (title) =>
  title.trim() ? ` title="${title.replaceAll('"', '""')}"` : "";

/** @param {HostedRoom} room */
export async function changeTitle(room) {
  const value = displayName(room.standings.title ?? "");
  const input = h("input", { value, required: true, maxlength: 60, dir: "auto" });
  const body = [
    h("label", {}, "Title", input),
    h("p", {}, "A room with a title is kept until it is deleted."),
  ];
  const save = () => room.perform(`SETTINGS${titleOption(input.value)}`);
  await showForm("Name this room", body, "Save", save);
}

/**
 * Asks for a list, shows how the server has read it, and then makes the seats.
 * @param {HostedRoom} room
 */
export async function addPupils(room) {
  const list = h("textarea", {
    rows: 10,
    required: true,
    autofocus: true,
    dir: "auto",
    spellcheck: "false",
  });
  const order = h("select");
  order.add(new Option("Ann Lee, or Lee, Ann", ""));
  order.add(new Option("Surname first: Lee Ann", "surname=first"));
  order.add(new Option("Surname last, even after a comma", "surname=last"));
  const body = [
    h("label", {}, "Names, one on each line", list),
    h("label", {}, "Order of the names", order),
    h(
      "p",
      { class: "muted" },
      "You can paste columns from a spreadsheet. The class sees only first names.",
    ),
  ];
  const preview = () => enrol(room, list.value, `preview ${order.value}`);
  let problem = "";
  for (;;) {
    const checked = await showForm("Add pupils", body, "Check the list", preview, problem);
    const choice = checked && (await confirmList(checked.rows));
    if (!choice) return;
    problem = "";
    if (choice === CHANGE) continue;
    try {
      if (!room.standings.class) await room.perform("LOCK");
      await enrol(room, list.value, order.value);
      return briefToast("The pupils have their seats. Print their cards next.");
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      problem = error.message;
    }
  }
}

const CHANGE = "Change the list";

/** @param {CardRow[]} rows */
function confirmList(rows) {
  const count = rows.filter(({ listing }) => listing === "new").length;
  const hasIds = rows.some(({ student }) => student);
  const line = (/** @type {CardRow} */ { name, full_name, student, listing }) =>
    h(
      "tr",
      {},
      hasIds ? h("td", {}, h("bdi", {}, student ?? "")) : "",
      h("td", {}, h("bdi", {}, full_name)),
      h("td", {}, isolatedName(name)),
      h("td", {}, LISTINGS[listing ?? "new"]),
    );
  const table = h(
    "div",
    { class: "scrolls", tabindex: 0 },
    dataTable([...(hasIds ? ["ID"] : []), "You see", "The class sees", "Note"], rows.map(line)),
  );
  const choices = {
    ...(count > 0 && { [`Add ${plural(count, "pupil")}`]: "primary" }),
    [CHANGE]: "",
  };
  return showDialog(count ? "Is this right?" : "Nobody on this list is new", [table], choices);
}

/**
 * It is safe to send again after a drop, because the same list adds no second seats.
 * @param {HostedRoom} room
 * @param {string} text
 * @param {string} options
 */
function enrol({ link }, text, options) {
  const lines = text.split(/[\n\r\v\u2028]/).filter((line) => line.trim());
  return link.persist(async () => {
    await Promise.all(
      ["PASTE", ...lines.map((line) => `PASTE |${line}`)].map((line) => link.send(line)),
    );
    return link.send(`ENROL ${options}`);
  });
}
