// A game in play: the server's latest state, its clock, and our moves that it has not yet answered.

import { Emitter } from "../net/emitter.js";
import { applyDiff } from "./mirror.js";

/** Beyond this, a player would be acting on a board that is mostly guesswork. */
const MOST_PENDING = 3;

/** @extends {Emitter<{snapshot: Wire.Snapshot, diff: Wire.Diff, refused: Wire.Refusal, hint: Wire.Spot[], finished: Wire.Outcome}>} */
export class LiveGame extends Emitter {
  /** Oldest first. @type {{move: Wire.Move, sent: boolean}[]} */
  pending = [];
  /** @type {Wire.Outcome | null} */
  outcome = null;
  /** False from a lost connection, a stall or a bad diff until play can go on. */
  live = true;
  #connection;
  #counter = 0;
  #clock = { time: 0, at: 0 };
  #bucket = { tokens: Infinity, at: 0 };
  #paceTimer = 0;
  /** The snapshot whose diffs stopped fitting. @type {Wire.Snapshot | null} */
  #resyncing = null;

  /**
   * @param {import("../net/connection.js").Connection} connection
   * @param {Wire.Snapshot} snapshot
   */
  constructor(connection, snapshot) {
    super();
    this.#connection = connection;
    this.snapshot = snapshot;
    this.restore(snapshot);
  }

  get id() {
    return this.snapshot.game;
  }

  get state() {
    return this.snapshot.state;
  }

  /** Our seat; a spectator has none. */
  get seat() {
    return this.snapshot.you === null ? null : this.state.seats[this.snapshot.you];
  }

  get over() {
    return this.outcome !== null || "over" in this.state.phase;
  }

  get canMove() {
    const { seat, pending } = this;
    if (!seat || seat.out || !this.live || this.snapshot.hold || !("playing" in this.state.phase)) return false;
    const spent = pending.filter(({ move }) => !("exchange" in move.action)).length;
    return pending.length < MOST_PENDING && spent < (seat.moves_left ?? Infinity);
  }

  /** The match clock, in milliseconds. */
  time() {
    const running = this.live && !this.snapshot.hold && !this.over;
    return this.#clock.time + (running ? performance.now() - this.#clock.at : 0);
  }

  /** @param {boolean} live */
  setLive(live) {
    this.#setClock(this.time());
    this.live = live;
    if (live) this.#sendPending();
  }

  /**
   * Starts from a snapshot, and sends again whatever it does not include.
   * @param {Wire.Snapshot} snapshot
   */
  restore(snapshot) {
    this.snapshot = snapshot;
    this.live = true;
    this.#setClock(snapshot.state.time);
    this.#counter = Math.max(this.#counter, this.seat?.counter ?? 0);
    this.#dropAnswered();
    for (const entry of this.pending) entry.sent = false;
    this.emit("snapshot", snapshot);
    this.#sendPending();
  }

  /** @param {Wire.Diff} diff */
  receive(diff) {
    if (diff.seq <= this.state.seq || this.#resyncing === this.snapshot) return;
    const time = this.time();
    if (!applyDiff(this.state, diff)) {
      this.#resyncing = this.snapshot;
      this.setLive(false);
      this.#connection.send({ resume: { game: this.id } });
      return;
    }
    // Diffs arrive late by varying amounts; only one that is far behind means that the clock stood still.
    this.#setClock(time - diff.time > 1500 ? diff.time : Math.max(time, diff.time));
    this.#dropAnswered();
    this.emit("diff", diff);
  }

  /** @param {Wire.Refusal} refusal */
  refuse(refusal) {
    this.pending = this.pending.filter(({ move }) => move.counter !== refusal.counter);
    this.emit("refused", refusal);
  }

  /** @param {Wire.Outcome} outcome */
  finish(outcome) {
    this.#setClock(this.time());
    this.outcome = outcome;
    for (const { move } of this.pending) this.refuse({ code: "game_over", message: "", counter: move.counter });
    this.emit("finished", outcome);
  }

  /**
   * @param {Wire.Action} action
   * @returns {number} the move's counter
   */
  play(action) {
    const move = { game: this.id, round: this.state.round, counter: ++this.#counter, seen: this.state.seq, action };
    this.pending.push({ move, sent: false });
    this.#sendPending();
    return move.counter;
  }

  askForHint() {
    this.#connection.send({ hint: { game: this.id } });
  }

  /** @param {number} time */
  #setClock(time) {
    this.#clock = { time, at: performance.now() };
  }

  #dropAnswered() {
    const answered = this.seat?.counter ?? Infinity;
    this.pending = this.pending.filter(({ move }) => move.counter > answered && move.round === this.state.round);
  }

  #sendPending() {
    clearTimeout(this.#paceTimer);
    for (const entry of this.pending.filter(({ sent }) => !sent)) {
      const wait = this.#takeToken();
      if (wait > 0) {
        this.#paceTimer = setTimeout(() => this.live && this.#sendPending(), wait);
        return;
      }
      entry.sent = this.#connection.send({ move: entry.move });
    }
  }

  /** Returns 0, or how long until the pace allows a move. One token is kept back, as the network bunches moves. */
  #takeToken() {
    const { pace } = this.snapshot;
    if (!pace) return 0;
    const at = performance.now();
    const earned = ((at - this.#bucket.at) * pace.per_second) / 1000;
    const tokens = Math.min(Math.max(1, pace.burst - 1), this.#bucket.tokens + earned);
    if (tokens < 1) return Math.ceil(((1 - tokens) * 1000) / pace.per_second);
    this.#bucket = { tokens: tokens - 1, at };
    return 0;
  }
}
