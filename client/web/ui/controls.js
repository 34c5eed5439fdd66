// Buttons, choices and forms.

import { isMuted, toggleMute } from "../app/sound.js";
import { errorText, t } from "../text/text.js";
import { fillWith, h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {string | (() => unknown)} Target an address makes a link, and a function a button */

/** @type {(target: Target, attributes: import("./dom.js").Attributes, ...children: Child[]) => HTMLElement} */
function pressable(target, attributes, ...children) {
  if (typeof target === "string") return h("a.button", { href: target, ...attributes }, ...children);
  return h("button.button", { type: "button", onclick: target, ...attributes }, ...children);
}

/** @type {(label: string, target: Target, look?: string, sign?: import("./icons.js").Icon) => HTMLElement} */
export const button = (label, target, look = "", sign = undefined) =>
  pressable(target, { class: look, "data-key": label }, sign && icon(sign), h("span", null, label));

/** @type {(sign: import("./icons.js").Icon, label: string, target: Target, look?: string) => HTMLElement} */
export const iconButton = (sign, label, target, look = "") =>
  pressable(target, { class: `round ${look}`, "aria-label": label, title: label, "data-key": label }, icon(sign));

export function muteButton() {
  const element = iconButton("sound", t("mute"), () => {
    toggleMute();
    show();
  });
  const show = () => {
    element.setAttribute("aria-pressed", String(isMuted()));
    fillWith(element, icon(isMuted() ? "muted" : "sound"));
  };
  show();
  return element;
}

let groups = 0;

/**
 * A row of radio buttons.
 * @template Value
 * @param {string} legend
 * @param {[Value, string, Child?][]} options each value, its label, and perhaps a picture
 * @param {Value} chosen
 * @param {(value: Value) => void} onchoose
 */
export function choice(legend, options, chosen, onchoose) {
  const name = `choice-${++groups}`;
  const labels = options.map(([value, label, picture]) => {
    const input = h("input", {
      type: "radio",
      name,
      checked: value === chosen,
      "data-key": `${legend} ${label}`,
      onchange: () => onchoose(value),
    });
    return h("label", null, input, h("span", null, picture, label));
  });
  return h("fieldset.choice", null, h("legend", null, legend), h("div", null, ...labels));
}

/** @type {(label: string, checked: boolean, onchange: (checked: boolean) => void) => HTMLElement} */
export function toggle(label, checked, onchange) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange: () => onchange(input.checked) });
  return h("label.toggle", null, label, input);
}

/** @type {(label: string, attributes: import("./dom.js").Attributes) => HTMLElement} */
export const field = (label, attributes) =>
  h("label.field", null, h("span", null, label), h("input", { required: true, ...attributes }));

/**
 * A form that shows, in place, why it was refused.
 * @type {(fields: Child[], label: string, submit: (values: Record<string, string>) => unknown, look?: string) => HTMLFormElement}
 */
export function form(fields, label, submit, look = "") {
  const problem = h("p.problem", { role: "alert" });
  let waiting = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (waiting) return;
    waiting = true;
    problem.textContent = "";
    try {
      await submit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element))));
    } catch (error) {
      problem.textContent = errorText(error);
    }
    waiting = false;
  }
  const element = h("form.form", { onsubmit }, ...fields, h("button.button", { class: look }, label), problem);
  return element;
}

/** @type {(links: [string, string][], current: string) => HTMLElement} */
export const tabs = (links, current) =>
  h(
    "nav.tabs",
    null,
    ...links.map(([href, label]) => h("a", { href, "aria-current": href === current && "page" }, label)),
  );
