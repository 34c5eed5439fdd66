// The WebSocket: says hello, notices silence, and reconnects.

import { Emitter } from "./emitter.js";

const REVISION = 1;
const PING_AFTER_MS = 3000;
const DEAD_AFTER_MS = 4000;
const OPEN_WITHIN_MS = 10_000;
const WATCH_EVERY_MS = 500;

export const CLOSE = {
  tryLater: 1013,
  protocol: 4000,
  replaced: 4001,
  badToken: 4002,
  banned: 4003,
  unsupported: 4004,
};

/** @typedef {"connecting" | "online" | "reconnecting" | "closed"} Status */

/** @extends {Emitter<{message: Wire.ServerMessage, status: Status, latency: number}>} */
export class Connection extends Emitter {
  /** @type {Status} */
  status = "connecting";
  /** Why the server last closed the socket. */
  closeCode = 0;
  /** The last round trip, in milliseconds. @type {number | null} */
  latency = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #token;
  #failures = 0;
  #retry = 0;
  #nonce = 0;
  #pingedAt = 0;
  /**
   * How much longer a socket may stay silent after we asked. It is counted in turns of the watch, not by the clock:
   * time that the page spent asleep is not the server's silence, as an answer may be waiting to be read.
   */
  #patience = Infinity;

  /** @param {() => string | null} token */
  constructor(token) {
    super();
    this.#token = token;
    setInterval(() => this.#watch(), WATCH_EVERY_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("pageshow", () => this.#wake());
    addEventListener("online", () => this.#wake());
  }

  /** Connects now, in place of any socket or planned retry. */
  open() {
    this.#discard();
    this.#setStatus(this.status === "connecting" ? "connecting" : "reconnecting");
    const address = new URL("ws", document.baseURI);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address, "popfall.v1.json");
    socket.onopen = () => socket.send(JSON.stringify({ hello: { revision: REVISION, token: this.#token() } }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#socket = socket;
    this.#patience = OPEN_WITHIN_MS;
  }

  /**
   * @param {Wire.ClientMessage} message
   * @returns {boolean} false if there is no connection
   */
  send(message) {
    if (this.status !== "online" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {Wire.ServerMessage} message */
  #receive(message) {
    this.#patience = Infinity;
    if ("pong" in message) {
      if (message.pong.nonce !== this.#nonce) return;
      this.latency = Math.round(performance.now() - this.#pingedAt);
      return this.emit("latency", this.latency);
    }
    if ("welcome" in message) {
      this.#failures = 0;
      this.#setStatus("online");
      this.#ping();
    }
    this.emit("message", message);
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.#patience = Math.min(this.#patience, DEAD_AFTER_MS);
    this.send({ ping: { nonce: ++this.#nonce } });
  }

  #watch() {
    this.#patience -= WATCH_EVERY_MS;
    const pingIsDue = this.#patience === Infinity && performance.now() - this.#pingedAt > PING_AFTER_MS;
    if (this.#patience < 0) this.#lost(0);
    else if (this.status === "online" && pingIsDue) this.#ping();
  }

  #wake() {
    if (this.status === "online") this.#ping();
    else if (this.status === "reconnecting") this.open();
  }

  /** @param {number} code */
  #lost(code) {
    this.#discard();
    this.closeCode = code;
    if (code >= CLOSE.protocol && code <= CLOSE.unsupported) return this.#setStatus("closed");
    const backoff = Math.min(5000, 300 * 1.7 ** this.#failures++);
    this.#retry = setTimeout(() => this.open(), backoff * (0.5 + Math.random() / 2));
    this.#setStatus("reconnecting");
  }

  #discard() {
    clearTimeout(this.#retry);
    this.#patience = Infinity;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.emit("status", status);
  }
}
