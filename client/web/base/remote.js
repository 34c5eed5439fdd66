// Something that is fetched: its last value, and why the last try failed.

import { batch, signal } from "@preact/signals";
import { Refused } from "popfall";

/** @template Data */
export class Remote {
  /** @type {import("@preact/signals").Signal<Data | null>} */
  data = signal(null);
  /** @type {import("@preact/signals").Signal<Refused | null>} */
  error = signal(null);
  loading = false;
  #load;
  #request = new AbortController();
  #latest = Promise.resolve();

  /** @param {(signal: AbortSignal) => Promise<Data>} load */
  constructor(load) {
    this.#load = load;
  }

  /** Of several requests, the last one made wins, and all of them wait for it. */
  async reload() {
    this.#request.abort();
    this.#request = new AbortController();
    this.loading = true;
    this.#latest = this.#fetch(this.#request.signal);
    for (let awaited; awaited !== this.#latest; await awaited) awaited = this.#latest;
  }

  /** Forgets the last answer first. */
  restart() {
    this.clear();
    return this.reload();
  }

  clear() {
    this.#request.abort();
    this.#set(null, null);
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    try {
      const data = await this.#load(signal);
      if (!signal.aborted) this.#set(data, null);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refused)) throw error;
      this.#set(this.data.peek(), error);
    }
  }

  /** @type {(data: Data | null, error: Refused | null) => void} */
  #set(data, error) {
    this.loading = false;
    batch(() => {
      this.data.value = data;
      this.error.value = error;
    });
  }
}

/** Whether an error is a refusal with one of these codes. @type {(error: unknown, ...codes: string[]) => boolean} */
export const isRefusal = (error, ...codes) => error instanceof Refused && codes.includes(error.code);
