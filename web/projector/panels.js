/** Chooses what fills the projector below its header. */

/** @param {"lanes" | "results" | "bracket" | "champion" | "contest"} id */
export function showPanel(id) {
  for (const panel of document.querySelectorAll("[data-panel]")) {
    panel.toggleAttribute("hidden", panel.id !== id);
  }
}
