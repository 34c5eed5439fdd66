// The parts that need no browser, against what Rust wrote or serves.

import { readFileSync } from "node:fs";
import { trace } from "../web/bubble/aim.js";
import { LiveGame } from "../web/game/live-game.js";
import { applyDiff } from "../web/game/mirror.js";
import { arrange } from "../web/play/arrange.js";
import { en } from "../web/text/en.js";
import { enTerms } from "../web/text/en-terms.js";
import { ko } from "../web/text/ko.js";
import { koTerms } from "../web/text/ko-terms.js";
import { expect, test } from "./support/fixtures.js";

const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));

test("the aim guide agrees with the server's shots", () => {
  const shots = readJson("shot-vectors.json").flatMap(({ board, shots }) => shots.map((shot) => ({ board, ...shot })));
  expect(shots.length).toBeGreaterThan(100);
  for (const { board, angle, cell, path } of shots) {
    const traced = trace(board, angle);
    const gaps = path.map(({ x, y }, index) =>
      Math.hypot(traced.path[index + 1].x * 100 - x, traced.path[index + 1].y * 100 - y),
    );
    const found = { angle, cell: traced.cell, bends: traced.path.length - 1, close: Math.max(...gaps) < 1 };
    expect(found).toEqual({ angle, cell, bends: path.length, close: true });
  }
});

test("every code that the server can send has words in both languages", () => {
  const { $defs } = readJson("../../docs/schema.json");
  const valuesOf = (type) => type.examples ?? type.enum ?? type.oneOf?.flatMap(valuesOf) ?? [type.const];
  const groups = {
    refusal: "Code",
    reason: "Reason",
    goal: "GoalKind",
    aim: "GoalKind",
    emote: "Emote",
    skill: "Skill",
    game: "Queue",
    color: "Color",
  };
  for (const [group, type] of Object.entries(groups)) {
    for (const terms of [enTerms, koTerms])
      expect(Object.keys(terms[group]).sort(), group).toEqual(valuesOf($defs[type]).sort());
    for (const words of Object.values(koTerms[group])) expect(words).toMatch(/[가-힣]/);
  }
});

test("Korean phrases take the same values as English ones", () => {
  const slots = (phrases) => Object.entries(phrases).map(([key, phrase]) => [key, new Set(phrase.match(/\{\w+\}/g))]);
  expect(slots(ko)).toEqual(slots(en));
});

test("diffs alone reproduce every checksum, and a wrong step is noticed", async ({ server }) => {
  for (const stage of ["open/every-bubble", "open/every-piece", "bubble/boss"]) {
    const { replay } = await server.command("bot", "--stage", stage, "--fast");
    const { snapshot, diffs } = await server.api("GET", `replays/${replay}/diffs`);
    const follow = (diffs) => {
      const state = structuredClone(snapshot.state);
      return diffs.every((diff) => applyDiff(state, diff));
    };
    expect(follow(diffs), stage).toBe(true);
    expect(follow(diffs.slice(1)), "a missed diff").toBe(false);
    for (const change of diffs.flatMap(({ boards }) => boards))
      change.steps = change.steps.filter((step) => !step.pop && !step.blast && !step.spawn);
    expect(follow(diffs), "a missed step").toBe(false);
  }
});

test("boards stay on screen and apart, for any number of seats", () => {
  const apart = (a, b) =>
    a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y;
  for (const [width, height] of [
    [352, 580],
    [630, 300],
    [760, 960],
    [1900, 1000],
  ]) {
    for (const seats of [2, 3, 4, 5, 6]) {
      for (const own of [null, 0, 1]) {
        const areas = arrange([0.72, 0.92, 0.92, 0.72, 0.72, 0.92].slice(0, seats), own, { width, height });
        const inside = areas.every(
          (area) => area.x > -1 && area.y > -1 && area.x + area.width < width + 1 && area.y + area.height < height + 1,
        );
        const separate = areas.every((area, index) => areas.slice(0, index).every((other) => apart(area, other)));
        expect({ inside, separate }, `${seats} seats in ${width}×${height}`).toEqual({ inside: true, separate: true });
      }
    }
  }
});

test("moves past the pace wait their turn instead of being refused", async () => {
  const sent = [];
  const state = { seq: 0, time: 0, round: 1, phase: { playing: { until: null } }, seats: [{ counter: 7 }] };
  const connection = { send: ({ move }) => sent.push(move.counter) > 0 };
  const game = new LiveGame(connection, { game: "g", you: 0, hold: null, pace: { per_second: 1, burst: 3 }, state });
  for (let move = 0; move < 3; move++) game.play({ exchange: {} });
  expect(sent).toEqual([8, 9]);
  await expect.poll(() => sent).toEqual([8, 9, 10]);
});

test("a move that waited for its turn through a stall is sent after it", async () => {
  const sent = [];
  const state = { seq: 0, time: 0, round: 1, phase: { playing: { until: null } }, seats: [{ counter: 0 }] };
  const connection = { send: ({ move }) => sent.push(move.counter) > 0 };
  const pace = { per_second: 20, burst: 2 };
  const [stalled, running] = [connection, { send: () => true }].map(
    (connection) => new LiveGame(connection, { game: "g", you: 0, hold: null, pace, state }),
  );
  for (const game of [stalled, running]) for (let move = 0; move < 2; move++) game.play({ exchange: {} });
  stalled.setLive(false);
  // The other game's turn comes later, so the stalled one's has gone by.
  running.play({ exchange: {} });
  await expect.poll(() => running.pending.every(({ sent }) => sent)).toBe(true);
  expect(sent).toEqual([1]);
  stalled.setLive(true);
  expect(sent).toEqual([1, 2]);
});
