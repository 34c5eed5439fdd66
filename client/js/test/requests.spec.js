// Requests, waits and topics.

import { BUBBLE, codeOf, expect, SWAP, test } from "./support/fixtures.js";

test("a refusal rejects its own request, with the server's code and words", async ({ connect }) => {
  const client = await connect();
  const requests = [{ leave_room: {} }, { create_room: {} }, { dance: {} }, { chat: { text: "" } }];
  const codes = await Promise.all(requests.map((message) => codeOf(client.request(message))));
  expect(codes).toEqual(["not_in_room", "done", "malformed", "bad_text"]);
  const refusal = { name: "Refused", code: "unknown_stage", message: "There is no such stage." };
  await expect(client.playStage("nowhere")).rejects.toMatchObject(refusal);
});

test("when answers are lost, only what is safe to repeat is sent again", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  await client.request({ create_room: {} });
  const codes = [];
  const requests = [
    { sit: { game: "swap" } },
    { chat: { text: "Once" } },
    { add_bot: { game: "swap", skill: "easy" } },
  ];
  await relay.loseAnswers(3, () => codes.push(...requests.map((message) => codeOf(client.request(message)))));
  expect(await Promise.all(codes)).toEqual(["done", "no_answer", "no_answer"]);
  expect(["sit", "chat", "add_bot"].map((kind) => relay.asked(kind).length)).toEqual([2, 1, 1]);
  expect(client.room.members.length).toBe(2);
});

test("a stage is asked for again when its answer is lost, but a restart is not", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  const codes = [];
  for (const restart of [false, true]) {
    await relay.loseAnswers(1, () => codes.push(codeOf(client.playStage(SWAP, { restart }))));
    await codes.at(-1);
  }
  expect(await Promise.all(codes)).toEqual(["done", "no_answer"]);
});

test("a search ends with its socket, which is all that cancelling it asks", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  await client.request({ search: { queue: "swap", game: "swap" } });
  relay.up = () => null;
  const cancelled = codeOf(client.request({ cancel_search: {} }));
  relay.cut();
  expect([await cancelled, client.search]).toEqual(["done", null]);
});

test("a request that breaks the socket, or cannot be written, holds up no other", async ({ connect }) => {
  const client = await connect();
  expect(await codeOf(client.request({ join_room: { code: "A".repeat(5000) } }))).toBe("no_answer");
  await expect(client.request({ chat: { text: 1n } })).rejects.toThrow(TypeError);
  await client.playStage(BUBBLE);
});

test("a request that is given up before it leaves is never sent", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  await expect(client.request({ stand: {} }, { signal: AbortSignal.abort("before") })).rejects.toBe("before");
  await relay.keepAway(client);
  const patience = new AbortController();
  const stage = client.playStage(SWAP, { signal: patience.signal });
  patience.abort("meanwhile");
  await expect(stage).rejects.toBe("meanwhile");
  await relay.letBack(client);
  await client.request({ create_room: {} });
  expect([relay.asked("stand"), relay.asked("play_stage")]).toEqual([[], []]);
});

test("a wait ends with its signal, its own error, or the client", async ({ connect }) => {
  const client = await connect();
  const patience = new AbortController();
  const waits = [
    client.until(() => false, { signal: patience.signal }),
    client.until(() => client.room?.members[5].ready),
    client.until(() => false),
  ].map(codeOf);
  patience.abort("enough");
  await client.request({ create_room: {} });
  const unanswered = codeOf(client.request({ stand: {} }));
  client.close();
  expect(await Promise.all(waits)).toEqual(["enough", expect.any(TypeError), "closed"]);
  expect([await unanswered, await codeOf(client.playStage(SWAP))]).toEqual(["closed", "closed"]);
});

test("a listener ends with its signal, even one that has already aborted", async ({ connect }) => {
  const client = await connect();
  const [heard, listening] = [[], new AbortController()];
  client.on("game", () => heard.push("never"), AbortSignal.abort());
  client.on("game", ({ stage }) => heard.push(stage), listening.signal);
  await client.playStage(SWAP);
  listening.abort();
  await client.playStage(BUBBLE);
  expect(heard).toEqual([SWAP]);
});

test("a topic is followed across a reconnection, until its last follower stops", async ({ connect, relay }) => {
  const [client, host] = [await connect(relay.url), await connect()];
  const [first, second] = [0, 1].map(() => ({ bodies: [], following: new AbortController() }));
  for (const { bodies, following } of [first, second])
    await client.follow("rooms", (body) => bodies.push(body), { signal: following.signal });
  expect(second.bodies).toEqual([[]]);
  second.following.abort();
  await relay.keepAway(client);
  await relay.letBack(client);
  await host.request({ create_room: { settings: { public: true } } });
  await client.until(() => first.bodies.at(-1)[0]?.code === host.room.code);
  expect([second.bodies, relay.asked("unfollow")]).toEqual([[[]], []]);
  first.following.abort();
  await relay.until(() => relay.asked("unfollow").length === 1);
});

test("a topic that was refused or given up is not followed later", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  expect(await codeOf(client.follow("weather", () => {}))).toBe("not_found");
  expect(await codeOf(client.follow("rooms", () => {}, { signal: AbortSignal.abort("no") }))).toBe("no");
  await relay.keepAway(client);
  await relay.letBack(client);
  await client.playStage(SWAP);
  expect(relay.asked("follow")).toEqual([{ topic: "weather" }]);
});
