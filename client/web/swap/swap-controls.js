// Swapping by two taps, a drag or the keyboard. The pieces slide at once, and go back if the server refuses.

import { clamp, wobble } from "../board/motion.js";
import { t } from "../text/text.js";
import { describePiece } from "../ui/pieces.js";
import { announce } from "../ui/toast.js";
import { keyOf } from "./swap-steps.js";

/** @typedef {import("../board/motion.js").Point} Point */

/** In cells. */
const DRAG_DISTANCE = 0.35;
const [FIRST_HINT_AFTER_MS, HINT_AFTER_MS] = [3000, 6000];

/** @type {Record<string, number[]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
};

/** @type {(a: Wire.Spot, b: Wire.Spot) => number} */
const stepsBetween = (a, b) => Math.abs(a.col - b.col) + Math.abs(a.row - b.row);

export class SwapControls {
  /** @type {{element: HTMLElement, at: () => Point}[]} */
  hotspots = [];
  #view;
  #game;
  /** @type {{cell: Wire.Spot, start: Point, wasSelected: boolean} | null} */
  #drag = null;
  #idle = 0;

  /**
   * @param {import("./swap-view.js").SwapView} view
   * @param {import("../game/live-game.js").LiveGame} game
   */
  constructor(view, game) {
    this.#view = view;
    this.#game = game;
    this.label = t("swapControls");
  }

  update() {}

  /** @param {number} counter */
  refused(counter) {
    this.#view.withdraw(counter);
  }

  /** @param {number} elapsed */
  advance(elapsed) {
    const view = this.#view;
    if (!view.settled || !this.#game.canMove) {
      this.#idle = 0;
      view.hint = null;
      return;
    }
    const wait = view.seat.counter === 0 ? FIRST_HINT_AFTER_MS : HINT_AFTER_MS;
    const due = this.#idle < wait && this.#idle + elapsed >= wait;
    this.#idle += elapsed;
    if (due && !view.surroundings.timed) this.#game.askForHint();
  }

  /** @param {Point} point */
  press(point) {
    const view = this.#view;
    const cell = { col: Math.floor(point.x), row: Math.floor(point.y) };
    const wasSelected = view.selected !== null && stepsBetween(view.selected, cell) === 0;
    view.cursor = null;
    this.#choose(cell);
    this.#drag = view.selected && { cell, start: point, wasSelected };
  }

  /** @param {Point} point */
  point(point) {
    if (!this.#drag) return;
    const { cell, start } = this.#drag;
    const [x, y] = [point.x - start.x, point.y - start.y];
    if (Math.max(Math.abs(x), Math.abs(y)) < DRAG_DISTANCE) return;
    const [cols, rows] = Math.abs(x) >= Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)];
    this.#drag = null;
    this.#swap(cell, { col: cell.col + cols, row: cell.row + rows });
  }

  /** @param {Point} point */
  release(point) {
    this.point(point);
    if (this.#drag?.wasSelected) this.#view.selected = null;
    this.cancel();
  }

  cancel() {
    this.#drag = null;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key means something here
   */
  keyDown({ code, shiftKey, repeat }) {
    const view = this.#view;
    const { width, height } = view.size;
    const at = view.cursor ?? view.selected ?? { col: width >> 1, row: height >> 1 };
    if (DIRECTIONS[code]) {
      const [cols, rows] = DIRECTIONS[code];
      const to = { col: clamp(at.col + cols, 0, width - 1), row: clamp(at.row + rows, 0, height - 1) };
      if (view.selected || shiftKey) this.#swap(view.selected ?? at, to);
      view.cursor = to;
    } else if (code === "Space" || code === "Enter") {
      view.cursor = at;
      if (repeat) return true;
      if (view.selected) view.selected = null;
      else this.#choose(at);
    } else if (code === "Escape" && view.selected) {
      view.selected = null;
      return true;
    } else return false;
    const { col, row } = view.cursor;
    announce(
      t(view.selected ? "cellSelected" : "cell", {
        piece: describePiece(view.pieceAt(view.cursor), "swap"),
        col: col + 1,
        row: row + 1,
      }),
    );
    return true;
  }

  keyUp() {}

  /** @param {Wire.Spot} cell */
  #choose(cell) {
    const view = this.#view;
    view.fastForward();
    if (view.selected && stepsBetween(view.selected, cell) === 1) return this.#swap(view.selected, cell);
    view.selected = this.#game.canMove && this.#canLift(cell) ? cell : null;
    if (view.selected) view.sound("click");
  }

  /** Holes and blockers shake their heads instead of sliding. @param {Wire.Spot} cell */
  #canLift(cell) {
    if (!/^[.#[IM]/.test(this.#view.pieceAt(cell))) return true;
    this.#view.move(keyOf(cell), 300, (t) => ({ x: wobble(t, 5) * 0.12 }));
    return false;
  }

  /** @type {(from: Wire.Spot, to: Wire.Spot) => void} */
  #swap(from, to) {
    const view = this.#view;
    view.fastForward();
    view.selected = null;
    const sliding = [...view.slides.values()].flatMap((slide) => [slide.from, slide.to]).map(keyOf);
    const free = [from, to].every((cell) => this.#canLift(cell) && !sliding.includes(keyOf(cell)));
    if (!free || !this.#game.canMove || stepsBetween(from, to) !== 1) return;
    for (const cell of [from, to]) view.motions.delete(keyOf(cell));
    view.hint = null;
    this.#idle = 0;
    view.slides.set(this.#game.play({ swap: { from, to } }), { from, to, start: view.now });
    view.sound("slide");
  }
}
