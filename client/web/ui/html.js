// Templates. Preact updates elements in place, and sets every string as text, so what a player types is never markup.

import htm from "htm";
import { h } from "preact";

/** @typedef {import("preact").ComponentChildren} Child */
/** @typedef {import("preact").VNode} View */

export const html = /** @type {(strings: TemplateStringsArray, ...values: unknown[]) => View} */ (htm.bind(h));

/** The names whose conditions hold, for a `class`. @type {(...names: unknown[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");
