// Every kind of bubble, painted from its token.

import { face } from "./faces.js";
import {
  circles,
  clipped,
  disc,
  fill,
  glow,
  mirrored,
  outlined,
  oval,
  placed,
  radial,
  ring,
  stroke,
  TAU,
  twinkle,
  vertical,
} from "./paint.js";
import { around, GOLD, NIGHT, RAINBOW, rounded, SHAPES, STONE, TONES, tones } from "./palette.js";

/** @typedef {import("./paint.js").Pen} Pen */
/** @typedef {import("./palette.js").Tones} Tones */

const BALL = circles([0, 0, 46.5]);

/** @type {(pen: Pen, color: Tones) => void} */
export function sphere(pen, color) {
  disc(pen, 0, 0, 49, color.deep);
  fill(pen, BALL, radial(pen, -12, -18, 72, color.light, color.base, color.base, color.dark, color.dark));
  clipped(pen, BALL, () => oval(pen, 8, 44, 36, 22, radial(pen, 8, 52, 34, `${color.light}e0`, `${color.light}00`)));
}

/** @type {(pen: Pen) => void} */
export function gloss(pen) {
  oval(pen, -17, -30, 17, 9, vertical(pen, -42, -18, "#fff", "#ffffff55"), -0.5);
  disc(pen, -34, -13, 3.4, "#fffc");
}

/** @type {(pen: Pen, letter: string, x?: number, y?: number, scale?: number) => void} */
function emblem(pen, letter, x = 0, y = 3, scale = 0.52) {
  const { light, base, dark, deep } = TONES[letter];
  // Pale bubbles need a dark mark to be read.
  const ink = "YWC".includes(letter) ? [`${deep}bb`, dark] : ["#fff", light];
  placed(pen, x, y + 3, scale, () => fill(pen, SHAPES[letter], "YWC".includes(letter) ? light : dark));
  placed(pen, x, y, scale, () => {
    fill(pen, SHAPES[letter], base);
    fill(pen, SHAPES[letter], vertical(pen, -60, 40, ...ink));
  });
}

/** @type {(pen: Pen, letter: string) => void} */
export function fairy(pen, letter) {
  const { light, base, deep } = TONES[letter];
  mirrored(pen, () => outlined(pen, "M14-4C20-36 50-44 46-20C44-10 36-4 27-2C42 4 36 22 22 14Z", "#fffbe0", deep, 4));
  placed(pen, 0, 5, 0.66, () => {
    stroke(pen, SHAPES[letter], 19, deep);
    outlined(pen, SHAPES[letter], radial(pen, -6, -14, 56, light, base, base), "#fff", 11);
  });
  placed(pen, 0, "BP".includes(letter) ? 10 : 4, 0.74, () => face(pen, "calm", "Y"));
  twinkle(pen, 0, -37, 11, "#fff8b8");
}

/** @type {(pen: Pen, mood?: import("./faces.js").Mood) => void} */
export function chick(pen, mood = "worry") {
  const down = radial(pen, -6, -10, 44, "#fffdf0", "#ffeeb0", "#ffc95c");
  mirrored(pen, () =>
    outlined(
      pen,
      mood === "joy" ? "M22 0Q44-26 44-6Q40 12 24 16Z" : "M22 0Q38 6 32 20Q24 22 20 16Z",
      "#ffd875",
      GOLD.deep,
      4,
    ),
  );
  outlined(pen, "M-4-24Q-12-40 0-34Q10-42 6-24Z", "#ffe596", GOLD.deep, 4);
  outlined(pen, circles([0, 2, 28]), down, GOLD.deep, 5);
  placed(pen, 0, -1, 0.9, () => face(pen, mood));
  outlined(pen, "M-6 7Q0 2 6 7L0 15Z", "#ff8a1c", "#a84400", 2);
}

/** @type {(pen: Pen) => void} */
export function bomb(pen) {
  placed(pen, 0, 4, 0.9, () => {
    sphere(pen, NIGHT);
    outlined(
      pen,
      rounded(around(16, [31, 17], 4), 1.5),
      radial(pen, 0, 4, 30, "#fff", "#ffd92b", "#ff4d2e"),
      "#ff4d2e66",
      6,
    );
    gloss(pen);
  });
  stroke(pen, "M22-28L29-36", 15, NIGHT.deep);
  stroke(pen, "M22-28L29-36", 10, GOLD.base);
  glow(pen, 37, -44, 17, "#ffb02e");
  twinkle(pen, 37, -44, 12);
}

