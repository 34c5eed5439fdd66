// The settings, as a screen of their own.

import { h } from "preact";
import { goBack } from "../base/navigation.js";
import { html } from "../ui/html.js";
import { page, panel } from "../ui/page.js";
import { General } from "./general.js";
import { Keys } from "./keys.js";
import { t } from "./texts.js";

export const Screen = () =>
  page(
    t("settings"),
    () => goBack(),
    html`<div class="columns">${panel("", h(General, {}))}${panel(t("keys"), h(Keys, {}))}</div>`,
  );
