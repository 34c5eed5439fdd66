// Choosing the keys.

import { useState } from "preact/hooks";
import { COMMANDS, commandOf, keyName, keys, preferences } from "../base/preferences.js";
import { button } from "../ui/controls.js";
import { useScope } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { t } from "./texts.js";

/** @typedef {import("../base/preferences.js").Command} Command */
/** @typedef {{command: Command, slot: number}} Place */

/** The browser's own, and Shift, which makes a step fine. */
const RESERVED = /^(Shift|Control|Alt|Meta|OS|CapsLock|F\d|Unidentified|$)/;

/** A key that was another command's changes places with the old one. Gives why not, if not. @type {(place: Place, event: KeyboardEvent) => string} */
function bind({ command, slot }, { code, key }) {
  if (RESERVED.test(code)) return t("keyReserved");
  const bound = structuredClone(keys.value);
  const owner = commandOf(code);
  if (owner) bound[owner][bound[owner].indexOf(code)] = bound[command][slot];
  bound[command][slot] = code;
  if (owner && !bound[owner].some(Boolean)) return t("keyNeeded", { key: keyName(code), command: t(owner) });
  const printed = /^[!-~]$/.test(key) && !code.startsWith("Numpad") && { [code]: key.toUpperCase() };
  preferences.update({ keys: bound, keyCaps: { ...preferences.value.keyCaps, ...printed } });
  return "";
}

export function Keys() {
  const [listening, setListening] = useState(/** @type {Place | null} */ (null));
  const [problem, setProblem] = useState("");
  useScope(
    (signal) => {
      if (!listening) return;
      /** @param {KeyboardEvent} event */
      function onKeyDown(event) {
        if (event.code === "Tab") return setListening(null);
        event.preventDefault();
        if (event.repeat) return;
        // Firefox would take the release of Space for a press of the button.
        addEventListener("keyup", (release) => release.preventDefault(), { once: true });
        setProblem(event.code === "Escape" ? "" : bind(/** @type {Place} */ (listening), event));
        setListening(null);
      }
      addEventListener("keydown", onKeyDown, { signal, capture: true });
      addEventListener("pointerdown", () => setListening(null), { signal });
    },
    [listening],
  );

  /** @type {(command: Command, code: string, slot: number) => import("../ui/html.js").Child} */
  function keyButton(command, code, slot) {
    const waiting = listening?.command === command && listening.slot === slot;
    const name = waiting ? t("pressKey") : code ? keyName(code) : t("noKey");
    const attributes = { "aria-label": `${t(command)}: ${name}`, "aria-pressed": waiting };
    return button(name, () => setListening({ command, slot }), "chip", undefined, attributes);
  }
  const rows = COMMANDS.map(
    (command) =>
      html`<li><span>${t(command)}</span>${keys.value[command].map((code, slot) => keyButton(command, code, slot))}</li>`,
  );
  return html`
    <p class="note">${t("keysNote")}</p>
    <ul class="keys">${rows}</ul>
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    ${button(t("resetKeys"), () => preferences.update({ keys: {}, keyCaps: {} }), "small", "again")}
  `;
}