/** @type {Record<string, (pen: Pen) => void>} */
const COLORLESS = {
  "!": bomb,
  "#"(pen) {
    const rock = rounded(around(9, [50, 48, 49.5]), 14);
    outlined(pen, rock, radial(pen, -14, -20, 78, STONE.light, STONE.base, STONE.dark), STONE.deep, 4);
    for (const [x, y, radius] of [
      [16, 14, 11],
      [-20, 8, 7],
      [12, -22, 6],
      [-6, 30, 5],
    ]) {
      disc(pen, x, y + 2, radius, "#ffffff44");
      disc(pen, x, y, radius, STONE.dark);
    }
  },
  "="(pen) {
    sphere(pen, NIGHT);
    oval(pen, 0, 2, 44, 22, radial(pen, 0, 2, 44, "#ff7af0", "#ff7af000"));
    outlined(
      pen,
      "M-40 2L-18-17V-5H18V-17L40 2L18 21V9H-18V21Z",
      vertical(pen, -14, 18, "#fff", "#ffe45c"),
      "#ff4fd8",
      5,
    );
    gloss(pen);
  },
  "&"(pen) {
    glow(pen, 0, 0, 64, "#9dfff0");
    const sheet = "M-36-4C-36-56 36-56 36-4L40 36Q32 48 22 37Q11 52 0 38Q-11 52-22 37Q-32 48-40 36Z";
    outlined(pen, sheet, vertical(pen, -40, 46, "#fff", "#fff", "#a9f0ff"), "#27708f", 5);
    placed(pen, 0, -6, 1.15, () => face(pen, "calm", "Y"));
  },
  $(pen) {
    outlined(
      pen,
      rounded(around(20, [55, 46]), 3),
      vertical(pen, -50, 50, GOLD.light, GOLD.base, GOLD.dark),
      GOLD.deep,
      4,
    );
    disc(pen, 0, 0, 38, radial(pen, 0, 0, 38, "#ffd6ff", "#b13cff", "#3a0d78", "#1a0740"));
    for (let arm = 0; arm < 3; arm++)
      placed(pen, 0, 0, 1, () => stroke(pen, "M3 0C16-10 4-30-16-27", 5, "#f3c9ffcc"), (arm * TAU) / 3);
  },
  "%"(pen) {
    glow(pen, 0, 0, 65, "#ffe9a0");
    sphere(pen, tones("#ffffff", "#ffe9a0", "#ff9d3c", "#8a3d00"));
    clipped(pen, BALL, () => {
      for (const [index, [x, y]] of around(7, [36]).entries()) glow(pen, x, y, 36, RAINBOW[index]);
    });
    glow(pen, 0, 0, 34, "#ffffff");
    twinkle(pen, 0, 0, 30);
    gloss(pen);
  },
};

/** @type {(pen: Pen, token: string) => void} */
export function paintBubble(pen, token) {
  const [letter, mark] = token;
  disc(pen, 1, 5, 49, "#12062e44");
  if (!TONES[letter]) return (COLORLESS[token] ?? COLORLESS["#"])(pen);
  sphere(pen, TONES[letter]);
  if (TONES[mark]) {
    clipped(pen, "M42-42C10-30-10 30-42 42L-42 60H60V-42Z", () => sphere(pen, TONES[mark]));
    clipped(pen, BALL, () => stroke(pen, "M42-42C10-30-10 30-42 42", 4, "#fff"));
    emblem(pen, letter, -19, -10, 0.32);
    emblem(pen, mark, 19, 14, 0.32);
  } else if (mark === "*") return fairy(pen, letter);
  else if (mark === "@") {
    placed(pen, 0, -2, 0.92, () => chick(pen));
    disc(pen, 25, 27, 17, TONES[letter].base);
    ring(pen, 25, 27, 17, 3, TONES[letter].deep);
    emblem(pen, letter, 25, 26, 0.27);
  } else {
    if (mark === "^") {
      const shell = rounded(around(20, [42, 32]), 1);
      shell.addPath(circles([0, 0, 48]));
      pen.fillStyle = `${NIGHT.dark}b0`;
      pen.fill(shell, "evenodd");
    }
    emblem(pen, letter);
  }
  gloss(pen);
}
