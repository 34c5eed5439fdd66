// Writes client/web/popfall.ttf from the pen paths in font-glyphs.mjs. Run it after changing them.

import { writeFile } from "node:fs/promises";
import { GLYPHS } from "./font-glyphs.mjs";

const [PEN, BEARING, SPACE, SCALE] = [6.9, 3.1, 25, 10];
const [EM, ASCENT, DESCENT] = [1000, 960, 280];

const range = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const words = (...values) => Buffer.from(values.flatMap((value) => [(value >> 8) & 255, value & 255]));
const longs = (...values) => words(...values.flatMap((value) => [value >>> 16, value]));
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);

/** The clockwise outline of the pen's trace along `at(0…1)`. A point is `[x, y, onCurve]`. */
function trace(at, steps, pen = PEN) {
  const heading = (t) => Math.atan2(at(t + 1e-4)[1] - at(t - 1e-4)[1], at(t + 1e-4)[0] - at(t - 1e-4)[0]);
  const beside = (t, turn, reach, on) => {
    const angle = heading(t) + turn * Math.PI;
    return [at(t)[0] + reach * Math.cos(angle), at(t)[1] + reach * Math.sin(angle), on];
  };
  const side = (turn) => range(steps + 1).map((step) => beside(step / steps, turn, pen, step % steps === 0));
  const cap = (t, turn) =>
    range(4).map((step) => beside(t, turn - (step + 0.5) / 4, pen / Math.cos(Math.PI / 8), false));
  return [...side(0.5), ...cap(1, 0.5), ...side(-0.5).reverse(), ...cap(0, -0.5)];
}

function contoursOf(stroke) {
  const n = stroke.slice(1).split(" ").map(Number);
  if (stroke[0] === "D") return [trace((t) => [n[0] + t / 100, n[1]], 1, PEN * 1.15)];
  if (stroke[0] === "L") {
    const line = (i) => (t) => [0, 1].map((axis) => n[i + axis] * (1 - t) + n[i + 2 + axis] * t);
    return range(n.length / 2 - 1).map((index) => trace(line(index * 2), 1));
  }
  if (stroke[0] === "A") {
    const angle = (t) => ((n[4] + (n[5] - n[4]) * t) * Math.PI) / 180;
    const steps = Math.ceil(Math.abs(n[5] - n[4]) / 15);
    return [trace((t) => [n[0] + n[2] * Math.cos(angle(t)), n[1] + n[3] * Math.sin(angle(t))], steps)];
  }
  const weights = (t) => [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  return [trace((t) => [0, 1].map((axis) => sum(weights(t).map((weight, i) => weight * n[i * 2 + axis]))), 10)];
}

function glyph(strokes) {
  if (!strokes) return { advance: SPACE * SCALE, bytes: Buffer.alloc(0) };
  const contours = strokes.split(";").flatMap(contoursOf);
  const points = contours.flat();
  const left = Math.min(...points.map(([x]) => x));
  const xs = points.map(([x]) => Math.round((x - left + BEARING) * SCALE));
  const ys = points.map(([, y]) => Math.round((y + PEN) * SCALE));
  const deltas = (values) => words(...values.map((value, index) => value - (values[index - 1] ?? 0)));
  const ends = contours.map((_, index) => contours.slice(0, index + 1).flat().length - 1);
  const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  // The first flag says that contours overlap, which rasterisers need to know.
  const flags = Buffer.from(points.map(([, , on], index) => Number(on) | (index === 0 ? 0x40 : 0)));
  const bytes = padded(Buffer.concat([words(contours.length, ...box, ...ends, 0), flags, deltas(xs), deltas(ys)]));
  return { advance: box[2] + BEARING * SCALE, bytes };
}

function characterMap(codes) {
  const ends = [...codes, 0xffff];
  const shifts = [...codes.map((code, index) => index + 1 - code), 1];
  const power = Math.floor(Math.log2(ends.length));
  const search = [ends.length * 2, 2 << power, power, ends.length * 2 - (2 << power)];
  const body = words(...search, ...ends, 0, ...ends, ...shifts, ...ends.map(() => 0));
  return Buffer.concat([words(0, 1, 3, 1, 0, 12, 4, body.length + 6, 0), body]);
}

function names(...texts) {
  const encoded = texts.map((text) => Buffer.from(text, "utf16le").swap16());
  const start = (index) => sum(encoded.slice(0, index).map((text) => text.length));
  const records = encoded.map((text, index) => words(3, 1, 0x409, index + 1, text.length, start(index)));
  return Buffer.concat([words(0, texts.length, 6 + 12 * texts.length), ...records, ...encoded]);
}

function fontFile(tables) {
  const tags = Object.keys(tables).sort();
  const bodies = tags.map((tag) => padded(tables[tag]));
  const records = tags.map((tag, index) => {
    const offset = 12 + 16 * tags.length + sum(bodies.slice(0, index).map((body) => body.length));
    const checksum = sum(range(bodies[index].length / 4).map((at) => bodies[index].readUInt32BE(at * 4))) >>> 0;
    return Buffer.concat([Buffer.from(tag), longs(checksum, offset, tables[tag].length)]);
  });
  return Buffer.concat([words(1, 0, tags.length, 128, 3, tags.length * 16 - 128), ...records, ...bodies]);
}

const letters = Object.keys(GLYPHS).sort();
const codes = letters.map((letter) => letter.charCodeAt(0));
const glyphs = ["", ...letters.map((letter) => GLYPHS[letter])].map(glyph);
const offsets = range(glyphs.length + 1).map((end) => sum(glyphs.slice(0, end).map(({ bytes }) => bytes.length)));
const zeros = (count) => range(count).fill(0);

const font = fontFile({
  "OS/2": Buffer.concat([
    words(2, 520, 700, 5, 0, ...zeros(16), 0, 1, ...zeros(8), 0x20, codes[0], codes.at(-1)),
    words(ASCENT, -DESCENT, 0, ASCENT, DESCENT, 0, 1, 0, 0, 530, 700, 0, 32, 1),
  ]),
  cmap: characterMap(codes),
  glyf: Buffer.concat(glyphs.map(({ bytes }) => bytes)),
  head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, EM, ...zeros(8), 0, -DESCENT, EM, ASCENT, 1, 8, 2, 1, 0),
  hhea: words(1, 0, ASCENT, -DESCENT, 0, EM, 0, 0, EM, 1, ...zeros(7), glyphs.length),
  hmtx: words(...glyphs.flatMap(({ advance }) => [advance, BEARING * SCALE])),
  loca: longs(...offsets),
  maxp: words(1, 0, glyphs.length, 512, 16, 0, 0, 2, ...zeros(8)),
  name: names("Popfall", "Bold", "Popfall Bold", "Popfall Bold", "Version 1.0", "Popfall-Bold"),
  post: words(3, 0, 0, 0, -120, 80, ...zeros(10)),
});
await writeFile(new URL("../client/web/popfall.ttf", import.meta.url), font);
