// The owner's dialogs: a room's settings, and a new bot. Each stays open until the server has agreed.

import { h } from "preact";
import { useState } from "preact/hooks";
import { preferredGame } from "../base/preferences.js";
import { word } from "../base/terms.js";
import { serverInfo } from "../state/activity.js";
import { ask } from "../state/socket.js";
import { gameOptions, SKILLS } from "../ui/choices.js";
import { choice, toggle } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Form } from "../ui/form.js";
import { t } from "./texts.js";

/** @typedef {{settings: Wire.RoomSettings, onclose: () => void}} Props */

/** @type {(values: number[]) => [number, string][]} */
const numbers = (values) => values.map((value) => [value, String(value)]);

/** @param {Props} props */
export function RoomSettings({ settings: saved, onclose }) {
  const [settings, setSettings] = useState(saved);
  /** @type {<Key extends keyof Wire.RoomSettings>(key: Key) => (value: Wire.RoomSettings[Key]) => void} */
  const set = (key) => (value) => setSettings((old) => ({ ...old, [key]: value }));
  const graces = [...new Set([10, 30, 60, 120, saved.grace_seconds])].sort((a, b) => a - b);
  /** @type {[Wire.GameKind | null, string][]} */
  const games = [
    [null, t("both")],
    ["bubble", word("game", "bubble")],
    ["swap", word("game", "swap")],
  ];
  const form = h(
    Form,
    { label: t("save"), look: "primary", onsubmit: () => ask({ configure: { settings } }).then(onclose) },
    choice(t("seats"), numbers([2, 3, 4, 5, 6]), settings.seats, set("seats")),
    choice(t("roundsToWin"), numbers([1, 2, 3]), settings.wins_needed, set("wins_needed")),
    choice(t("allowedGames"), games, settings.only_game, set("only_game")),
    choice(t("grace"), numbers(graces), settings.grace_seconds, set("grace_seconds")),
    toggle(t("listPublicly"), settings.public, set("public")),
    serverInfo.data.value?.chat !== false && toggle(t("allowChat"), settings.chat, set("chat")),
  );
  return h(Dialog, { title: t("settings"), onclose, firm: true }, form);
}

/** @param {Props} props */
export function AddBot({ settings, onclose }) {
  const [game, setGame] = useState(settings.only_game ?? preferredGame());
  const [skill, setSkill] = useState(/** @type {Wire.Skill} */ ("normal"));
  const form = h(
    Form,
    { label: t("add"), look: "primary", onsubmit: () => ask({ add_bot: { game, skill } }).then(onclose) },
    !settings.only_game && choice(t("botGame"), gameOptions(), game, setGame),
    choice(
      t("botSkill"),
      SKILLS.map((skill) => [skill, word("skill", skill)]),
      skill,
      setSkill,
    ),
  );
  return h(Dialog, { title: t("addBot"), onclose }, form);
}
