// Pieces, goals and stars as the page shows and names them.

import { picture } from "../art/sprites.js";
import { formatNumber, t, word } from "../text/text.js";
import { h } from "./dom.js";

/** @type {Wire.GameKind[]} */
export const GAMES = ["bubble", "swap"];

/** @type {Record<string, Record<string, string>>} */
const KINDS = {
  bubble: { "*": "fairy", "@": "captive", "#": "stone", "!": "bomb", "=": "line", "%": "orb" },
  swap: {
    "-": "striped",
    "|": "striped",
    "+": "wrapped",
    "[": "locked",
    "*": "color_bomb",
    "@": "ingredient",
    "#": "stone",
    M: "moss",
    I: "ice",
    ".": "hole",
  },
};

/** @type {(token: string, game?: Wire.GameKind) => string} */
export const describePiece = (token, game = "bubble") =>
  [...token]
    .flatMap((sign) =>
      "ROYGCBPW".includes(sign) ? word("color", sign) : KINDS[game][sign] ? word("piece", KINDS[game][sign]) : [],
    )
    .join(", ");

/** @type {(game: Wire.GameKind, size?: number) => HTMLElement} */
export const gamePicture = (game, size = 30) => picture(game === "bubble" ? "bubble B" : "gem R calm", size);

/** A face that stays the same for a player. @type {(id: string, size?: number) => HTMLElement} */
export const avatar = (id, size = 44) =>
  picture(`gem ${"ROYGCBPW"[[...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 8]} calm`, size);

/** @type {(goal: Wire.GoalProgress, size: number) => HTMLElement} */
export function goalPicture({ kind, color }, size) {
  const sprites = {
    score: "star",
    clear: "bubble B",
    rescue: "chick",
    ghost: "bubble &",
    boss: "boss",
    collect: `gem ${color} calm`,
    jelly: "jelly 2",
    ingredients: "gem @ calm",
  };
  return picture(sprites[kind] ?? "star", size);
}

/** @type {(goal: Wire.GoalProgress) => string} */
export const goalText = ({ kind, color, target }) =>
  word("goal", kind, { count: formatNumber(target), color: color ? word("color", color) : "" });

/** @type {(earned: number, size: number) => HTMLElement} */
export const starRow = (earned, size) =>
  h(
    "span.stars",
    { role: "img", "aria-label": t("starsOfThree", { count: earned }) },
    ...[1, 2, 3].map((star) => picture("star", size, star <= earned ? "earned" : "unearned")),
  );

/** The server's own bots are named here, in the player's language. @type {(player: Wire.Player) => string} */
export const nameOf = ({ name, skill }) =>
  skill ? t("botName", { skill: word("skill", skill) }) : name || t("deletedPlayer");

/** @type {(player: Wire.Player) => HTMLElement} */
export const playerName = (player) =>
  h(
    "span.player-name",
    null,
    h("bdi", null, nameOf(player)),
    player.bot && !player.skill && h("span.tag", null, t("bot")),
  );

/** @type {(rating: Wire.Rating) => HTMLElement} */
export const ratingText = ({ value, provisional }) =>
  h("span.rating", { title: provisional && t("provisional") }, `${value}${provisional ? "?" : ""}`);
