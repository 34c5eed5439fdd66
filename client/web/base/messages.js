// What the page has to tell the player, wherever they are.

import { signal } from "@preact/signals";

const TOAST_MS = 4500;

/** @type {import("@preact/signals").Signal<{text: string} | null>} */
export const toasted = signal(null);
/** Stays until it is closed. */
export const news = signal("");
/** Tells a screen reader what the canvas shows. */
export const announced = signal("");

/** For what needs no more than a glance. @param {string} text */
export function toast(text) {
  const mine = { text };
  toasted.value = mine;
  setTimeout(() => {
    if (toasted.value === mine) toasted.value = null;
  }, TOAST_MS);
}
