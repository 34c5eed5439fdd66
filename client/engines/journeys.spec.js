// The main journeys, each run in Chromium, Firefox and WebKit.

import { once } from "node:events";
import { createServer } from "node:http";
import { findSwap } from "../e2e/support/swaps.js";
import { eventually, expect, test, WINDOW } from "./support/fixtures.js";

/** A browser itself logs these, and a page cannot stop it. */
const SERVER_DOWN = /net::ERR_(CONNECTION|EMPTY_RESPONSE)|status of 502|connection to .*ws:/;
const TOKEN_ENDED = /status of 401/;

const SWAP_GOAL = 300;
const TWO_PAIRS = "tiny/1-bubble";
const [UNDER_THE_REDS, UNDER_THE_GREENS] = [
  { q: 0, r: 1 },
  { q: 6, r: 1 },
];

const shoot = (visitor, cell) => visitor.move(() => visitor.stroke(cell));

async function winTwoPairs(visitor) {
  await shoot(visitor, UNDER_THE_REDS);
  await visitor.seesThePieces();
  await shoot(visitor, UNDER_THE_GREENS);
  await visitor.sees("Stage clear!", "dialog");
}

test("a Bubble stage is won with the mouse, and the next begun by keyboard", async ({ visitor }) => {
  await visitor.go(`#/stage/${TWO_PAIRS}`);
  await visitor.seesThePieces();
  await winTwoPairs(visitor);
  const [progress] = await (await visitor.api()).progress();
  expect(progress).toMatchObject({ id: TWO_PAIRS, attempts: 1, best_score: (await visitor.seat()).score });

  await visitor.press("Next stage");
  await visitor.sees("One pair");
  await visitor.seesThePieces();
  await visitor.move(() => visitor.tab.key(" "));
});

test("a Swap stage is won by a drag and pairs of clicks", async ({ visitor }) => {
  await visitor.go("#/stage/tiny/3-swap");
  await visitor.seesThePieces();
  const byDrag = ({ from, to }) => visitor.stroke(from, to);
  const byClicks = async ({ from, to }) => {
    for (const cell of [from, to]) await visitor.stroke(cell);
  };
  const swap = (how) => visitor.move((board) => how(findSwap(board.swap)));
  await swap(byDrag);
  while ((await visitor.seat()).score < SWAP_GOAL) await swap(byClicks);
  await visitor.sees("Stage clear!", "dialog");
  const [progress] = await (await visitor.api()).progress();
  expect(progress).toMatchObject({ id: "tiny/3-swap", attempts: 1, best_score: (await visitor.seat()).score });
});

test("a Swap stage is played by keyboard", async ({ visitor }) => {
  await visitor.go("#/stage/open/long-swap");
  await visitor.move(async (board) => {
    const { from, to } = findSwap(board.swap);
    const path = { ArrowLeft: 9, ArrowUp: 9, ArrowRight: from.col, ArrowDown: from.row, " ": 1 };
    for (const [key, times] of Object.entries(path))
      for (let left = times; left > 0; left--) await visitor.tab.key(key);
    await visitor.tab.key(to.col > from.col ? "ArrowRight" : "ArrowDown");
  });
  await visitor.sees("39", ".counter strong");
  await visitor.seesThePieces();
});

test("a match against a friend is played, and given up", async ({ visitor, rival }) => {
  for (const name of ["Versus", "Create a room"]) await visitor.press(name);
  const address = () => visitor.tab.evaluate(() => location.hash);
  await eventually(address).toContain("#/room/");
  await rival.request({ join_room: { code: (await address()).split("/").at(-1), game: "swap" } });
  await rival.request({ ready: { ready: true } });
  await visitor.sees(rival.account.name);
  await visitor.press("I’m ready");

  const game = await rival.until(() => rival.game);
  await game.turn();
  await game.play({ swap: findSwap(game.seat.board.swap) });
  await shoot(visitor, { q: 0, r: 8 });
  await eventually(() => game.state.seats.map(({ counter }) => counter), "moves that the rival saw").toEqual([1, 1]);

  for (const name of ["Menu", "Give up"]) await visitor.press(name);
  await visitor.sees("You will forfeit this match.");
  await visitor.press("Give up");
  await visitor.sees("Defeat", "dialog");
  expect((await game.finished).result.seats.map(({ place }) => place)).toEqual([2, 1]);
});

