// Builds the page. Strings always become text nodes, so nothing that a player types can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? Tag : Selector} TagOf
 */

/**
 * An element from `tag.class.class`. Functions are listeners, and `--names` are CSS variables.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[TagOf<Selector> & keyof HTMLElementTagNameMap]}
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "class") element.className += ` ${value}`;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fillWith(element, ...children);
  return /** @type {never} */ (element);
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fillWith(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Replaces an element's children, and keeps the keyboard on the control that has the same `data-key`.
 * @type {(element: Element, ...children: Child[]) => void}
 */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fillWith(element, ...children);
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * Returns whether the text changed.
 * @type {(element: Element, text: string) => boolean}
 */
export function setText(element, text) {
  if (element.textContent === text) return false;
  element.textContent = text;
  return true;
}

/** @type {(tag: string, attributes: Record<string, string>, ...children: Element[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * A controller that aborts with `signal`, or sooner by itself.
 * @param {AbortSignal} signal
 */
export function scopeWithin(signal) {
  const scope = new AbortController();
  signal.addEventListener("abort", () => scope.abort(), { signal: scope.signal });
  return scope;
}
