// Faces for pieces and creatures, about 44 wide.

import { disc, fill, mirrored, oval, stroke } from "./paint.js";

/** @typedef {import("./paint.js").Pen} Pen */
/** @typedef {"calm" | "blink" | "joy" | "worry" | "sad"} Mood */

const INK = "#2b0f3f";
const GRIN = "M-7 7Q0 9 7 7Q6 17 0 17Q-6 17-7 7Z";

/** Each colour has a mouth of its own. @type {Record<string, string>} */
const MOUTHS = {
  R: "M-5 8Q0 14 5 8",
  O: "M-8 8Q-4 14 0 9Q4 14 8 8",
  G: "M-9 8Q0 17 9 8",
  C: "M-4 11Q2 13 6 8",
  B: "M-3.5 10Q0 13 3.5 10",
  P: "M-6 9Q0 13 6 9",
};

/** @type {(pen: Pen, mood: Mood, color?: string) => void} */
export function face(pen, mood, color = "R") {
  mirrored(pen, (side) => {
    oval(pen, 20, 8, 5.5, 3.5, "#ff5f9a66");
    if (mood === "blink") return stroke(pen, "M7 0Q12 4 17 0", 3.2, INK);
    if (mood === "joy") return stroke(pen, "M7 1Q12-7 17 1", 3.6, INK);
    oval(pen, 12, -1, 5, 6.5, INK);
    disc(pen, 12 - side * 1.5, -3.6, 2.2, "#fff");
    disc(pen, 12 + side * 1.6, 2, 1, "#fffa");
    if (mood !== "calm") stroke(pen, "M7-13L18-9", 2.4, INK);
  });
  if (mood === "worry") oval(pen, 0, 12, 3.5, 4.5, INK);
  else if (mood === "sad") {
    stroke(pen, "M-6 14Q0 7 6 14", 3, INK);
    fill(pen, "M16 5Q23 16 16 18Q9 16 16 5", "#6cc8ff");
  } else if (mood === "joy" || !MOUTHS[color]) {
    fill(pen, GRIN, INK);
    oval(pen, 0, 14.3, 3.6, 2.3, "#ff7a96");
  } else stroke(pen, MOUTHS[color], 3, INK);
}
