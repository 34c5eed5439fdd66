// Modal dialogs, on the browser's own element for its focus handling. One is open for as long as it is rendered.

import { signal } from "@preact/signals";
import { createPortal, h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address } from "../base/navigation.js";
import { button, iconButton } from "./controls.js";
import { classes, html } from "./html.js";
import { Notices } from "./notices.js";
import { t } from "./texts.js";

/** @typedef {import("./html.js").Child} Child */

/** The last is on top. @type {import("@preact/signals").Signal<object[]>} */
export const openDialogs = signal([]);

/**
 * @param {object} props
 * @param {string} props.title
 * @param {() => unknown} props.onclose asked for by its button, by Escape, or by a press outside it
 * @param {string} [props.look]
 * @param {boolean} [props.firm] a press outside does not close it
 * @param {boolean} [props.disabled] it takes no input yet
 * @param {Child} [props.above]
 * @param {Child} [props.actions] stay in view when the rest scrolls
 * @param {Child} [props.children]
 */
export function Dialog({ title, onclose, look = "", firm = false, disabled = false, above, actions, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const dialog = /** @type {HTMLDialogElement} */ (element.current);
    dialog.showModal();
    /** @type {HTMLElement | null} */ (dialog.querySelector(".dialog-panel .primary"))?.focus({ preventScroll: true });
    openDialogs.value = [...openDialogs.peek(), element];
    return () => {
      element.current = null;
      // Closing is what gives the focus back.
      dialog.close();
      openDialogs.value = openDialogs.peek().filter((other) => other !== element);
    };
  }, []);
  /** The browser has closed it. If its owner then keeps it, as after a refusal, it must open again. */
  async function closed() {
    if (element.current) await onclose();
    setTimeout(() => element.current?.open === false && element.current.showModal());
  }
  const handlers = {
    onClose: closed,
    /** @param {Event} event */
    onPointerDown: ({ target }) => {
      pressedOutside.current = target === element.current;
    },
    /** @param {Event} event */
    onClick: ({ target }) => !firm && pressedOutside.current && target === element.current && onclose(),
  };
  // Everything outside the top dialog is inert, so the notices move into it.
  const dialog = html`
    <dialog ref=${element} class=${classes(look, actions && "with-actions")} aria-label=${title} ...${handlers}>
      ${openDialogs.value.at(-1) === element && h(Notices, {})}
      ${above}
      <div class="dialog-frame">
        <h2 class="ribbon" tabindex="-1">${title}</h2>
        <div class="dialog-panel" role="group" aria-disabled=${disabled || null}>
          <div class="dialog-body">${children}</div>
          ${actions && html`<div class="dialog-actions">${actions}</div>`}
        </div>
        ${iconButton("close", t("close"), onclose, "close")}
      </div>
    </dialog>
  `;
  return createPortal(dialog, document.body);
}

/** @type {import("@preact/signals").Signal<{title: string, warning: string, answer: (yes: boolean) => void} | null>} */
const question = signal(null);

/** For when what was asked about has gone by. */
export const dropQuestion = () => question.peek()?.answer(false);
address.subscribe(dropQuestion);

/** @type {(title: string, warning: string) => Promise<boolean>} */
export const confirmed = (title, warning) =>
  new Promise((resolve) => {
    dropQuestion();
    /** @param {boolean} yes */
    const answer = (yes) => {
      question.value = null;
      resolve(yes);
    };
    question.value = { title, warning, answer };
  });

export function Question() {
  if (!question.value) return null;
  const { title, warning, answer } = question.value;
  const no = () => answer(false);
  const buttons = html`<div class="row">${button(t("cancel"), no)}${button(title, () => answer(true), "danger")}</div>`;
  return h(Dialog, { title, onclose: no, actions: buttons }, html`<p>${warning}</p>`);
}
