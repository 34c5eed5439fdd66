// The checksum of a visible board: 32-bit FNV-1a over its cells in reading order.

/** @import * as Wire from "./wire.js" */

/** @param {Wire.Board} board */
export function checksum(board) {
  let sum = 0x811c9dc5;
  /** @type {(...parts: (number | string)[]) => void} */
  const add = (...parts) => {
    for (const part of parts) {
      const bytes = typeof part === "number" ? [part & 255] : [...part].map((letter) => letter.charCodeAt(0));
      for (const byte of bytes) sum = Math.imul(sum ^ byte, 0x01000193);
    }
  };
  if ("bubble" in board) {
    const { bubbles, top, line, loaded, next } = board.bubble;
    for (const { cell, bubble } of bubbles) add(cell.q, cell.r, bubble);
    add(top, line, loaded, next);
  } else {
    const jelly = board.swap.jelly.flat();
    for (const [index, piece] of board.swap.rows.flat().entries()) add(piece, jelly[index]);
  }
  return sum >>> 0;
}
