// What a match adds round either kind of board: incoming garbage, the wait for pressure, and the danger glow.

import { box, caption, fill, outlined, stroke, vertical } from "../art/paint.js";
import { stamp } from "../art/sprites.js";
import { calm } from "../base/preferences.js";
import { clamp } from "./motion.js";

/** @typedef {import("../art/paint.js").Pen} Pen */
/** @typedef {import("./board-view.js").BoardView} BoardView */

const PRESSURE_WARNING_MS = 4000;
const FULL_METER = 16;

/** From 0 to 1 and back; steady for a player who asked for less motion. @type {(now: number, period: number) => number} */
export const pulse = (now, period) => (calm() ? 0.7 : 0.5 + Math.sin((now / period) * Math.PI * 2) / 2);

/** @type {(pen: Pen, shape: Path2D, color: string, strength: number) => void} */
export function halo(pen, shape, color, strength) {
  pen.save();
  pen.globalAlpha = 0.12 + strength * 0.26;
  for (const width of [0.7, 0.44, 0.2]) stroke(pen, shape, width, color);
  pen.restore();
}

/** @type {(pen: Pen, view: BoardView, area: import("./board-view.js").Area) => void} */
export function paintMeters(pen, view, { x, y, width, height }) {
  const { incoming, lands_at, pressure_at } = view.seat;
  const time = view.surroundings.time();
  const near = pressure_at === null || pressure_at < time ? 0 : 1 - clamp((pressure_at - time) / PRESSURE_WARNING_MS);
  if (near > 0)
    outlined(pen, box(x + (width * (1 - near)) / 2, y - 0.2, width * near, 0.14, 0.07), "#ff9b3d", "#5a1030", 0.08);
  if (incoming === 0) return;
  const urgent = lands_at !== null && lands_at - time < 1200;
  const filled = height * clamp(incoming / FULL_METER, 0.1, 0.92);
  const top = y + height - filled;
  outlined(
    pen,
    box(x - 0.28, top, 0.3, filled, 0.15),
    vertical(pen, top, y + height, "#ffdf2b", "#ff3553"),
    "#4a0620",
    0.1,
  );
  if (urgent) fill(pen, box(x - 0.28, top, 0.3, filled, 0.15), `rgb(255 255 255 / ${pulse(view.now, 400) * 0.7})`);
  const size = view.miniature ? 13 / view.place.unit : 0.7;
  const at = view.miniature ? { x: x + size * 0.6, y: Math.max(y + size / 2, top - 0.2) } : { x, y: top - 0.2 };
  stamp(pen, "glow #ff3553", 48, at.x, at.y, size * (1.43 + pulse(view.now, urgent ? 400 : 900) * 0.43));
  caption(pen, String(incoming), at.x + 0.05, at.y, size, "#ffdf2b");
}
