// Modal dialogs, on the browser's own element for its focus handling.

import { t } from "../text/text.js";
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";

/**
 * Opens a dialog, which closes by its button, by Escape, by a press outside it, or when `signal` aborts.
 * @param {{title: string, signal: AbortSignal, look?: string, onclose?: () => void}} options
 * @param {import("./dom.js").Child[]} children
 */
export function openDialog({ title, signal, look = "", onclose }, ...children) {
  const close = iconButton("close", t("close"), () => dialog.close(), "close");
  const body = h("div.dialog-body", null, ...children);
  const dialog = h("dialog", { class: look, "aria-label": title }, h("h2.ribbon", null, title), body, close);
  if (signal.aborted) return dialog;
  // A result appears while the player may still be tapping at the board.
  if (!look.includes("result")) dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  const dismiss = () => dialog.close();
  dialog.addEventListener("close", () => {
    signal.removeEventListener("abort", dismiss);
    dialog.remove();
    if (!signal.aborted) onclose?.();
  });
  signal.addEventListener("abort", dismiss);
  document.body.append(dialog);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (body.querySelector(".primary"))?.focus({ preventScroll: true });
  return dialog;
}

/** @type {(title: string, warning: string, signal: AbortSignal) => Promise<boolean>} */
export const confirmed = (title, warning, signal) =>
  new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      dialog.close();
    };
    const buttons = h(
      "div.row",
      null,
      button(t("cancel"), () => dialog.close()),
      button(title, agree, "danger"),
    );
    const dialog = openDialog({ title, signal, onclose: () => resolve(false) }, h("p", null, warning), buttons);
  });
