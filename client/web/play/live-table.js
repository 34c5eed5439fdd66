// A table that follows a game in play, under the bar that stages and matches share.

import { t } from "../text/text.js";
import { button, iconButton, muteButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { latencyDisplay } from "../ui/page.js";
import { connectInput } from "./input.js";
import { Table } from "./table.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** How long the last move's sparks have before the result covers them. */
const LAST_LOOK_MS = 950;

/**
 * @param {import("../game/live-game.js").LiveGame} game
 * @param {object} options
 * @param {HTMLElement} options.title
 * @param {Child[]} [options.extras] more for the bar
 * @param {() => Child[]} options.menu
 * @param {(outcome: Wire.Outcome) => void} options.onResult called once the boards have shown the end
 * @param {AbortSignal} signal
 */
export function liveTable(game, { title, extras = [], menu, onResult }, signal) {
  const table = new Table(game.snapshot, () => game.time(), signal);
  game.on("snapshot", (snapshot) => table.show(snapshot), signal);
  game.on("diff", (diff) => table.apply(diff), signal);
  if (game.snapshot.you !== null) connectInput(table, game, game.snapshot.you, signal);

  let lastLook = LAST_LOOK_MS;
  table.on("frame", (elapsed) => {
    if (!game.outcome || !table.settled || lastLook <= 0) return;
    lastLook -= elapsed;
    if (lastLook > 0) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    onResult(game.outcome);
  });

  function openMenu() {
    const board = game.seat?.board;
    const input = matchMedia("(pointer: coarse)").matches ? "Touch" : "Controls";
    const help = board && h("p.note", null, t(`${"bubble" in board ? "bubble" : "swap"}${input}`));
    const dialog = openDialog(
      { title: t("menu"), signal },
      h(
        "div.stack",
        null,
        button(t("keepPlaying"), () => dialog.close(), "primary", "play"),
        ...menu(),
      ),
      help,
    );
  }
  /** @param {KeyboardEvent} event */
  function onEscape(event) {
    if (event.code !== "Escape" || event.defaultPrevented || document.querySelector("dialog")) return;
    event.preventDefault();
    openMenu();
  }
  addEventListener("keydown", onEscape, { signal });

  const bar = h(
    "header.top-bar",
    null,
    iconButton("menu", t("menu"), openMenu),
    title,
    latencyDisplay(signal),
    ...extras,
    muteButton(),
  );
  return { table, element: h("div.play", null, bar, table.element) };
}
