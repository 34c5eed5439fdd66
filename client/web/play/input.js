// Hands the pointer and the keyboard to the controls of the player's own board.

import { BubbleControls } from "../bubble/bubble-controls.js";
import { BubbleView } from "../bubble/bubble-view.js";
import { SwapControls } from "../swap/swap-controls.js";
import { SwapView } from "../swap/swap-view.js";

/** @type {(table: import("./table.js").Table, game: import("../game/live-game.js").LiveGame, you: number, signal: AbortSignal) => void} */
export function connectInput(table, game, you, signal) {
  const { field, element } = table.seats[you];
  /** @type {BubbleControls | SwapControls} */
  let controls;

  function attach() {
    const view = table.views[you];
    for (const hotspot of controls?.hotspots ?? []) hotspot.element.remove();
    controls = view instanceof BubbleView ? new BubbleControls(view, game) : new SwapControls(view, game);
    element.append(...controls.hotspots.map((hotspot) => hotspot.element));
    field.setAttribute("aria-label", controls.label);
    placeHotspots();
  }

  function placeHotspots() {
    const { bounds, place } = table.views[you];
    for (const { element, at } of controls.hotspots) {
      const lengths = { left: at().x - bounds.x, bottom: bounds.y + bounds.height - at().y, size: 1.4 };
      for (const [name, length] of Object.entries(lengths))
        element.style.setProperty(`--${name}`, `${length * place.unit}px`);
    }
  }

  /** @type {(type: "pointerdown" | "pointermove" | "pointerup", handle: (point: import("../board/motion.js").Point, event: PointerEvent) => void) => void} */
  function onPointer(type, handle) {
    table.surface.addEventListener(type, (event) => {
      if (!event.isPrimary || event.button > 0 || event.target instanceof HTMLButtonElement) return;
      table.wake();
      handle(table.views[you].fromTable(table.pointOf(event)), event);
    });
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
    // On a button, these two belong to the button.
    const onControl = event.target instanceof Element && event.target.closest("a, button");
    if (onControl && (event.code === "Space" || event.code === "Enter")) return;
    if (!controls.keyDown(event)) return;
    event.preventDefault();
    field.focus({ preventScroll: true });
    table.wake();
  }

  field.setAttribute("role", "application");
  field.tabIndex = 0;
  // Once it is in the page. The ring appears with the first key, not before.
  queueMicrotask(() => field.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false })));
  attach();
  table.on("deal", attach);
  table.on("layout", placeHotspots);
  table.on("frame", (elapsed) => {
    controls.advance(elapsed);
    if (field.ariaDisabled !== String(!game.canMove)) field.setAttribute("aria-disabled", String(!game.canMove));
  });
  onPointer("pointerdown", (point, { pointerId }) => {
    table.surface.setPointerCapture(pointerId);
    controls.press(point);
  });
  onPointer("pointermove", (point) => controls.point(point));
  onPointer("pointerup", (point) => controls.release(point));
  table.surface.addEventListener("pointercancel", () => controls.cancel());
  table.surface.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "click",
    ({ detail }) => detail > 0 && /** @type {HTMLElement} */ (document.activeElement).blur(),
  );
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", (event) => controls.keyUp(event), { signal });
  addEventListener("blur", () => controls.cancel(), { signal });

  game.on("diff", () => controls.update(), signal);
  game.on(
    "refused",
    ({ counter, code }) => (code === "already_played" ? controls.update() : controls.refused(counter ?? 0)),
    signal,
  );
  game.on(
    "hint",
    (cells) => {
      const view = table.views[you];
      if (view instanceof SwapView) view.hint = cells;
    },
    signal,
  );
}
