// What a stage shows is what the server counts.

import { expect, SERVER_DOWN, test } from "./support/fixtures.js";

test("a goal of clearing counts the bubbles that missed shots add", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/tiny/1-bubble" });
  await player.shootAt({ q: 3, r: 1 });
  expect(player.seat.board.bubble.bubbles).toHaveLength(5);
  await expect(player.page.locator(".goals strong")).toHaveText("5");
});

test("the star bar lights the star that any win earns", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/high-stars" });
  await player.popBothPairs();
  await expect(player.dialog.getByRole("img")).toHaveAccessibleName("1 of 3 stars");
  await expect(player.page.locator(".star-bar .earned")).toHaveCount(1);
});

test("a lost boss shows the health that it has left", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/bubble/boss" });
  await player.mayMove();
  await player.giveUp();
  await expect(player.dialog).toContainText(`${player.seat.goals[0].target} health left`);
});

test("a timed stage says that its menu stops no clock, and ends on no seconds", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/timed/short", prepare: (page) => page.clock.install() });
  await player.press("Menu");
  await player.sees("The clock keeps running.");
  await player.sees("Time ran out.");
  await expect(player.page.locator(".counter")).toHaveText("0Seconds");
});

test("one of anything is singular", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/tiny/1-bubble" });
  for (const q of [2, 3, 4]) await player.shootAt({ q, r: 0 });
  await expect(player.page.locator(".counter")).toHaveText("1Shot");
});

test("a timed stage counts down before it goes on after a restart", async ({ server, arrive }) => {
  const player = await arrive({ at: "#/stage/timed/easy", expected: SERVER_DOWN });
  await player.swapByTaps();
  await server.stop("SIGKILL");
  await server.start();
  await player.sees("Play goes on in");
  await player.swapByTaps();
  expect(player.seat.counter).toBe(2);
});

test("a half-played stage is continued, and leaves no words behind for a screen reader", async ({ arrive }) => {
  const player = await arrive();
  await player.press("Play Bubble: Stage 1");
  await player.move(() => player.board.click());
  await expect(player.page.locator("[aria-live]")).toContainText("Loaded");
  for (const name of ["Menu", "Map", "1. First light, 0 of 3 stars"]) await player.press(name);
  await expect(player.dialog.getByRole("link", { name: "Continue" })).toBeVisible();
  await expect(player.page.locator("[aria-live]")).toBeEmpty();
  for (const name of ["Close", "Back", "Play Bubble: Continue, Stage 1"]) await player.press(name);
  await expect(player.page.locator(".counter strong")).toHaveText("29");
});

test("in Korean a guest has a Korean name, and shots are not called bubbles", async ({ arrive }) => {
  const player = await arrive({ locale: "ko-KR" });
  await expect(player.page.locator(".account-chip")).toHaveText(/^[가-힣 ]+\d+$/);
  await player.press("버블 시작: 스테이지 1");
  await expect(player.page.locator(".counter")).toHaveText("30남은 횟수");
});
