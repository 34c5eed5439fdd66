// Writes client/web/popfall.woff2 from the pen paths in font-glyphs.mjs. Run it after changing them.

import { writeFile } from "node:fs/promises";
import { createFont, woff2 } from "fonteditor-core";
import { GLYPHS } from "./font-glyphs.mjs";

/** @import { TTF } from "fonteditor-core" */

const [PEN, BEARING, SPACE, SCALE] = [6.9, 3.1, 25, 10];
const [EM, ASCENT, DESCENT] = [1000, 960, 280];
/** A fixed date, so that the same paths give the same file. */
const MADE = Date.UTC(2026, 0);

/** @param {number} count */
const range = (count) => Array.from({ length: count }, (_, index) => index);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The clockwise outline of the pen's trace along `at(0…1)`.
 * @type {(at: (t: number) => number[], steps: number, pen?: number) => TTF.Contour}
 */
function trace(at, steps, pen = PEN) {
  /** @param {number} t */
  const heading = (t) => Math.atan2(at(t + 1e-4)[1] - at(t - 1e-4)[1], at(t + 1e-4)[0] - at(t - 1e-4)[0]);
  /** @type {(t: number, turn: number, reach: number, onCurve: boolean) => TTF.Point} */
  const beside = (t, turn, reach, onCurve) => {
    const angle = heading(t) + turn * Math.PI;
    return { x: at(t)[0] + reach * Math.cos(angle), y: at(t)[1] + reach * Math.sin(angle), onCurve };
  };
  /** @param {number} turn */
  const side = (turn) => range(steps + 1).map((step) => beside(step / steps, turn, pen, step % steps === 0));
  /** @type {(t: number, turn: number) => TTF.Point[]} */
  const cap = (t, turn) =>
    range(4).map((step) => beside(t, turn - (step + 0.5) / 4, pen / Math.cos(Math.PI / 8), false));
  return [...side(0.5), ...cap(1, 0.5), ...side(-0.5).reverse(), ...cap(0, -0.5)];
}

/** @type {(stroke: string) => TTF.Contour[]} */
function contoursOf(stroke) {
  const n = stroke.slice(1).split(" ").map(Number);
  if (stroke[0] === "D") return [trace((t) => [n[0] + t / 100, n[1]], 1, PEN * 1.15)];
  if (stroke[0] === "L") {
    /** @type {(i: number) => (t: number) => number[]} */
    const line = (i) => (t) => [0, 1].map((axis) => n[i + axis] * (1 - t) + n[i + 2 + axis] * t);
    return range(n.length / 2 - 1).map((index) => trace(line(index * 2), 1));
  }
  if (stroke[0] === "A") {
    /** @param {number} t */
    const angle = (t) => ((n[4] + (n[5] - n[4]) * t) * Math.PI) / 180;
    const steps = Math.ceil(Math.abs(n[5] - n[4]) / 15);
    return [trace((t) => [n[0] + n[2] * Math.cos(angle(t)), n[1] + n[3] * Math.sin(angle(t))], steps)];
  }
  /** @param {number} t */
  const weights = (t) => [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  return [trace((t) => [0, 1].map((axis) => sum(weights(t).map((weight, i) => weight * n[i * 2 + axis]))), 10)];
}

/** @type {(unicode: number[], strokes: string) => TTF.Glyph} */
function glyph(unicode, strokes) {
  const drawn = strokes ? strokes.split(";").flatMap(contoursOf) : [];
  const left = Math.min(...drawn.flat().map(({ x }) => x));
  /** @type {(point: TTF.Point) => TTF.Point} */
  const place = ({ x, y, onCurve }) => ({
    x: Math.round((x - left + BEARING) * SCALE),
    y: Math.round((y + PEN) * SCALE),
    onCurve,
  });
  const contours = drawn.map((contour) => contour.map(place));
  const points = strokes ? contours.flat() : [{ x: 0, y: 0 }];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const box = { xMin: Math.min(...xs), yMin: Math.min(...ys), xMax: Math.max(...xs), yMax: Math.max(...ys) };
  const advanceWidth = strokes ? box.xMax + BEARING * SCALE : SPACE * SCALE;
  return { name: "", unicode, contours, ...box, leftSideBearing: box.xMin, advanceWidth };
}

const font = createFont();
const tables = font.get();
const letters = Object.keys(GLYPHS).sort();
tables.glyf = [glyph([], ""), ...letters.map((letter) => glyph([letter.charCodeAt(0)], GLYPHS[letter]))];
tables.name = {
  fontFamily: "Popfall",
  fontSubFamily: "Bold",
  uniqueSubFamily: "Popfall Bold",
  fullName: "Popfall Bold",
  version: "Version 1.0",
  postScriptName: "Popfall-Bold",
};
Object.assign(tables.head, { unitsPerEm: EM, flags: 3, macStyle: 1, created: MADE, modified: MADE });
Object.assign(tables.hhea, { ascent: ASCENT, descent: -DESCENT, lineGap: 0 });
Object.assign(tables.post, { format: 3, underlinePosition: -120, underlineThickness: 80 });
Object.assign(tables["OS/2"], {
  usWeightClass: 700,
  fsSelection: 0x20,
  sTypoAscender: ASCENT,
  sTypoDescender: -DESCENT,
  sTypoLineGap: 0,
  usWinAscent: ASCENT,
  usWinDescent: DESCENT,
  sxHeight: 530,
  sCapHeight: 700,
});
await woff2.init();
await writeFile(new URL("../client/web/popfall.woff2", import.meta.url), font.write({ type: "woff2", toBuffer: true }));
