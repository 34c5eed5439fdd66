// The frame that screens share.

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { setTheme } from "../art/backdrop.js";
import { address, HOME } from "../base/navigation.js";
import { errorText } from "../base/refusals.js";
import { latency } from "../state/live.js";
import { button, iconButton, MuteButton } from "./controls.js";
import { html } from "./html.js";
import { picture } from "./pieces.js";
import { t } from "./texts.js";

/** @typedef {import("./html.js").Child} Child */
/** @typedef {import("./html.js").View} View */
/** @typedef {import("./controls.js").Target} Target */

/** Sets the landscape while a component is shown. @param {import("../art/backdrop.js").Theme} theme */
export function useTheme(theme) {
  useLayoutEffect(() => {
    setTheme(theme);
    return () => setTheme("dusk");
  }, [theme]);
}

/** A screen's heading takes the focus that the screen before it had. @param {{look?: string, children?: Child}} props */
export function Heading({ look, children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  }, []);
  return html`<h1 ref=${element} class=${look} tabindex="-1">${children}</h1>`;
}

/** @type {(first: Child, title: Child, ...extras: Child[]) => View} */
export const topBar = (first, title, ...extras) =>
  html`<header class="top-bar">${first}${h(Heading, {}, title)}${extras}${h(MuteButton, {})}</header>`;

/** @param {Target} target */
export const backButton = (target) => iconButton("back", t("back"), target);

/** @type {(title: string, back: Target, ...children: Child[]) => View} */
export const page = (title, back, ...children) =>
  html`<div class="page">${topBar(backButton(back), title)}<div class="page-body">${children}</div></div>`;

/** @type {(title: string, ...children: Child[]) => View} */
export const panel = (title, ...children) =>
  html`<section class="panel">${title && html`<h2>${title}</h2>`}${children}</section>`;

/** @param {string} text */
export const note = (text) => html`<p class="note">${text}</p>`;

/** @param {Child[]} children */
export const row = (...children) => html`<div class="row">${children}</div>`;

export const spinner = () => html`<div class="spinner" role="progressbar" aria-label=${t("loading")} />`;

export const splash = () => html`<div class="splash">${spinner()}</div>`;

/** A sentence in place of a screen that cannot be shown. @type {(sentence: string, ...actions: Child[]) => View} */
export const deadEnd = (sentence, ...actions) => html`
  <div class="splash">
    <section class="panel dead-end">
      ${picture("pip sad", 130)}
      <div role="alert">${h(Heading, {}, sentence)}</div>
      ${row(...actions, address.value.route !== "" && button(t("home"), HOME))}
    </section>
  </div>
`;

/** @param {string} text */
export const emptyNote = (text) => html`<div class="empty">${picture("pip blink", 72)}<p>${text}</p></div>`;

/** Why a request failed, and a way to make it again. @type {(error: unknown, retry: () => unknown) => View} */
export const failure = (error, retry) =>
  html`<div class="stack failure"><p class="problem" role="alert">${errorText(error)}</p>${button(t("retry"), retry, "small")}</div>`;

/** @type {<Data>(remote: import("../base/remote.js").Remote<Data>, show: (data: Data) => Child) => Child} */
export function loaded(remote, show) {
  const [data, error] = [remote.data.value, remote.error.value];
  if (error) return failure(error, () => remote.reload());
  return data === null ? spinner() : show(data);
}

export function Latency() {
  const milliseconds = latency.value;
  const quality = milliseconds === null || milliseconds > 350 ? "poor" : milliseconds > 150 ? "fair" : "good";
  return html`<span class="latency" title=${t("latency")} data-quality=${quality}>${milliseconds ?? "…"} ms</span>`;
}
