// Passing messages, for the eye and for screen readers.

import { h, setText } from "./dom.js";

const [notices, toasts, announcer] = ["notices", "toasts", "announcer"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** Puts the banner and toasts above any dialog. */
export function raiseNotices() {
  if (!notices.showPopover) return;
  notices.popover = "manual";
  if (notices.matches(":popover-open")) notices.hidePopover();
  notices.showPopover();
}

/** @type {(text: string, duration?: number) => void} */
export function toast(text, duration = 4500) {
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  const element = h("p.toast", null, text);
  toasts.append(element);
  if (toasts.children.length > 3) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), duration);
  raiseNotices();
}

/** Tells a screen reader what the canvas shows. @type {(text: string) => void} */
export const announce = (text) => void setText(announcer, text);
