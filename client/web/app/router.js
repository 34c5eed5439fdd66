// Screens are addressed after the `#`, so that every link works under any path prefix.

import { setTheme } from "../art/backdrop.js";
import { escapePath } from "../net/api.js";

/**
 * Builds a screen. `signal` aborts when the player leaves it.
 * @typedef {(argument: string, signal: AbortSignal) => HTMLElement} Screen
 */

/** @type {(screen: string) => (argument: string) => string} */
const under = (screen) => (argument) => `#/${screen}/${escapePath(argument)}`;

export const paths = {
  home: "#/",
  versus: "#/versus",
  account: "#/account",
  map: under("map"),
  stage: under("stage"),
  room: under("room"),
  watch: under("watch"),
  replay: under("replay"),
  ratings: under("ratings"),
  scores: under("scores"),
  player: under("player"),
};

/** Longer than any real address, and short enough that a request made from it fits in a frame. */
const LONGEST_ADDRESS = 1000;

const outlet = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Record<string, Screen> | undefined} */
let screens;
/** @type {AbortController | undefined} */
let visit;

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Builds the current screen afresh. */
export function refresh() {
  if (!screens) return;
  const [name, ...rest] = location.hash.slice(0, LONGEST_ADDRESS).replace(/^#\/?/, "").split("/");
  const first = !visit;
  visit?.abort();
  visit = new AbortController();
  setTheme("dusk");
  outlet.replaceChildren(screens[Object.hasOwn(screens, name) ? name : ""](decode(rest.join("/")), visit.signal));
  if (!first) outlet.querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {Record<string, Screen>} byName */
export function startRouter(byName) {
  screens = byName;
  addEventListener("hashchange", refresh);
  refresh();
}

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** Goes on without leaving the current screen in the history. @param {string} path */
export const redirect = (path) => location.replace(path);
