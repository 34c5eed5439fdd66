// Paints each picture once at the size it is shown, so that a frame is only copies and stays sharp.

import { chick, fairy, paintBubble } from "./bubbles.js";
import { paintBoss, paintPip } from "./creatures.js";
import { paintGem, paintJelly } from "./gems.js";
import { paintIsland } from "./islands.js";
import { glow, outlined, placed, twinkle, vertical } from "./paint.js";
import { GOLD, SHAPES } from "./palette.js";

/** @typedef {import("./paint.js").Pen} Pen */
/** @typedef {import("./faces.js").Mood} Mood */

/** Room round a sprite for its shadow and glow. */
const BLEED = 1.32;
const MOST_SPRITES = 600;

/** A sprite's name is its painter and arguments, such as `gem R+ blink`. @type {Record<string, (pen: Pen, ...words: string[]) => void>} */
const PAINTERS = {
  bubble: paintBubble,
  gem: (pen, token, mood) => paintGem(pen, token, /** @type {Mood} */ (mood)),
  jelly: (pen, layers) => paintJelly(pen, Number(layers)),
  pip: (pen, mood) => paintPip(pen, /** @type {Mood} */ (mood)),
  boss: (pen) => placed(pen, 0, 6, 0.54, () => paintBoss(pen)),
  chick: (pen) => placed(pen, 0, 2, 1.25, () => chick(pen, "joy")),
  fairy,
  island: paintIsland,
  glow: (pen, color) => glow(pen, 0, 0, 64, color),
  twinkle: (pen, color) => twinkle(pen, 0, 0, 60, color),
  star: (pen) => outlined(pen, SHAPES.Y, vertical(pen, -40, 44, GOLD.light, GOLD.base, GOLD.dark), GOLD.deep, 7),
};

/** @type {Map<string, HTMLCanvasElement>} */
const cache = new Map();

/** @type {(canvas: HTMLCanvasElement) => Pen} */
export const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));

/** @type {(name: string, pixels: number, canvas?: HTMLCanvasElement) => HTMLCanvasElement} */
function render(name, pixels, canvas = document.createElement("canvas")) {
  canvas.width = canvas.height = Math.ceil(pixels * BLEED);
  const [painter, ...words] = name.split(" ");
  const [pen, half] = [penOf(canvas), canvas.width / 2];
  placed(pen, half, half, canvas.width / BLEED / 100, () => PAINTERS[painter](pen, ...words));
  return canvas;
}

/**
 * Draws a sprite `size` wide, from a copy that is `pixels` wide.
 * @type {(pen: Pen, name: string, pixels: number, x: number, y: number, size: number, height?: number) => void}
 */
export function stamp(pen, name, pixels, x, y, size, height = size) {
  const rounded = Math.max(4, Math.round(pixels));
  const key = `${rounded} ${name}`;
  let sprite = cache.get(key);
  if (!sprite) {
    if (cache.size > MOST_SPRITES) cache.clear();
    sprite = render(name, rounded);
    cache.set(key, sprite);
  }
  pen.drawImage(sprite, x - (size * BLEED) / 2, y - (height * BLEED) / 2, size * BLEED, height * BLEED);
}

/** Paints a decoration of the page, sharp up to `size` CSS pixels. @type {(canvas: HTMLCanvasElement, name: string, size: number) => void} */
export const paintPicture = (canvas, name, size) =>
  void render(name, (size / BLEED) * Math.max(2, devicePixelRatio), canvas);
