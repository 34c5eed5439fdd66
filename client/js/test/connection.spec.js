// Connecting, staying connected, and ending.

import { Client } from "popfall";
import { Gateway } from "../../e2e/support/network.js";
import { BUBBLE, codeOf, expect, runProgram, test, UP } from "./support/fixtures.js";

test("a guest is welcomed, and its token brings the same account back", async ({ server, connect }) => {
  const client = new Client(server.url);
  const statuses = [];
  client.on("change", () => statuses.push([client.status, client.account !== null].join()));
  client.open();
  await client.playStage(BUBBLE);
  expect([client.latency, client.server]).toEqual([expect.any(Number), await client.api.server()]);
  client.close();
  expect([...new Set(statuses)]).toEqual(["connecting,false", "online,true", "closed,true"]);
  expect((await connect(server.url, { token: client.token })).account).toEqual(client.account);
});

test("addresses are taken as people type them", async ({ server, connect }) => {
  const gateway = await Gateway.start(server.port, "/games/popfall/");
  try {
    for (const base of [server.url, gateway.url]) {
      const bare = base.slice("http://".length, -1);
      const typed = [bare, ` ${base}\n`, `HTTP://${bare}//`, `ws://${bare}/ws`, `${base}api/v1/`, new URL(base)];
      for (const address of [...typed, `${base}#/room/ABCDEF`, `${bare}/index.html?from=https://example.org`]) {
        const client = await connect(address);
        expect(await client.api.me(), String(address)).toEqual(client.account);
      }
    }
  } finally {
    gateway.stop();
  }
});

test("connect rejects for a bad token, and for a server that is not there", async ({ server }) => {
  expect(await codeOf(Client.connect(server.url, { token: "wrong" }))).toBe("bad_token");
  await server.stop();
  expect(await codeOf(Client.connect(server.url))).toBe("unreachable");
});

test("a client that is replaced stays closed until it is opened", async ({ connect }) => {
  const first = await connect();
  const game = await first.playStage(BUBBLE);
  const second = await connect(undefined, { token: first.token });
  expect([await codeOf(game.finished), await codeOf(first.playStage(BUBBLE))]).toEqual(["replaced", "replaced"]);
  first.wake();
  expect(first.status).toBe("closed");
  first.open();
  expect(await codeOf(second.until(() => false))).toBe("replaced");
});

test("a client that was replaced while it was away leaves the new connection alone", async ({ connect, relay }) => {
  const first = await connect(relay.url);
  await first.until(() => first.latency !== null);
  await relay.keepAway(first);
  const second = await connect(undefined, { token: first.token });
  relay.answerWith = null;
  await first.until(() => first.status !== "reconnecting");
  expect(first.problem?.code).toBe("replaced");
  await second.playStage(BUBBLE);
});

test("a logout closes the client for good", async ({ connect }) => {
  const client = await connect();
  await client.api.logout();
  expect(await codeOf(client.until(() => false))).toBe("bad_token");
});

test("a server that speaks only revision 1 is refused", async ({ relay }) => {
  relay.up = ({ hello }) => ({ hello: { ...hello, revision: 1 } });
  expect(await codeOf(Client.connect(relay.url))).toBe("unsupported_version");
});

test("a blocked origin is told from a server that is down", async ({ server, relay }) => {
  await server.stop();
  await server.start("--allowed-origins", "https://friend.example");
  relay.origin = "https://stranger.example";
  expect(await codeOf(Client.connect(relay.url))).toBe("socket_blocked");
  const client = new Client(relay.url);
  try {
    client.open();
    await client.until(() => client.problem?.code === "socket_blocked");
    relay.origin = "https://friend.example";
    await client.until(() => client.status === "online");
  } finally {
    client.close();
  }
});

test("no socket is tried until the health check passes", async ({ connect, relay }) => {
  const client = await connect(relay.url);
  relay.paths.length = 0;
  await relay.keepAway(client);
  await relay.until(() => relay.paths.length === 2);
  relay.answerWith = 503;
  await client.until(() => client.problem.code === "unavailable");
  expect(new Set(relay.paths)).toEqual(new Set(["/healthz"]));
  await relay.letBack(client);
  expect(relay.paths.slice(-2)).toEqual(["/healthz", "/ws"]);
});

test("a socket that goes silent is given up, and its move sent on the next", async ({ connect, relay }) => {
  const game = await (await connect(relay.url)).playStage(BUBBLE);
  let isSilent = true;
  relay.up = (message) => {
    if (message.hello) isSilent = false;
    return isSilent ? null : message;
  };
  await game.play(UP);
  expect(relay.asked("hello").length).toBe(2);
});

test("a listener may close the client in the middle of a message", async ({ connect }) => {
  const client = await connect();
  const game = await client.playStage(BUBBLE);
  game.on("change", () => client.close());
  expect(await codeOf(client.request({ create_room: {} }))).toBe("closed");
  expect([client.room, client.game]).toEqual([null, null]);
});

test("what a listener throws is reported, and stops nothing", async ({ server }) => {
  const program = `
    const errors = new Set();
    process.on("uncaughtException", ({ message }) => errors.add(message));
    const fail = (name) => () => { throw new Error(name); };
    const client = await Client.connect(address);
    for (const name of ["change", "game", "message"]) client.on(name, fail(name));
    await client.follow("rooms", fail("topic"));
    const game = await client.playStage("${BUBBLE}");
    for (const name of ["diff", "finished"]) game.on(name, fail(name));
    await game.play({ exchange: {} });
    await game.resign();
    client.close();
    console.log(game.outcome.result.reason, [...errors].sort().join());`;
  expect(await runProgram(server.url, program)).toBe("resigned change,diff,finished,game,message,topic");
});

for (const [state, reach] of Object.entries({
  connecting: "",
  "in a game": `(await client.playStage("${BUBBLE}")).play({ exchange: {} }).catch(() => {});`,
  reconnecting: `await client.request({ chat: { text: "a".repeat(5000) } }).catch(() => {});`,
})) {
  test(`the process exits by itself after a close while ${state}`, async ({ server }) => {
    const program = `const client = new Client(address); client.open(); ${reach} console.log(client.status); client.close();`;
    expect(await runProgram(server.url, program)).toBe(state.replace("in a game", "online"));
  });
}

test("the process exits by itself after a close on a dead socket", async ({ server }) => {
  const gateway = await Gateway.start(server.port);
  const program = `
    const client = await Client.connect(address);
    await client.request({ create_room: { settings: { public: true } } }).catch(() => {});
    await client.until(() => client.status === "reconnecting");
    client.close();
    console.log(client.status);`;
  const watcher = await Client.connect(server.url);
  try {
    await watcher.follow("rooms", (rooms) => rooms.length > 0 && gateway.goSilent());
    expect(await runProgram(gateway.url, program)).toBe("closed");
  } finally {
    watcher.close();
    gateway.stop();
  }
});
