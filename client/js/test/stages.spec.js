// Stages and moves, on a good connection and a bad one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { BUBBLE, codeOf, EXCHANGE, expect, expectTrueMirror, next, SWAP, test, UP } from "./support/fixtures.js";

const BAD_SHOT = { shoot: { angle: 9000 } };

for (const stage of [BUBBLE, "open/every-piece"]) {
  test(`${stage} is played to its end from one snapshot`, async ({ connect }) => {
    const client = await connect();
    const game = await client.playStage(stage);
    const heard = [];
    for (const name of ["snapshot", "diff", "finished"]) game.on(name, () => heard.push(name));
    while (await game.turn()) {
      const angle = ((game.state.seq * 3700) % 12000) - 6000;
      await game.play(stage === BUBBLE ? { shoot: { angle } } : { swap: await game.hint() });
    }
    const outcome = await game.finished;
    expect(heard).toEqual([...Array(game.state.seq).fill("diff"), "finished"]);
    expect(outcome).toMatchObject({ game: game.id, stage, result: { seats: [{ score: game.seat.score }] } });
    expect([client.game === game, game.outcome, game.canMove]).toEqual([true, outcome, false]);
    expect(await codeOf(game.play(UP))).toBe("game_over");
  });
}

test("a stage is continued, restarted, or left for another", async ({ connect }) => {
  const client = await connect();
  const first = await client.playStage(BUBBLE);
  await first.play(UP);
  expect(await client.playStage(BUBBLE)).toBe(first);
  const second = await client.playStage(BUBBLE, { restart: true });
  expect(second.seat.counter).toBe(0);
  const ends = [first.finished, first.turn(), first.play(UP), first.resign()];
  expect(await Promise.all(ends.map(codeOf))).toEqual(Array(4).fill("game_gone"));
  await second.play(UP);
  await client.playStage(SWAP);
  const again = await client.playStage(BUBBLE);
  await again.play(UP);
  expect([again.id, again.seat.counter]).toEqual([second.id, 2]);
});

test("a move is pending at once, and only three may be", async ({ connect }) => {
  const game = await (await connect()).playStage(BUBBLE);
  const moves = [1, 2, 3].map((counter) => {
    expect(game.canMove).toBe(true);
    const move = game.play(EXCHANGE);
    expect(game.pending.at(-1)).toMatchObject({ counter, action: EXCHANGE });
    return move;
  });
  expect(game.canMove).toBe(false);
  await Promise.all(moves);
  expect([game.pending, game.canMove]).toEqual([[], true]);
});

test("a refused or unreadable move is rejected, and the next is played", async ({ connect }) => {
  const game = await (await connect()).playStage(BUBBLE);
  const moves = [BAD_SHOT, { shoot: { angle: 12.5 } }, { jump: {} }, UP].map((action) => codeOf(game.play(action)));
  expect(await Promise.all(moves)).toEqual(["bad_angle", "malformed", "malformed", "done"]);
  expect([game.state.seq, game.pending]).toEqual([1, []]);
});

test("the refusal of a move in the last game is not taken for one in this", async ({ connect }) => {
  const client = await connect();
  const old = await client.playStage(BUBBLE);
  const firstMove = new Promise((resolve) => client.on("game", (game) => resolve(codeOf(game.play(UP)))));
  const restart = client.playStage(BUBBLE, { restart: true });
  expect(await Promise.all([codeOf(old.play(UP)), firstMove])).toEqual(["game_gone", "done"]);
  await restart;
});

test("a hint for a board that has changed is not given", async ({ connect }) => {
  const game = await (await connect()).playStage(SWAP);
  const swap = await game.hint();
  expect(await Promise.all([game.hint(), game.play({ swap })])).toEqual([null, undefined]);
});

test("a move that is lost on its way is played once", async ({ connect, relay }) => {
  const game = await (await connect(relay.url)).playStage(BUBBLE);
  relay.up = () => null;
  const move = game.play(UP);
  await relay.until(() => relay.asked("move").length === 1);
  relay.cut();
  await move;
  expect([relay.asked("move").length, game.state.seq, game.seat.moves_left]).toEqual([2, 1, 13]);
});

test("a move whose diff is lost is not sent again", async ({ connect, relay }) => {
  const game = await (await connect(relay.url)).playStage(BUBBLE);
  let move;
  await relay.loseAnswers(1, () => {
    move = game.play(UP);
  });
  await move;
  expect([relay.asked("move").length, game.seat.moves_left]).toEqual([1, 13]);
});

test("a move whose refusal is lost is not taken as played", async ({ connect, relay }) => {
  const game = await (await connect(relay.url)).playStage(BUBBLE);
  const moves = [];
  await relay.loseAnswers(3, () => moves.push(...[BAD_SHOT, UP, BAD_SHOT].map((move) => codeOf(game.play(move)))));
  expect(await Promise.all(moves)).toEqual(["no_answer", "done", "bad_angle"]);
});

