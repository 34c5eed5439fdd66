// Floating islands that line the stage map.

import { circles, fill, glow, OUTLINE, outlined, oval, placed, radial, stroke, twinkle, vertical } from "./paint.js";

/** @typedef {import("./paint.js").Pen} Pen */

/** @type {Record<string, (pen: Pen) => void>} */
const LANDMARKS = {
  tree(pen) {
    outlined(pen, "M-6 8Q-2-8-5-22H5Q2-8 7 8Z", "#8a4f2c", OUTLINE, 3);
    outlined(
      pen,
      circles([0, -38, 17], [-16, -26, 13], [16, -26, 13], [0, -24, 12]),
      radial(pen, -6, -42, 38, "#ffd6f0", "#ff8ac8", "#d8479f"),
      OUTLINE,
      3,
    );
    fill(pen, circles([-16, -27, 2.4], [3, -43, 2.4], [15, -25, 2.4], [-1, -28, 1.8]), "#fff8d0");
  },
  crystal(pen) {
    glow(pen, 0, -16, 40, "#7df3ff");
    for (const [x, scale, turn] of [
      [-13, 0.62, -0.5],
      [14, 0.7, 0.45],
      [0, 1, 0],
    ]) {
      const shard = () => {
        outlined(
          pen,
          "M-7 0L-11-38L0-54L11-38L7 0Z",
          vertical(pen, -54, 0, "#e6ffff", "#35c8f0", "#4a5ae8"),
          OUTLINE,
          3,
        );
        fill(pen, "M0-54L11-38L7 0H1Z", "#2a125033");
      };
      placed(pen, x, 8, scale, shard, turn);
    }
    twinkle(pen, -8, -36, 7);
  },
  mushroom(pen) {
    outlined(pen, "M-14 8Q-16-10-11-22H11Q16-10 14 8Z", "#fff0d8", OUTLINE, 3);
    outlined(pen, "M-5 8V-2Q0-11 5-2V8Z", "#ffcb3d", "#8a4f2c", 2);
    outlined(pen, "M-29-18C-28-56 28-56 29-18Q0-11-29-18Z", vertical(pen, -48, -14, "#ff8a9b", "#e02348"), OUTLINE, 3);
    fill(pen, circles([-15, -26, 4.5], [1, -37, 5], [16, -24, 3.6]), "#fff");
  },
};

/** @type {(pen: Pen, landmark: string) => void} */
export function paintIsland(pen, landmark) {
  outlined(
    pen,
    "M-42 10Q-36 30-22 33Q-14 48-3 54Q10 46 16 36Q36 32 42 10Z",
    vertical(pen, 10, 54, "#8a5ad0", "#3f2290"),
    OUTLINE,
    3,
  );
  stroke(pen, "M-24 26l8 3M6 32l8-3M-6 41l5 2", 2, "#b99cff88");
  outlined(
    pen,
    "M-44 9C-44-6 44-6 44 9Q43 21 32 17Q24 26 13 20Q2 28-9 20Q-20 26-29 17Q-43 21-44 9Z",
    vertical(pen, -2, 24, "#9cf5b8", "#2fb58f"),
    OUTLINE,
    3,
  );
  oval(pen, 0, 8, 22, 4, "#14705c55");
  LANDMARKS[landmark](pen);
}
