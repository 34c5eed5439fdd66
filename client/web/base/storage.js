// What the page remembers, as values that every tab shares and is told of.
// Where the browser forbids storage, a value lasts until the page is closed.

import { signal } from "@preact/signals";

/** The server's address. */
export const BASE = new URL(".", document.baseURI);

/** Two servers under different prefixes of one host must not share a login. @type {(name: string) => string} */
export const scoped = (name) => `popfall:${BASE.pathname}:${name}`;

/** @type {<Result>(act: () => Result) => Result | undefined} */
function attempt(act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} area the second is this tab's alone
 */
export function stored(name, area = "localStorage") {
  const key = scoped(name);
  const read = () => attempt(() => window[area].getItem(key));
  let saved = read() ?? null;
  const state = signal(saved);
  /** Takes what another tab has written. */
  function sync() {
    const now = read();
    if (now !== undefined && now !== saved) state.value = saved = now;
  }
  // A page that was frozen has missed its storage events.
  for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, sync);
  return {
    sync,
    get value() {
      return state.value;
    },
    set value(value) {
      attempt(() => (value === null ? window[area].removeItem(key) : window[area].setItem(key, value)));
      saved = read() ?? null;
      state.value = value;
    },
    /** Whether the value will outlive the page. */
    get isSaved() {
      return saved === state.value;
    },
  };
}

/**
 * An object kept as JSON. Fields that are missing, or of another type, take their defaults.
 * @template {Record<string, unknown>} Fields
 * @param {string} name
 * @param {Fields} defaults
 */
export function storedFields(name, defaults) {
  const text = stored(name);
  let known = { text: /** @type {string | null} */ (null), fields: defaults };
  function read() {
    if (known.text !== text.value) {
      const entries = Object.entries(attempt(() => JSON.parse(text.value ?? "")) ?? {});
      const sound = entries.filter(([key, value]) => value !== null && typeof value === typeof defaults[key]);
      known = { text: text.value, fields: { ...defaults, ...Object.fromEntries(sound) } };
    }
    return known.fields;
  }
  return {
    get value() {
      return read();
    },
    /** @param {Partial<Fields>} changes */
    update(changes) {
      text.sync();
      text.value = JSON.stringify({ ...read(), ...changes });
    },
  };
}
