// A tab in the background: its timers are slow or stopped, and it draws no frames.

import { expect, test } from "./support/fixtures.js";

const prepare = (page) => page.clock.install();
const pings = (person) => person.sent.filter((message) => message.ping).length;

/** From now on the page's timers and frames run only when the test lets them. Its socket is still read. */
async function hide({ page }) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
}

/** Ten minutes pass without a timer, and the page hears that it is shown before any of them fires. */
async function showMuchLater({ page }) {
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 600_000;
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

test("the server keeps a tab whose timers have stopped, while it drops a silent one", async ({
  server,
  gateway,
  arrive,
}) => {
  await server.stop();
  await server.start("--silence-seconds", "3");
  const sleeper = await arrive({ prepare });
  const code = (await sleeper.createRoom()).split("/").at(-1);
  await hide(sleeper);

  // This one speaks last, so by the time that it is dropped the sleeper has been quiet for longer.
  const silent = await arrive({ at: `${gateway.url}#/room/${code}`, prepare });
  await silent.sees("Invite friends");
  await hide(silent);
  const before = sleeper.sent.length;
  await silent.press("Hello!");
  await sleeper.sees("Hello!");
  gateway.goSilent();
  const connected = () =>
    sleeper
      .heard("room")
      .at(-1)
      .members.map((member) => member.connected);
  await expect.poll(connected).toEqual([true, false]);
  expect(sleeper.sent).toHaveLength(before);

  await sleeper.page.clock.resume();
  await sleeper.press("Good luck!");
  await expect(sleeper.page.getByRole("log")).toContainText("Good luck!");
  expect(sleeper.heard("welcome")).toHaveLength(1);
});

test("a tab whose timers fire once a minute keeps its socket, though an answer is unread", async ({
  gateway,
  arrive,
}) => {
  const player = await arrive({ at: `${gateway.url}#/stage/open/long-swap`, prepare });
  await player.mayMove();
  await hide(player);
  for (let round = 0; round < 3; round++) {
    gateway.holdAnswers();
    for (let minute = 0; minute < 2; minute++) await player.page.clock.fastForward("01:00");
    gateway.releaseAnswers();
    await expect.poll(() => player.heard("pong").length - pings(player)).toBe(0);
  }
  await player.page.clock.resume();
  await player.swapByTaps();
  expect(player.heard("welcome")).toHaveLength(1);
});

test("a socket that died while the tab slept is replaced when it is shown", async ({ gateway, arrive }) => {
  const player = await arrive({ at: `${gateway.url}#/stage/open/long-swap`, prepare });
  await player.mayMove();
  await hide(player);
  await expect.poll(() => player.heard("pong").length - pings(player)).toBe(0);
  gateway.goSilent();
  await showMuchLater(player);
  await player.page.clock.resume();
  await expect.poll(() => player.heard("welcome").length).toBe(2);
  await player.swapByTaps();
});

test("the first frame after a sleep shows the present, not what was missed", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/long-swap", prepare });
  await player.mayMove();
  await hide(player);
  await player.swapByDrag();
  await showMuchLater(player);
  await player.page.clock.runFor(20);
  await expect(player.board).toHaveAttribute("data-checksum", String(player.seat.checksum));
});
