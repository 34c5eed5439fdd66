// Our moves that the server has not answered yet: sent at the game's pace, and again after a snapshot.

/** @import * as Wire from "./wire.js" */
/** @import { Refused } from "./refused.js" */

export class Moves {
  /** Oldest first. @type {{move: Wire.Move, sent: boolean, settle: (refusal?: Refused) => void}[]} */
  #entries = [];
  #bucket = { tokens: Infinity, at: 0 };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #pace;
  #send;

  /**
   * @param {Wire.Pace | null} pace
   * @param {(move: Wire.Move) => boolean} send false if the game takes no move now
   */
  constructor(pace, send) {
    this.#pace = pace;
    this.#send = send;
  }

  get pending() {
    return this.#entries.map(({ move }) => move);
  }

  /** @type {(move: Wire.Move) => Promise<void>} */
  add(move) {
    return new Promise((resolve, reject) => {
      this.#entries.push({ move, sent: false, settle: (refusal) => (refusal ? reject(refusal) : resolve()) });
      this.flush();
    });
  }

  /** Acknowledges some moves, or refuses them. @type {(which: (move: Wire.Move) => boolean, refusal?: Refused) => void} */
  settle(which, refusal) {
    for (const { move, settle } of this.#entries) if (which(move)) settle(refusal);
    this.#entries = this.#entries.filter(({ move }) => !which(move));
    if (this.#entries.length === 0) clearTimeout(this.#timer);
  }

  /** For a new socket, which has carried none of them. */
  unsend() {
    for (const entry of this.#entries) entry.sent = false;
  }

  flush() {
    clearTimeout(this.#timer);
    for (const entry of this.#entries.filter(({ sent }) => !sent)) {
      const wait = this.#untilToken();
      if (wait > 0) this.#timer = setTimeout(() => this.flush(), wait);
      if (wait > 0 || !this.#send(entry.move)) return;
      entry.sent = true;
      this.#bucket.tokens -= 1;
    }
  }

  /** How long until the pace allows a move. One token is kept back, as the network bunches moves. */
  #untilToken() {
    if (!this.#pace) return 0;
    const { per_second, burst } = this.#pace;
    const at = performance.now();
    const tokens = Math.min(Math.max(1, burst - 1), this.#bucket.tokens + ((at - this.#bucket.at) * per_second) / 1000);
    this.#bucket = { tokens, at };
    return Math.ceil(((1 - tokens) * 1000) / per_second);
  }
}
