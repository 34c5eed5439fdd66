// A password that can be shown.

import { h } from "preact";
import { useState } from "preact/hooks";
import { addStyles } from "../base/styles.js";
import { iconButton } from "../ui/controls.js";
import { field } from "../ui/form.js";
import { html } from "../ui/html.js";
import { t } from "./texts.js";

addStyles("account.css", import.meta.url);

/** @param {{label: string, name: string, kind: "current" | "new"}} props */
function PasswordField({ label, name, kind }) {
  const [shown, setShown] = useState(false);
  const input = {
    name,
    type: shown ? "text" : "password",
    autocomplete: `${kind}-password`,
    autocapitalize: "none",
    spellcheck: false,
  };
  return html`
    <div class="password">
      ${field(label, input)}
      ${iconButton("eye", t("showTyping"), () => setShown(!shown), "quiet", { "aria-pressed": shown })}
    </div>
  `;
}

/** @type {(label: string, name: string, kind: "current" | "new") => import("../ui/html.js").Child} */
export const passwordField = (label, name, kind) => h(PasswordField, { key: name, label, name, kind });
