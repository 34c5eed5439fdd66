// In a match, the board says what each move made, and why.

import { expect, test } from "./support/fixtures.js";

/** Collects the words that the page paints on its canvases. */
const prepare = (page) =>
  page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.painted = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.painted.add(text);
      return fillText.call(this, text, ...place);
    };
  });

const paintedOn = ({ page }) => page.evaluate(() => [...window.painted]);

test("a plain shot is said to hurry the pressure", async ({ arrive }) => {
  const player = await arrive({ prepare });
  await player.createRoom();
  for (const name of ["Add a bot", "Add", "I’m ready"]) await player.press(name);
  const steps = () =>
    player
      .heard("diff")
      .flatMap(({ boards }) => boards.filter(({ seat }) => seat === 0))
      .flatMap(({ steps }) => steps);
  while (!steps().some(({ worth }) => worth?.size === 0)) await player.move(() => player.board.click());
  await expect.poll(() => paintedOn(player)).toContain("Plain: pressure comes sooner");
});

for (const game of ["Bubble", "Swap"]) {
  test(`a strong move in ${game} shows its size, bank, chain and attack`, async ({ arrive }) => {
    const strengthen = (page) =>
      page.routeWebSocket(/ws$/, (route) =>
        route
          .connectToServer()
          .onMessage((text) =>
            route.send(
              text.replace(
                /\{"worth":\{.*?\}\}/,
                '{"streak":{"count":3}},{"worth":{"size":9,"banked":true,"garbage":7}}',
              ),
            ),
          ),
      );
    const player = await arrive({ prepare: (page) => prepare(page).then(() => strengthen(page)) });
    await player.createRoom();
    await player.page.getByRole("radio", { name: game }).check();
    for (const name of ["Add a bot", "Add", "I’m ready"]) await player.press(name);
    await (game === "Swap" ? player.swapByDrag() : player.move(() => player.board.click()));
    await expect.poll(() => paintedOn(player)).toContain("Size 9 · Bank · Chain 3: attack 7");
  });
}
