// Choosing a game, a bot and a room's settings.

import { session } from "../app/session.js";
import { recall, remember } from "../app/storage.js";
import { t, word } from "../text/text.js";
import { button, choice, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { GAMES, gamePicture } from "../ui/pieces.js";

/** @type {Wire.Skill[]} */
export const SKILLS = ["easy", "normal", "hard"];
/** @type {Wire.RoomSettings} */
export const DEFAULT_SETTINGS = {
  seats: 2,
  wins_needed: 1,
  only_game: null,
  public: false,
  chat: true,
  grace_seconds: 30,
};

/** The game that the player last chose. @returns {Wire.GameKind} */
export const preferredGame = () => (recall("game") === "swap" ? "swap" : "bubble");

/** @type {() => [Wire.GameKind, string, HTMLElement][]} */
const gameOptions = () => GAMES.map((game) => [game, word("game", game), gamePicture(game, 34)]);

/** @type {(chosen: Wire.GameKind, onchoose?: (game: Wire.GameKind) => void) => HTMLElement} */
export const gameChoice = (chosen, onchoose) =>
  choice(t("yourGame"), gameOptions(), chosen, (game) => {
    remember("game", game);
    onchoose?.(game);
  });

/** @type {(settings: Wire.RoomSettings) => string[]} */
export const summarize = (settings) => [
  t("firstTo", { count: settings.wins_needed }),
  settings.only_game ? word("game", settings.only_game) : t("bothGames"),
  t(settings.public ? "public" : "private"),
];

/** @type {(room: Wire.Room, signal: AbortSignal) => void} */
export function openSettings(room, signal) {
  const settings = { ...room.settings };
  /** @type {<Key extends keyof Wire.RoomSettings>(key: Key) => (value: Wire.RoomSettings[Key]) => void} */
  const set = (key) => (value) => {
    settings[key] = value;
  };
  /** @type {(values: number[]) => [number, string][]} */
  const numbers = (values) => values.map((value) => [value, String(value)]);
  const graces = [...new Set([10, 30, 60, 120, settings.grace_seconds])].sort((a, b) => a - b);
  /** @type {[Wire.GameKind | null, string][]} */
  const games = [
    [null, t("both")],
    ["bubble", word("game", "bubble")],
    ["swap", word("game", "swap")],
  ];
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    { title: t("settings"), signal },
    choice(t("seats"), numbers([2, 3, 4, 5, 6]), settings.seats, set("seats")),
    choice(t("roundsToWin"), numbers([1, 2, 3]), settings.wins_needed, set("wins_needed")),
    choice(t("allowedGames"), games, settings.only_game, set("only_game")),
    choice(t("grace"), numbers(graces), settings.grace_seconds, set("grace_seconds")),
    toggle(t("listPublicly"), settings.public, set("public")),
    session.server?.chat && toggle(t("allowChat"), settings.chat, set("chat")),
    button(t("save"), () => session.send({ configure: { settings } }) && dialog.close(), "primary"),
  );
}

/** @type {(room: Wire.Room, signal: AbortSignal) => void} */
export function openAddBot({ settings }, signal) {
  /** @type {{game: Wire.GameKind, skill: Wire.Skill}} */
  const bot = { game: settings.only_game ?? preferredGame(), skill: "normal" };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    { title: t("addBot"), signal },
    !settings.only_game && choice(t("botGame"), gameOptions(), bot.game, (game) => Object.assign(bot, { game })),
    choice(
      t("botSkill"),
      SKILLS.map((skill) => [skill, word("skill", skill)]),
      bot.skill,
      (skill) => Object.assign(bot, { skill }),
    ),
    button(t("add"), () => session.send({ add_bot: bot }) && dialog.close(), "primary"),
  );
}