for (const [fault, spoil] of Object.entries({
  "has lost its steps": (diff) => Object.assign(diff.boards[0], { steps: [] }),
  "is out of sequence": (diff) => diff.seq++,
  "repeats a number": (diff) => diff.seq--,
  "names no seat": (diff) => Object.assign(diff.boards[0], { seat: 4, steps: [] }),
})) {
  test(`a diff that ${fault} is not passed on, and a snapshot mends the mirror`, async ({ connect, relay }) => {
    const client = await connect(relay.url);
    const game = await client.playStage(BUBBLE);
    const heard = [];
    for (const name of ["snapshot", "diff"]) game.on(name, () => heard.push(name));
    relay.down = (message) => {
      if (message.diff?.seq === 1) spoil(message.diff);
      return message;
    };
    await game.play(UP);
    await game.play(UP);
    expect(heard).toEqual(["snapshot", "diff"]);
    await expectTrueMirror(client);
  });
}

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`a stage goes on after ${signal}, with a move made meanwhile`, async ({ connect, server }) => {
    const client = await connect();
    const game = await client.playStage(BUBBLE);
    await game.play(UP);
    const problem = client.until(() => client.problem);
    await server.stop(signal);
    expect((await problem).code).toBe(signal === "SIGKILL" ? "unreachable" : "restarting");
    expect(game.canMove).toBe(false);
    const move = game.play(UP);
    await server.start();
    await move;
    expect([client.game === game, client.problem, game.seat.moves_left]).toEqual([true, null, 12]);
    await expectTrueMirror(client);
  });
}

test("a timed stage is counted in again after a crash", async ({ connect, server }) => {
  const client = await connect();
  const game = await client.playStage("swap/blitz");
  await game.turn();
  await server.stop("SIGKILL");
  await server.start();
  await client.until(() => game.snapshot.hold);
  expect([game.canMove, game.time()]).toEqual([false, game.state.time]);
  expect([await game.turn(), game.snapshot.hold]).toEqual([true, null]);
});

test("a stage is resumed before what was asked for while away", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  const game = await client.playStage(BUBBLE);
  await relay.keepAway(client);
  const resigned = codeOf(game.resign());
  await relay.letBack(client);
  expect(await resigned).toBe("done");

  await client.playStage(SWAP);
  await relay.keepAway(client);
  const created = client.request({ create_room: {} });
  await relay.letBack(client);
  await created;
  await client.request({ chat: { text: "Still here" } });
  expect(client.game).toBe(null);
});

test("a resume that finds the server busy is tried again", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  const game = await client.playStage(BUBBLE);
  await relay.keepAway(client);
  relay.up = (message) => {
    const isFirst = message.request?.message.resume && relay.asked("resume").length === 0;
    return isFirst ? { request: { ...message.request, message: { stand: {} } } } : message;
  };
  relay.down = (message) => {
    if (message.answer?.refusal) message.answer.refusal.code = "rate_limited";
    return message;
  };
  await relay.letBack(client);
  await game.play(UP);
  expect(relay.asked("resume").length).toBe(2);
});

/** A client that comes back leaves the account to another that is still connected. */
async function hangUp(client) {
  client.close();
  await expect.poll(async () => (await client.api.activity()).connected_at).toBeNull();
}

test("a stage that ends while we are away gets its outcome", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  const game = await client.playStage(BUBBLE);
  await relay.keepAway(client);
  const move = codeOf(game.play(UP));
  const elsewhere = await connect(undefined, { token: client.token });
  await (await elsewhere.playStage(BUBBLE)).resign();
  await hangUp(elsewhere);
  await relay.letBack(client);
  expect((await game.finished).result.reason).toBe("resigned");
  expect([client.game === game, await game.turn(), await move]).toEqual([true, false, "no_answer"]);
});

test("a stage is not resumed over a room that was entered elsewhere", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  const game = await client.playStage(BUBBLE);
  await relay.keepAway(client);
  const elsewhere = await connect(undefined, { token: client.token });
  await elsewhere.request({ create_room: { game: "swap" } });
  await hangUp(elsewhere);
  await relay.letBack(client);
  expect(await codeOf(game.finished)).toBe("game_gone");
  await client.request({ chat: { text: "Still here" } });
});

test("moves past the pace wait their turn instead of being refused", async ({ connect, limited }) => {
  const [owner, friend] = [await connect(limited), await connect(limited)];
  await owner.request({ create_room: { game: "bubble" } });
  await friend.request({ join_room: { code: owner.room.code, game: "bubble" } });
  await Promise.all([owner, friend].map((client) => client.request({ ready: { ready: true } })));
  const game = await owner.until(() => owner.game);
  expect(game.snapshot.pace).toEqual({ per_second: 1, burst: 2 });
  await game.turn();
  const moves = [1, 2, 3, 4].map(() => codeOf(game.play(EXCHANGE)));
  expect(await Promise.all(moves)).toEqual(Array(4).fill("done"));
});

test("in a stall the clock stands and moves wait", async ({ connect, relay, folder }) => {
  const client = await connect(relay.url);
  const game = await client.playStage(BUBBLE);
  const hold = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1]); db.execute("BEGIN IMMEDIATE"); print(flush=True); sys.stdin.read()`;
  const lock = spawn("python3", ["-c", hold, join(folder, "popfall.db")]);
  const moves = [];
  try {
    await once(lock.stdout, "data");
    moves.push(game.play(EXCHANGE));
    await client.until(() => client.stalled);
    const time = game.time();
    moves.push(game.play(EXCHANGE));
    client.wake();
    await next(client, "change");
    expect([game.time(), game.canMove, relay.asked("move").length]).toEqual([time, false, 1]);
  } finally {
    lock.stdin.end();
  }
  await Promise.all(moves);
  expect([client.stalled, game.seat.counter]).toEqual([false, 2]);
});