test("an account keeps its stars across logging out and in", async ({ visitor }) => {
  const me = async () => (await visitor.api()).me().catch(() => null);
  await visitor.go(`#/stage/${TWO_PAIRS}`);
  await winTwoPairs(visitor);
  await visitor.press("Set a password");
  await visitor.fill("Nickname", "Pip");
  await visitor.tab.key("Enter");
  await visitor.sees("Name saved.");
  await visitor.fill("New password", "correct horse");
  await visitor.press("Set a password");
  await visitor.sees("Pip", ".offer");
  expect(await me()).toMatchObject({ name: "Pip", registered: true });

  const before = await visitor.api();
  // A request in the background may cross the logout.
  visitor.expected = TOKEN_ENDED;
  await visitor.press("Log out");
  await eventually(me).toMatchObject({ registered: false });
  await expect(before.me()).rejects.toMatchObject({ code: "bad_token" });
  await visitor.fill("Name", "pip");
  await visitor.fill("Password", "correct horse");
  await visitor.press("Log in");
  await eventually(me).toMatchObject({ name: "Pip" });

  await visitor.arrive();
  await visitor.sees("Pip");
  expect(await (await visitor.api()).progress()).toMatchObject([{ id: TWO_PAIRS, attempts: 1 }]);
});

// WebKit takes no unprefixed `user-select`.
test("a drag from a board across the meters selects no text", async ({ visitor }) => {
  await visitor.go("#/stage/open/every-bubble");
  await visitor.mayMove();
  const { x, y, width, height } = await visitor.box();
  const inside = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  for (const corner of [
    { x: 2, y: 2 },
    { x: WINDOW.width - 2, y: WINDOW.height - 2 },
  ]) {
    await visitor.tab.stroke([inside, { ...inside, x: inside.x + 20 }, corner]);
    expect(await visitor.tab.evaluate(() => String(getSelection()))).toBe("");
  }
});

test.describe("when the server is killed", () => {
  test.beforeEach(({ visitor }) => {
    visitor.expected = SERVER_DOWN;
  });

  test("a stage goes on after its restart", async ({ server, visitor }) => {
    await visitor.go(`#/stage/${TWO_PAIRS}`);
    await shoot(visitor, UNDER_THE_REDS);
    await server.stop("SIGKILL");
    await visitor.sees("Reconnecting…", "#banner");
    await server.start();
    await visitor.seesThePieces();
    await shoot(visitor, UNDER_THE_GREENS);
    await visitor.sees("Stage clear!", "dialog");
    expect(await (await visitor.api()).progress()).toMatchObject([{ id: TWO_PAIRS, attempts: 1 }]);
  });

  // Each failed handshake makes Firefox hold the next one back for longer, up to a minute.
  test("the page opens no socket until it is back", async ({ server, visitor }) => {
    await visitor.go(`#/stage/${TWO_PAIRS}`);
    await visitor.mayMove();
    await server.stop("SIGKILL");
    const asked = [];
    const proxy = createServer(({ url }, response) => {
      asked.push(url);
      response.writeHead(502, { connection: "close" }).end();
    });
    await once(proxy.listen(server.port, "127.0.0.1"), "listening");
    try {
      await eventually(() => asked.filter((url) => ["/healthz", "/ws"].includes(url)).length).toBeGreaterThan(2);
    } finally {
      proxy.close().closeAllConnections();
    }
    expect(asked).not.toContain("/ws");
    await server.start();
    await shoot(visitor, UNDER_THE_REDS);
  });
});
