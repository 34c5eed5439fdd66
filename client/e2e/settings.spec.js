// Settings, and the explanations of what is new.

import { expect, PHONE, test } from "./support/fixtures.js";

test("keys are changed from within a game, and stay changed", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/every-bubble" });
  const { keyboard } = player.page;
  await player.mayMove();
  for (const name of ["Menu", "Settings", "Shoot, or pick up: Space"]) await player.press(name);
  await keyboard.press("j");
  await player.press("Left: A");
  await keyboard.press("F5");
  await player.sees("That key is the browser’s");
  await player.press("Exchange: None");
  await keyboard.press("f");
  await player.sees("F is the only key for “Feed the orb”.");
  await player.press("Exchange: None");
  await keyboard.press("Escape");
  await player.press("Close");
  await player.sees("and press J.");

  await player.page.reload();
  await player.mayMove();
  await keyboard.press("Space");
  await player.move(() => keyboard.press("x"));
  await player.move(() => keyboard.press("j"));
  expect(player.moves.map(({ action }) => Object.keys(action)[0])).toEqual(["exchange", "shoot"]);
});

test("the aim speed scales how far a held key turns", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/every-bubble", prepare: (page) => page.clock.install() });
  const { clock, keyboard } = player.page;
  async function sweep(key) {
    await player.mayMove();
    await clock.pauseAt((await player.page.evaluate(() => Date.now())) + 5000);
    await keyboard.down(key);
    await clock.runFor(600);
    await keyboard.up(key);
    await clock.resume();
    await player.move(() => keyboard.press("Space"));
    return player.moves.at(-1).action.shoot.angle;
  }
  const usual = await sweep("ArrowRight");
  for (const name of ["Menu", "Settings"]) await player.press(name);
  await player.page.getByLabel("Aim speed").fill("2");
  await player.press("Close");
  expect((usual - (await sweep("ArrowLeft"))) / usual).toBeCloseTo(2, 0);
});

test("language, motion and volume take effect at once, in every tab", async ({ arrive }) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const connect = GainNode.prototype.connect;
      GainNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) window.masterGain = this.gain;
        return connect.call(this, to);
      };
    });
  const player = await arrive({ at: "#/settings", prepare });
  const home = await player.openTab("#/");
  const animations = () => home.page.evaluate(() => document.getAnimations().length);
  await expect.poll(animations).toBeGreaterThan(0);
  await player.page.getByLabel("Reduced").check();
  await expect.poll(animations).toBe(0);
  await player.page.getByLabel("Volume").fill("0.5");
  await player.page.getByLabel("한국어").check();
  await home.sees("터뜨리고, 맞추고");
  await expect.poll(() => player.page.evaluate(() => window.masterGain?.value)).toBe(0.25);
});

test("each control, goal and piece is explained once, without moving the board", async ({ arrive }) => {
  const player = await arrive({ at: "#/stage/open/every-bubble", ...PHONE });
  const tip = player.page.getByRole("note");
  await player.sees("Drag to aim");
  const board = await player.board.boundingBox();
  const told = [];
  while (await tip.getByRole("button").isVisible()) {
    told.push(await tip.textContent());
    await tip.getByRole("button").press("Enter");
    await expect(tip).not.toHaveText(told.at(-1));
    expect(await player.board.boundingBox()).toEqual(board);
  }
  for (const subject of [
    "costs a shot",
    "ceiling",
    "Empty the board",
    "fairy",
    "bomb",
    "line blast",
    "duo",
    "stone",
    "exchange",
  ])
    expect(
      told.filter((text) => text.includes(subject)),
      subject,
    ).toHaveLength(1);

  await player.page.reload();
  await player.mayMove();
  await expect(tip).toHaveText("Clear every bubble");
  for (const name of ["Menu", "How to play"]) await player.press(name);
  await expect(player.dialog.getByRole("listitem")).toHaveText(told);
  for (const name of ["Close", "Menu", "Settings", "Explain things again", "Close"]) await player.press(name);
  await expect(tip).toHaveText(told[0]);
});

test("every goal has its explanation", async ({ server, arrive }) => {
  const goals = (await server.api("GET", "stages")).flatMap(({ goals }) => goals);
  const { page } = await arrive();
  const unexplained = await page.evaluate(async (goals) => {
    const { lessonsFor } = await import("./play/lessons.js");
    const lessons = lessonsFor({ goals, board: { swap: { rows: [] } } }, {});
    return goals.filter(({ kind }) => !lessons.includes(kind));
  }, goals);
  expect(new Set(goals.map(({ kind }) => kind)).size).toBe(8);
  expect(unexplained).toEqual([]);
});

test("someone whose first game is a match is told the controls in the lobby and the countdown", async ({ arrive }) => {
  const player = await arrive();
  await player.createRoom();
  await player.sees("Click to shoot");
  for (const name of ["Add a bot", "Add", "I’m ready"]) await player.press(name);
  await expect(player.page.locator(".herald")).toContainText("Click to shoot");
});
