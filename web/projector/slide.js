/** Draws the slide that is on the wall while the class goes over a round. */

import { findGame } from "../games/index.js";
import { byId, h, isolatedName, setChildren } from "../ui/dom.js";

/** @import { ReplyOf } from "../net/messages.d.ts" */

/** @param {ReplyOf<"wall">} [slide] Without one, the last slide is cleared away. */
export function drawSlide(slide) {
  if (!slide?.view) return setChildren(byId("slide"));
  const { message = "", name, lines = [] } = slide;
  const figure = slide.game && findGame(slide.game)?.projector.slideFigure(slide);
  const sentences = lines.map((line) => h("p", {}, line));
  setChildren(
    byId("slide"),
    h("h1", {}, message, ...(name ? [": ", isolatedName(name)] : [])),
    h(
      "div",
      { class: "slide-body" },
      figure?.picture ?? "",
      h("div", { class: "slide-words" }, ...sentences, ...(figure?.key ?? [])),
    ),
  );
}
