// Playing alone: input, results, language and replays.

import { expect, PHONE, REFUSED_REQUEST, test } from "./support/fixtures.js";
import { findSwap } from "./support/swaps.js";

test("Bubble is played to a loss and a retry by keyboard alone", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/tiny/1-bubble" });
  const { keyboard } = player.page;
  await player.move(() => keyboard.press("x"));
  expect(player.seat.board.bubble).toMatchObject({ loaded: "G", next: "R" });
  await expect(player.page.locator("[aria-live]")).toHaveText("Loaded: green square. Next: red heart.");
  await keyboard.press("ArrowRight");
  await player.move(() => keyboard.press("Space"));
  expect(player.moves.at(-1).action.shoot.angle).toBeGreaterThan(0);
  while (!player.over) await player.move(() => keyboard.press("Space"));
  await expect(player.dialog).toContainText("No moves were left.");
  await expect(player.page.getByRole("button", { name: "Try again" })).toBeEnabled();
  await player.dialog.evaluate((dialog) => dialog.addEventListener("click", () => dialog.classList.add("pressed")));
  await keyboard.press("Space");
  await expect(player.dialog).not.toHaveClass(/pressed/);
  await keyboard.press("Enter");
  await expect(player.page.locator(".counter strong")).toHaveText("4");
  await keyboard.press("Escape");
  await expect(player.dialog).toContainText("Start over");
});

test("Swap is played by keyboard alone, with reduced motion", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/long-swap", reducedMotion: "reduce" });
  const { keyboard } = player.page;
  await player.mayMove();
  const { from, to } = findSwap(player.seat.board.swap);
  const path = { ArrowLeft: 9, ArrowUp: 9, ArrowRight: from.col, ArrowDown: from.row, Space: 1 };
  for (const [key, times] of Object.entries(path))
    for (let press = 0; press < times; press++) await keyboard.press(key);
  await expect(player.page.locator("[aria-live]")).toContainText(`column ${from.col + 1}, row ${from.row + 1}`);
  await player.move(() => keyboard.press(to.col > from.col ? "ArrowRight" : "ArrowDown"));
  await expect(player.page.locator(".counter strong")).toHaveText("39");
  expect(await player.page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("an idle Swap player is given a hint that works", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/long-swap" });
  await expect.poll(() => player.heard("hint").length, { timeout: 60_000 }).toBe(1);
  await player.move(() => player.drag(player.heard("hint")[0]));
  expect(player.seat.moves_left).toBe(39);
});

test("the launcher's buttons exchange and feed, and letting go below it fires nothing", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/every-bubble" });
  await player.mayMove();
  const { x, y, width, height } = await player.board.boundingBox();
  await player.page.mouse.move(x + width / 2, y + height / 2);
  await player.page.mouse.down();
  await player.page.mouse.move(x + width / 2, y + height - 8);
  await player.page.mouse.up();
  await player.move(() => player.press("Exchange with the next bubble"));
  await player.move(() => player.press("Feed this bubble to the orb"));
  expect(player.moves.map(({ action }) => action)).toEqual([{ exchange: {} }, { feed: {} }]);
  expect(player.seat.board.bubble.charge).toBeGreaterThan(0);
  await player.caughtUp();
});

test("a Korean browser gets Korean, and the choice of language and mute is remembered", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/tiny/2-bubble", locale: "ko-KR", ...PHONE });
  await player.sees("앞 스테이지를 깨면 열려요.");
  await expect(player.page.locator("html")).toHaveAttribute("lang", "ko");
  await player.press("홈");
  await player.press("소리 끄기");
  await player.press("English");
  await player.page.reload();
  await expect(player.page.getByRole("button", { name: "Mute sound" })).toHaveAttribute("aria-pressed", "true");
});

test("an address that leads nowhere gets a sentence", async ({ server, arrive }) => {
  const player = await arrive({ expected: REFUSED_REQUEST });
  const sentences = {
    "stage/no/such": "There is no such stage.",
    "room/ZZZZZZ": "No room has that code.",
    "replay/000000000000": "There is no such replay.",
    "player/000000000000": "There is no such player.",
    [`stage/${"long".repeat(2000)}`]: "There is no such stage.",
    "map/nothing": "There are no stages here.",
    "constructor/%E0": "Pop, swap and battle",
  };
  for (const [path, sentence] of Object.entries(sentences)) {
    await player.page.goto(`${server.url}#/${path}`);
    await player.sees(sentence);
  }
});

for (const stage of ["open/every-bubble", "open/every-piece", "bubble/boss"]) {
  test(`a replay of ${stage} seeks, and plays to the server's last board`, async ({ server, arrive }) => {
    const { replay } = await server.command("bot", "--stage", stage, "--fast");
    const { snapshot, diffs } = await server.api("GET", `replays/${replay}/diffs`);
    const [first, last] = [snapshot.state.seats[0], diffs.flatMap(({ boards }) => boards).at(-1)].map(({ checksum }) =>
      String(checksum),
    );
    const viewer = await arrive({ at: `#/replay/${replay}` });
    const [board, slider] = [viewer.page.locator(".board"), viewer.page.getByRole("slider")];
    await slider.press("End");
    await expect(viewer.page.locator(".ending")).toBeVisible();
    await expect(board).toHaveAttribute("data-checksum", last);
    await slider.press("Home");
    await expect(board).toHaveAttribute("data-checksum", first);
    await expect(viewer.page.locator(".ending")).toBeHidden();
    for (const name of ["Speed 1×", "Speed 2×", "Play"]) await viewer.press(name);
    await expect(viewer.page.locator(".ending")).toBeVisible({ timeout: 90_000 });
    await expect(board).toHaveAttribute("data-checksum", last);
  });
}

test("a paused replay stands still, and has a link to share", async ({ server, arrive }) => {
  const { replay } = await server.command("bot", "--stage", "open/long-swap", "--fast");
  const viewer = await arrive({ at: `#/replay/${replay}` });
  const position = () => viewer.page.getByRole("slider").inputValue();
  await viewer.press("Pause");
  const paused = await position();
  await viewer.press("Share replay");
  await expect(viewer.page.getByLabel("Replay link")).toHaveValue(`${server.url}#/replay/${replay}`);
  await viewer.press("Close");
  expect(await position()).toBe(paused);
  await viewer.press("Play");
  await expect.poll(position).not.toBe(paused);
});

test("in blitz a press finishes the animation that is running", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/swap/blitz", prepare: (page) => page.clock.install() });
  const { clock, mouse } = player.page;
  await player.mayMove();
  // With the page's clock stopped, nothing but the press can move the animation on.
  await clock.pauseAt((await player.page.evaluate(() => Date.now())) + 2000);
  await player.swapByDrag();
  await clock.runFor(40);
  await expect(player.board).toHaveAttribute("data-checksum", "");
  await mouse.down();
  await clock.runFor(40);
  await expect(player.board).toHaveAttribute("data-checksum", String(player.seat.checksum));
});

test("on a wide screen a replay's counter keeps clear of its title", async ({ server, arrive }) => {
  const { replay } = await server.command("bot", "--stage", "tiny/1-bubble", "--fast");
  const { page } = await arrive({ at: `#/replay/${replay}`, viewport: { width: 1280, height: 720 } });
  const [counter, bar] = [await page.locator(".counter").boundingBox(), await page.locator(".top-bar").boundingBox()];
  expect(counter.y).toBeGreaterThan(bar.y + bar.height);
});
