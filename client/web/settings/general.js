// Language, sound, motion, aim and explanations. Each takes effect at once.

import { toast } from "../base/messages.js";
import { chosenLanguage, muted, preferences } from "../base/preferences.js";
import { play } from "../base/sound.js";
import { addStyles } from "../base/styles.js";
import { LANGUAGES, language } from "../base/text.js";
import { button, choice } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "./texts.js";

addStyles("settings.css", import.meta.url);

/** @type {(label: string, range: {min: number, max: number, step: number}, value: number, onchange: (value: number) => void) => import("../ui/html.js").Child} */
function slider(label, range, value, onchange) {
  const shown = value.toLocaleString(language.value, { style: "percent" });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = ({ currentTarget }) => onchange(currentTarget.valueAsNumber);
  return html`
    <div class="slider">
      <span aria-hidden="true">${label}</span><b aria-hidden="true">${shown}</b>
      <input type="range" ...${range} value=${value} aria-label=${label} aria-valuetext=${shown} onInput=${onInput} />
    </div>
  `;
}

/** @param {number} volume */
function setVolume(volume) {
  // Silence is the mute button's, so that one press of it brings the sound back.
  muted.value = volume === 0 ? "yes" : null;
  if (volume > 0) preferences.update({ volume });
  play("count");
}

function explainAgain() {
  preferences.update({ learnt: {} });
  toast(t("willExplain"));
}

export function General() {
  const { volume, aimSpeed, motion } = preferences.value;
  /** @type {[typeof motion, string][]} */
  const motions = [
    ["system", t("motionSystem")],
    ["full", t("motionFull")],
    ["reduced", t("motionReduced")],
  ];
  return [
    choice(t("language"), Object.entries(LANGUAGES), language.value, (value) =>
      Object.assign(chosenLanguage, { value }),
    ),
    slider(t("volume"), { min: 0, max: 1, step: 0.05 }, muted.value ? 0 : volume, setVolume),
    choice(t("motion"), motions, motion, (motion) => preferences.update({ motion })),
    slider(t("aimSpeed"), { min: 0.25, max: 2, step: 0.25 }, aimSpeed, (aimSpeed) => preferences.update({ aimSpeed })),
    button(t("explainAgain"), explainAgain, "small", "help"),
  ];
}
