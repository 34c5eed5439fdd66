// Shares the screen between boards: the player's own is large, and the others are as large as is left.

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

const GAP = 6;

/** The height of the name plate over a board of this width. @type {(width: number) => number} */
export const plateHeight = (width) => (width < 150 ? 20 : 34);

/** @type {(aspect: number, width: number, height: number, plates: boolean) => {width: number, height: number}} */
function fit(aspect, width, height, plates) {
  /** @param {number} plate */
  const widthUnder = (plate) => Math.max(1, Math.min(width, (height - plate) * aspect));
  const fitted = widthUnder(plates ? plateHeight(widthUnder(plateHeight(0))) : 0);
  return { width: fitted, height: fitted / aspect + (plates ? plateHeight(fitted) : 0) };
}

/**
 * Rows of boards, in the number of columns that makes them largest.
 * @type {(aspects: number[], area: Area, plates: boolean) => Area[]}
 */
function grid(aspects, area, plates) {
  const gap = area.width > 500 ? GAP * 3 : GAP / 2;
  const layouts = aspects.map((_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(aspects.length / (index + 1))];
    const [width, height] = [(area.width - gap * (columns - 1)) / columns, (area.height - gap * (rows - 1)) / rows];
    const sizes = aspects.map((aspect) => fit(aspect, width, height, plates));
    return { columns, rows, sizes, worth: sizes.reduce((sum, size) => sum + size.width, 0) };
  });
  const { columns, rows, sizes } = layouts.reduce((best, layout) => (layout.worth > best.worth ? layout : best));
  const tallest = Math.max(...sizes.map(({ height }) => height));
  const top = area.y + (area.height - rows * (tallest + gap) + gap) / 2;
  return sizes.map((size, index) => {
    const row = Math.floor(index / columns);
    /** @param {number} end */
    const widthUpTo = (end) => sizes.slice(row * columns, end).reduce((sum, { width }) => sum + width + gap, 0);
    const left = area.x + (area.width - widthUpTo((row + 1) * columns) + gap) / 2;
    return { ...size, x: left + widthUpTo(index), y: top + row * (tallest + gap) + (tallest - size.height) / 2 };
  });
}

/**
 * @param {number[]} aspects each board's width over its height
 * @param {number | null} own the player's seat
 * @param {{width: number, height: number}} screen
 * @returns {Area[]} for each seat, the area of its plate and board
 */
export function arrange(aspects, own, { width, height }) {
  const whole = { x: 0, y: 0, width, height };
  if (own === null || aspects.length === 1) return grid(aspects, whole, aspects.length > 1);
  const rivals = aspects.filter((_, seat) => seat !== own);
  const wide = width > height;
  const size = fit(aspects[own], wide ? width * 0.5 : width, wide ? height : height * 0.77, true);
  /** @type {Area[]} */
  let areas;
  if (wide) {
    const left = size.width + GAP * 5;
    const scale = rivals.length === 1 ? 0.8 : 1;
    const rest = { x: left, y: (height * (1 - scale)) / 2, width: (width - left) * scale, height: height * scale };
    const others = grid(rivals, rest, true);
    const [start, end] = [
      Math.min(...others.map(({ x }) => x)),
      Math.max(...others.map((area) => area.x + area.width)),
    ];
    const x = (width - left - (end - start)) / 2;
    areas = [
      { ...size, x, y: (height - size.height) / 2 },
      ...others.map((area) => ({ ...area, x: area.x - start + left + x })),
    ];
  } else {
    const strip = Math.min(height - size.height - GAP, height * 0.4);
    const y = (height - size.height - strip - GAP) / 2;
    areas = [
      { ...size, x: (width - size.width) / 2, y: y + strip + GAP },
      ...grid(rivals, { ...whole, y, height: strip }, true),
    ];
  }
  return aspects.map((_, seat) => areas[seat === own ? 0 : seat < own ? seat + 1 : seat]);
}
