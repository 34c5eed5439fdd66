// The settings, over a game.

import { h } from "preact";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { General } from "./general.js";
import { Keys } from "./keys.js";
import { t } from "./texts.js";

/** @param {{onclose: () => void, warning: string | false}} props */
export const SettingsDialog = ({ onclose, warning }) =>
  h(
    Dialog,
    { title: t("settings"), onclose },
    warning && html`<p class="offer">${warning}</p>`,
    h(General, {}),
    html`<h3>${t("keys")}</h3>`,
    h(Keys, {}),
  );
