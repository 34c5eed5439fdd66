// The geometry of a shot, which is the only rule that this client repeats. Lengths are in bubble diameters.

export const ROW_HEIGHT = Math.sqrt(3) / 2;
/** In hundredths of a degree. */
export const WIDEST_ANGLE = 8500;

const CONTACT = 0.82;
const TIE = 1e-9;

/** @typedef {{x: number, y: number}} Point */

/** @type {(cell: Wire.Hex) => Point} */
export const centerOf = ({ q, r }) => ({ x: q + r / 2 + 0.5, y: r * ROW_HEIGHT });

/** @type {(board: Wire.BubbleBoard) => Point} */
export const launcherOf = ({ width, line }) => ({ x: width / 2, y: (line + 1) * ROW_HEIGHT });

/** @type {(angle: number) => number} */
export const radiansOf = (angle) => (angle * Math.PI) / 18000;

/** @type {(angle: number) => number} */
export const legalAngle = (angle) => Math.max(-WIDEST_ANGLE, Math.min(WIDEST_ANGLE, Math.round(angle)));

/** @type {(from: Point, to: Point) => number} */
export const angleBetween = (from, to) => legalAngle((Math.atan2(to.x - from.x, from.y - to.y) * 18000) / Math.PI);

/** @type {(from: Point, heading: Point, center: Point) => number} */
function distanceToContact(from, heading, center) {
  const [x, y] = [center.x - from.x, center.y - from.y];
  const [ahead, aside] = [x * heading.x + y * heading.y, x * heading.y - y * heading.x];
  if (ahead <= 0 || Math.abs(aside) > CONTACT) return Infinity;
  return Math.max(0, ahead - Math.sqrt(CONTACT ** 2 - aside ** 2));
}

/**
 * On a tie the upper cell wins, then the left, which is the order of this search.
 * @type {(board: Wire.BubbleBoard, point: Point) => Wire.Hex}
 */
function nearestCell({ top, width }, point) {
  const row = Math.round(point.y / ROW_HEIGHT);
  let best = { cell: { q: 0, r: top }, distance: Infinity };
  for (let r = Math.max(top, row - 1); r <= row + 1; r++) {
    for (let col = 0; col < width - (r & 1); col++) {
      const cell = { q: col - Math.floor(r / 2), r };
      const { x, y } = centerOf(cell);
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < best.distance - TIE) best = { cell, distance };
    }
  }
  return best.cell;
}

/**
 * Follows a shot from the launcher, through each bounce, to where it stops.
 * @type {(board: Wire.BubbleBoard, angle: number) => {path: Point[], cell: Wire.Hex}}
 */
export function trace(board, angle) {
  const centers = board.bubbles.map(({ cell }) => centerOf(cell));
  const heading = { x: Math.sin(radiansOf(angle)), y: -Math.cos(radiansOf(angle)) };
  const path = [launcherOf(board)];
  for (;;) {
    const from = path[path.length - 1];
    const toWall = angle === 0 ? Infinity : ((heading.x > 0 ? board.width - 0.5 : 0.5) - from.x) / heading.x;
    const toCeiling = (board.top * ROW_HEIGHT - from.y) / heading.y;
    const toStop = centers.reduce(
      (least, center) => Math.min(least, distanceToContact(from, heading, center)),
      toCeiling,
    );
    const distance = Math.min(toWall, toStop);
    const to = { x: from.x + heading.x * distance, y: from.y + heading.y * distance };
    path.push(to);
    if (toStop <= toWall) return { path, cell: nearestCell(board, to) };
    heading.x = -heading.x;
  }
}
