// The eight colours. Each has a shape of its own in both games, so colour is never the only cue.

import { box, circles, TAU } from "./paint.js";

/** @typedef {{light: string, base: string, dark: string, deep: string}} Tones */

/** @type {(light: string, base: string, dark: string, deep: string) => Tones} */
export const tones = (light, base, dark, deep) => ({ light, base, dark, deep });

/** @type {Record<string, Tones>} */
export const TONES = {
  R: tones("#ffa3ad", "#ff3553", "#c20d38", "#6b0526"),
  O: tones("#ffd199", "#ff8a1c", "#d65505", "#752a03"),
  Y: tones("#fffbc2", "#ffdf2b", "#f0a800", "#855200"),
  G: tones("#c5ff9c", "#4bd637", "#17962f", "#0a4d22"),
  C: tones("#d3fffb", "#35e3e6", "#0aa0bd", "#07526e"),
  B: tones("#a3ccff", "#2f7bff", "#1a41d1", "#101f73"),
  P: tones("#eeb8ff", "#bb4bff", "#7d1cd4", "#400c7a"),
  W: tones("#ffffff", "#f3efff", "#b5aed9", "#555080"),
};
export const STONE = tones("#d0cfdf", "#8e8ca6", "#5b5875", "#2d2a45");
export const NIGHT = tones("#8a84b8", "#3d3566", "#1f1840", "#0e0926");
export const GOLD = tones("#fff3b8", "#ffcb3d", "#dd8a12", "#6e3a08");
export const RAINBOW = [..."ROYGCBP"].map((letter) => TONES[letter].base);

/**
 * The tones of a piece of either game, for its sparks.
 * @type {(token: string) => Tones}
 */
export const tonesOf = (token) =>
  TONES[token.replace("[", "")[0]] ?? { "#": STONE, M: TONES.G, I: TONES.C }[token[0]] ?? GOLD;

/** @type {(points: number[][], radius: number) => Path2D} */
export function rounded(points, radius) {
  const path = new Path2D();
  const last = points[points.length - 1];
  path.moveTo((last[0] + points[0][0]) / 2, (last[1] + points[0][1]) / 2);
  for (const [index, [x, y]] of points.entries()) {
    const [nextX, nextY] = points[(index + 1) % points.length];
    path.arcTo(x, y, nextX, nextY, radius);
  }
  path.closePath();
  return path;
}

/**
 * Points round a centre, from the top, that take the given radii in turn.
 * @type {(count: number, radii: number[], centerY?: number) => number[][]}
 */
export const around = (count, radii, centerY = 0) =>
  Array.from({ length: count }, (_, index) => {
    const [radius, angle] = [radii[index % radii.length], (TAU * index) / count];
    return [radius * Math.sin(angle), centerY - radius * Math.cos(angle)];
  });

/** @type {Record<string, Path2D>} */
export const SHAPES = {
  R: new Path2D("M0-25C9-46 44-43 44-11C44 12 20 31 6 40Q0 44-6 40C-20 31-44 12-44-11C-44-43-9-46 0-25Z"),
  O: rounded(around(6, [46]), 11),
  Y: rounded(around(10, [56, 29], 3), 8),
  G: box(-38, -38, 76, 76, 19),
  C: rounded(around(4, [51, 48]), 10),
  B: new Path2D("M-4-43Q0-47 4-43C16-29 37-13 37 10C37 31 20 44 0 44C-20 44-37 31-37 10C-37-13-16-29-4-43Z"),
  P: rounded(around(3, [64], 8), 15),
  W: circles([0, 2, 24], ...around(5, [27], 2).map(([x, y]) => [x, y, 18.5])),
};
