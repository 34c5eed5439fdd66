// Where a board's pieces are on screen, and what they should look like there.

import { centerOf, launcherOf } from "../../web/bubble/aim.js";

/** How far each board's element reaches beyond its cells, in pieces. */
const BUBBLE_MARGIN = 0.28;
const BELOW_LAUNCHER = 1.93;
const SWAP_MARGIN = 0.24;

/** In degrees. */
const HUES = { R: 350, O: 28, Y: 50, G: 115, C: 182, B: 218, P: 277 };

/** The middle of a cell, moved by `[dx, dy]` pieces, on a board whose element has this box. */
export function locate({ bubble, swap }, box, cell, [dx, dy] = [0, 0]) {
  const unit = box.width / (swap ? swap.rows[0].length + 2 * SWAP_MARGIN : bubble.width + 2 * BUBBLE_MARGIN);
  const [x, y] = swap
    ? [cell.col + 0.5 + SWAP_MARGIN, cell.row + 0.5 + SWAP_MARGIN]
    : [centerOf(cell).x + BUBBLE_MARGIN, box.height / unit - BELOW_LAUNCHER - launcherOf(bubble).y + centerOf(cell).y];
  return { x: Math.round(box.x + (x + dx) * unit), y: Math.round(box.y + (y + dy) * unit) };
}

/** The plain pieces, each with a point beside its face or emblem. */
export function piecesOf(board, box) {
  const { bubble, swap } = board;
  const pieces = swap
    ? swap.rows.flatMap((colors, row) => colors.map((color, col) => ({ color, cell: { col, row } })))
    : bubble.bubbles.map(({ bubble, cell }) => ({ color: bubble, cell }));
  return pieces
    .filter(({ color }) => color in HUES)
    .map(({ color, cell }) => ({ color, point: locate(board, box, cell, swap ? [0.06, -0.18] : [0.34, 0]) }));
}

/** The letter of the piece that a pixel looks like, or a dot if it is too dull for any. */
export function letterOf([red, green, blue]) {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most < 140 || most - least < 50) return ".";
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  const distance = (letter) => Math.abs(((hue - HUES[letter] + 900) % 360) - 180);
  return Object.keys(HUES).sort((a, b) => distance(a) - distance(b))[0];
}
