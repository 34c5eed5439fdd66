// Requests as promises, across lost connections.

/** @import * as Wire from "./wire.js" */

import { Refused } from "./refused.js";

/** Done twice, these do what they do once, so they are sent again when their answer is lost. */
const REPEATABLE = ["join_room", "resume", "hint", "sit", "stand", "mute", "cancel_search", "follow", "unfollow"];

/** @param {Wire.ClientMessage} message */
const isRepeatable = (message) =>
  "play_stage" in message ? !message.play_stage.restart : REPEATABLE.includes(Object.keys(message)[0]);

export class Requests {
  /** @type {Map<number, {message: Wire.ClientMessage, sent: boolean, settle: (error?: unknown) => void}>} */
  #open = new Map();
  #lastId = 0;
  #connection;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.on("message", (message) => {
      if (!("answer" in message)) return;
      const { id, refusal } = message.answer;
      this.#open.get(id)?.settle(refusal && new Refused(refusal.code, refusal.message));
    });
    connection.on("status", () => this.#flush());
  }

  /** @type {(message: Wire.ClientMessage, signal?: AbortSignal) => Promise<void>} */
  make(message, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.#lastId;
      const giveUp = () => settle(signal?.reason);
      /** @param {unknown} [error] */
      const settle = (error) => {
        this.#open.delete(id);
        signal?.removeEventListener("abort", giveUp);
        if (error) reject(error);
        else resolve();
      };
      signal?.addEventListener("abort", giveUp);
      this.#open.set(id, { message, sent: false, settle });
      this.#flush();
    });
  }

  #flush() {
    const { status, problem } = this.#connection;
    for (const [id, request] of this.#open) {
      const { message, sent, settle } = request;
      if (status === "closed") settle(problem ?? new Refused("closed"));
      else if (status === "online") request.sent ||= this.#connection.send({ request: { id, message } });
      else if (sent && !isRepeatable(message)) settle(new Refused("no_answer"));
      else request.sent = false;
    }
  }
}
