// What the page remembers. Where the browser forbids storage, it remembers until it is closed.

/** @typedef {"token" | "muted" | "muted-players" | "language" | "game" | "offered" | "reloaded-for"} Key */

/** @type {Map<Key, string | null>} */
const unsaved = new Map();

/** Two servers under different prefixes of one host must not share a login. @type {(key: Key) => string} */
const scoped = (key) => `popfall:${new URL(".", document.baseURI).pathname}:${key}`;

/** @type {(key: Key) => string | null} */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(scoped(key));
  } catch {
    return null;
  }
}

/**
 * Returns whether the value will outlive the page.
 * @type {(key: Key, value: string | null) => boolean}
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(scoped(key));
    else localStorage.setItem(scoped(key), value);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}
