// A finished game's diffs on a timeline that can be played and sought.

import { applyDiff } from "./mirror.js";

/** In an untimed stage, each move gets this long, however long its player thought. */
const [SHORTEST_TURN_MS, LONGEST_TURN_MS] = [1100, 2200];
const LEAD_OUT_MS = 1500;

export class Recording {
  /** Milliseconds along the timeline. */
  position = 0;
  #playback;
  /** When each diff is due. @type {number[]} */
  #cues = [];
  #played = 0;

  /** @param {Wire.Playback} playback */
  constructor(playback) {
    this.#playback = playback;
    const { phase, time: start } = playback.snapshot.state;
    const untimed = "playing" in phase && phase.playing.until === null;
    let [cue, before] = [0, start];
    for (const { time } of playback.diffs) {
      cue += untimed ? Math.min(LONGEST_TURN_MS, Math.max(SHORTEST_TURN_MS, time - before)) : time - before;
      before = time;
      this.#cues.push(cue);
    }
    this.length = cue + LEAD_OUT_MS;
  }

  /** The match clock. */
  time() {
    return this.#playback.snapshot.state.time + this.position;
  }

  /** Moves on, and returns the diffs that came due. @param {number} elapsed */
  advance(elapsed) {
    this.position = Math.min(this.length, this.position + elapsed);
    const from = this.#played;
    while (this.#cues[this.#played] <= this.position) this.#played++;
    return this.#playback.diffs.slice(from, this.#played);
  }

  /** Jumps, and returns the game as it was there. @param {number} position */
  seek(position) {
    const snapshot = { ...structuredClone(this.#playback.snapshot), you: null };
    this.position = this.#played = 0;
    for (const diff of this.advance(position)) applyDiff(snapshot.state, diff);
    return snapshot;
  }
}
