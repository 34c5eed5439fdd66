/**
 * Named events with one typed value each.
 * @template {Record<string, unknown>} Events
 */
export class Emitter {
  /** @type {Set<{name: keyof Events, listener: (value: never) => void}>} */
  #listeners = new Set();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   * @param {AbortSignal} [signal] ends the subscription
   */
  on(name, listener, signal) {
    const entry = { name, listener };
    this.#listeners.add(entry);
    signal?.addEventListener("abort", () => this.#listeners.delete(entry));
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} value
   */
  emit(name, value) {
    for (const entry of [...this.#listeners]) {
      if (entry.name === name && this.#listeners.has(entry)) entry.listener(/** @type {never} */ (value));
    }
  }
}
