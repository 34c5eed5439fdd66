// The frame that the screens outside a game share.

import { paths } from "../app/router.js";
import { session } from "../app/session.js";
import { picture } from "../art/sprites.js";
import { errorText, t } from "../text/text.js";
import { button, iconButton, muteButton } from "./controls.js";
import { fillWith, h, redraw } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {(title: string, back: import("./controls.js").Target, ...extras: Child[]) => HTMLElement} */
export const topBar = (title, back, ...extras) =>
  h(
    "header.top-bar",
    null,
    iconButton("back", t("back"), back),
    h("h1", { tabindex: -1 }, title),
    ...extras,
    muteButton(),
  );

/** @type {(title: string, back: import("./controls.js").Target, ...children: Child[]) => HTMLElement} */
export const page = (title, back, ...children) =>
  h("div.page", null, topBar(title, back), h("div.page-body", null, ...children));

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) => h("section.panel", null, title && h("h2", null, title), ...children);

export const spinner = () => h("div.spinner", { role: "progressbar", "aria-label": t("loading") });

export const splash = () => h("div.splash", null, spinner());

/** A sentence in place of a screen that cannot be shown. @type {(sentence: string, ...actions: Child[]) => HTMLElement} */
export const deadEnd = (sentence, ...actions) =>
  h(
    "div.splash",
    null,
    h(
      "section.panel.dead-end",
      null,
      picture("pip sad", 130),
      h("p", { role: "alert" }, sentence),
      h("div.row", null, ...actions, button(t("home"), paths.home)),
    ),
  );

/** @type {(text: string) => HTMLElement} */
export const emptyNote = (text) => h("div.empty", null, picture("pip blink", 72), h("p", null, text));

/**
 * Fills an element from a request, or says why it failed. Of several requests, the last one made wins.
 * @type {(element: HTMLElement, load: () => Promise<Child[]>) => Promise<void>}
 */
export async function loadInto(element, load) {
  if (!element.hasChildNodes()) fillWith(element, spinner());
  const request = String(Number(element.dataset.request ?? 0) + 1);
  element.dataset.request = request;
  const children = await load().catch((error) => [
    h("p.problem", { role: "alert" }, errorText(error)),
    button(t("retry"), () => loadInto(element, load), "small"),
  ]);
  if (element.dataset.request === request) redraw(element, ...children);
}

/** @param {AbortSignal} signal */
export function latencyDisplay(signal) {
  const element = h("span.latency", { title: t("latency") });
  /** @param {number | null} milliseconds */
  const show = (milliseconds) => {
    element.textContent = `${milliseconds ?? "…"} ms`;
    element.dataset.quality =
      milliseconds === null || milliseconds > 350 ? "poor" : milliseconds > 150 ? "fair" : "good";
  };
  show(session.connection.latency);
  session.connection.on("latency", show, signal);
  session.connection.on("status", () => show(null), signal);
  return element;
}
