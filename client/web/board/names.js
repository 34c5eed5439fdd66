// What pieces are called.

import { word } from "../base/terms.js";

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

/** What is special about a piece. @type {(token: string, game: Wire.GameKind) => string | undefined} */
export const kindOf = (token, game) => [...token].map((sign) => KINDS[game][sign]).find(Boolean);

/** @type {(token: string, game?: Wire.GameKind) => string} */
export const describePiece = (token, game = "bubble") =>
  [...token]
    .flatMap((sign) =>
      "ROYGCBPW".includes(sign) ? word("color", sign) : KINDS[game][sign] ? word("piece", KINDS[game][sign]) : [],
    )
    .join(", ");
