/** Builds and finds elements. Strings only ever become text nodes, so no name can be markup. */

/** @typedef {Node | string} Child */
/** @typedef {Record<string, string | number | boolean>} Attributes One that is `false` is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/**
 * @template {Element} Created
 * @param {Created} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {Child} label
 * @param {() => unknown} press
 * @param {Attributes} attributes
 */
export function button(label, press, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => press());
  return element;
}

/**
 * A name as it was typed. The server turns each space into an underscore. An underscore at either
 * end, or beside another, is kept, because two names could otherwise look alike.
 * @param {string} name
 */
export const displayName = (name) => name.replace(/([^_])_(?=[^_])/g, "$1 ");

/**
 * A player's name, isolated so that right-to-left text cannot reorder what is around it.
 * @param {string} name
 */
export const isolatedName = (name) => h("bdi", {}, displayName(name));

/**
 * A room's code in groups of three. The gaps are not text, so a copied code has none.
 * @param {string} code
 */
export const groupedCode = (code) =>
  h(
    "span",
    { class: "code-groups" },
    ...(code.match(/.{1,3}/g) ?? []).map((it) => h("span", {}, it)),
  );

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Replaces an element's children, unless they would read the same. A live region therefore
 * speaks only of real changes, and selected text stays selected.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function setChildren(element, ...children) {
  const draft = h("div", {}, ...children);
  if (draft.innerHTML !== element.innerHTML) element.replaceChildren(...draft.childNodes);
}

/**
 * Fills each element whose `data-slot` is named.
 * @param {Record<string, Child>} slots
 */
export function fillSlots(slots) {
  for (const element of document.querySelectorAll("[data-slot]")) {
    const slot = /** @type {HTMLElement} */ (element);
    const content = slots[slot.dataset.slot ?? ""];
    if (content === undefined) continue;
    // Several slots may share a name, and a node can be in only one of them.
    setChildren(slot, typeof content === "string" ? content : content.cloneNode(true));
  }
}

/**
 * Shows the elements whose `data-when` lists this state, and hides the others that have one.
 * @param {string} state
 */
export function showState(state) {
  document.body.dataset.state = state;
  for (const element of document.querySelectorAll("[data-when]")) {
    element.toggleAttribute("hidden", !element.matches(`[data-when~="${state}"]`));
  }
}

/**
 * Hands numbers to the style sheet as custom properties.
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers
 */
export function setCssVariables(element, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * Moves the focus to an element, if whatever had it has been hidden or removed.
 * @param {{focus(options: FocusOptions): void}} element
 */
export function focusIfLost(element) {
  const active = document.activeElement;
  if (active === document.body || !active?.getClientRects().length)
    element.focus({ preventScroll: true });
}
