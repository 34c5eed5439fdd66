// The mirror, against the conformance vectors that Rust writes.

import { readFileSync } from "node:fs";
import { applyDiff, checksum } from "popfall";
import { expect, test } from "./support/fixtures.js";

const { games, broken } = JSON.parse(readFileSync(new URL("../../../protocol/vectors/mirror.json", import.meta.url)));

for (const { name, snapshot, diffs, states } of games) {
  test(`diffs lead to the server's states: ${name}`, () => {
    const [state, given] = structuredClone([snapshot.state, diffs]);
    for (const seat of state.seats) expect(checksum(seat.board)).toBe(seat.checksum);
    const reached = given.flatMap((diff) => {
      expect(applyDiff(state, diff), `diff ${diff.seq}`).toBe(true);
      return states.some(({ seq }) => seq === diff.seq) ? { seq: diff.seq, state: structuredClone(state) } : [];
    });
    expect(reached).toEqual(states);
    expect(given, "a viewer plays the same diffs again").toEqual(diffs);
  });
}

for (const { name, snapshot, diffs, fails_at } of broken) {
  test(`a diff is rejected when ${name}`, () => {
    const state = structuredClone(snapshot.state);
    expect(diffs.findIndex((diff) => !applyDiff(state, diff))).toBe(fails_at);
  });
}
