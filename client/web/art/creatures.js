// The two characters: Pip, who minds the launcher, and the boss, a storm cloud with a crown.

import { face } from "./faces.js";
import {
  circles,
  clipped,
  disc,
  fill,
  glow,
  mirrored,
  OUTLINE,
  outlined,
  oval,
  placed,
  radial,
  stroke,
  vertical,
} from "./paint.js";
import { GOLD, SHAPES } from "./palette.js";

/** @typedef {import("./paint.js").Pen} Pen */

/** @type {(pen: Pen, mood: import("./faces.js").Mood) => void} */
export function paintPip(pen, mood) {
  const fur = radial(pen, -10, -4, 62, "#fff", "#fff6fb", "#d9c2f5");
  const droop = { sad: 1.5, worry: 0.75, joy: 0.12, calm: 0.28, blink: 0.28 }[mood];
  mirrored(pen, () => {
    const ear = () => {
      outlined(pen, "M-7 4C-17-16-10-38 0-38C10-38 17-16 7 4Z", "#fff6fb", OUTLINE, 5);
      oval(pen, 0, -17, 4.5, 13, "#ffa6cf");
    };
    placed(pen, 16, -16, 1, ear, droop);
    outlined(pen, circles([17, 44, 8]), "#eadcfa", OUTLINE, 5);
    outlined(pen, circles(mood === "joy" ? [41, 4, 8] : [37, 28, 7.5]), "#fff6fb", OUTLINE, 5);
  });
  const body = "M0-23C26-23 38-2 38 18C38 40 20 47 0 47C-20 47-38 40-38 18C-38-2-26-23 0-23Z";
  outlined(pen, body, fur, OUTLINE, 5);
  clipped(pen, body, () => stroke(pen, "M-40 22Q0 42 40 22", 10, "#ff4f8b"));
  placed(pen, 0, 34, 0.2, () => outlined(pen, SHAPES.Y, GOLD.base, GOLD.deep, 16));
  placed(pen, 0, 4, 1.08, () => face(pen, mood, "O"));
}

const CLOUD = circles(
  [0, 0, 43],
  [-40, 4, 30],
  [40, 4, 30],
  [-66, 18, 20],
  [66, 18, 20],
  [-24, 24, 24],
  [24, 24, 24],
  [-28, -20, 22],
  [28, -20, 22],
);

/**
 * @typedef {object} BossPose
 * @property {number} [gaze] where he looks, from -1 (left) to 1
 * @property {number} [anger] from 0 to 1, as his health falls
 * @property {number} [pain] 1 at a hit, fading to 0
 * @property {number} [sway] from -1 to 1; moves his fists
 * @property {boolean} [beaten]
 */

/** @type {(pen: Pen, pose: Required<BossPose>) => void} */
function bossFace(pen, { gaze, anger, pain, beaten }) {
  mirrored(pen, (side) => {
    if (beaten) return stroke(pen, "M12-10L28 4M28-10L12 4", 5, OUTLINE);
    if (pain > 0.25) return stroke(pen, "M30-12L12-3L30 5", 5.5, OUTLINE);
    const eye = "M7-3L33-14C39 8 14 16 7-3Z";
    outlined(pen, eye, anger > 0.6 ? "#ffd0a8" : "#fff9c9", OUTLINE, 4);
    clipped(pen, eye, () => {
      disc(pen, 21 + gaze * side * 5, 0, 6, anger > 0.6 ? "#c20d38" : OUTLINE);
      disc(pen, 21 + (gaze * 5 - 2) * side, -2, 1.8, "#fff");
    });
    stroke(pen, `M6-7L36 ${-19 - anger * 5}`, 7, OUTLINE);
  });
  const hurt = beaten || pain > 0.25;
  const grin =
    anger > 0.6 ? "M-22 33Q-18 15 0 15Q18 15 22 33Q0 28-22 33Z" : "M-26 15Q0 23 26 15Q20 37 0 37Q-20 37-26 15Z";
  const mouth = hurt ? circles([0, 25, 12]) : grin;
  outlined(pen, mouth, "#4a0d3c", OUTLINE, 4);
  clipped(pen, mouth, () => {
    oval(pen, 0, 38, 12, 8, "#ff6f91");
    mirrored(pen, () => fill(pen, "M6 12L13 28L20 12Z", "#fff"));
  });
}

/**
 * About 200 wide and 130 high.
 * @type {(pen: Pen, pose?: BossPose) => void}
 */
export function paintBoss(pen, { gaze = 0, anger = 0, pain = 0, sway = 0, beaten = false } = {}) {
  const inks = anger > 0.6 ? ["#ffb0d0", "#c94f9c", "#6e2378"] : ["#cfc2ff", "#8a72e8", "#4a35a8"];
  glow(pen, 0, 18, 96, anger > 0.6 ? "#ff4f8b" : "#7d5cff");
  mirrored(pen, (side) => {
    const fist = () => {
      outlined(pen, "M8-38L-9-8H1L-6 22L17-14H6L18-38Z", vertical(pen, -38, 22, "#fffbc2", "#ffc21c"), OUTLINE, 5);
      outlined(pen, circles([2, 0, 11], [-6, 3, 8]), inks[1], OUTLINE, 5);
    };
    placed(pen, 98, 8 + sway * side * 6 - pain * 22, 1, fist, 0.2 + sway * side * 0.15 + pain);
  });
  outlined(pen, CLOUD, vertical(pen, -44, 50, ...inks), OUTLINE, 7);
  stroke(pen, "M-44-24Q-40-37-27-37M-62-4Q-58-15-50-19M-81 14Q-79 7-73 4", 4, "#ffffff88");
  const crown = () => {
    outlined(
      pen,
      "M-22 4L-28-24L-12-11L0-30L12-11L28-24L22 4Q0 9-22 4Z",
      vertical(pen, -30, 8, GOLD.light, GOLD.base, GOLD.dark),
      OUTLINE,
      5,
    );
    outlined(pen, circles([0, -4, 4.5]), "#ff3553", GOLD.deep, 2);
  };
  placed(pen, 4, -40 - pain * 14, 1, crown, 0.12 + pain * 0.4);
  bossFace(pen, { gaze, anger, pain, sway, beaten });
  if (pain > 0) fill(pen, CLOUD, `rgb(255 255 255 / ${pain * pain * 0.8})`);
}
