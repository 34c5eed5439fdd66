// The landscape behind every screen. It is painted only when the window or the theme changes.

import { circles, disc, fill, glow, oval, placed, radial, scatter, stroke, twinkle, vertical } from "./paint.js";
import { penOf } from "./sprites.js";

/** @typedef {import("./paint.js").Pen} Pen */

const THEMES = {
  dusk: {
    sky: ["#1d1160", "#4a22a0", "#b04bc0", "#ffa08f"],
    hills: ["#8a45b8", "#55289a", "#2c1670"],
    light: "#ffe9b8",
  },
  night: {
    sky: ["#0e1554", "#1f3aa0", "#3f7fd8", "#8ff0e0"],
    hills: ["#3a74c4", "#24479e", "#142468"],
    light: "#d6fbff",
  },
  sunset: {
    sky: ["#4a1785", "#b0379e", "#ff7a8a", "#ffd58a"],
    hills: ["#e0629a", "#a23590", "#571a73"],
    light: "#fff3c4",
  },
  storm: {
    sky: ["#12082e", "#33125c", "#7a1f6e", "#e8556a"],
    hills: ["#6e2068", "#42154f", "#1f0b33"],
    light: "#ffc2c2",
  },
};

/** @typedef {keyof typeof THEMES} Theme */

/** @type {(pen: Pen, ink: string, light: string, kind: number) => void} */
function plant(pen, ink, light, kind) {
  if (kind < 0.4) fill(pen, "M0-100L20-62H11L30-30H18L38 4H-38L-18-30H-30L-11-62H-20Z", ink);
  else if (kind < 0.75) {
    stroke(pen, "M0 10V-40", 9, ink);
    fill(pen, circles([0, -68, 26], [-21, -48, 20], [21, -48, 20]), ink);
    for (const [x, y] of [
      [-18, -48],
      [4, -74],
      [20, -46],
    ]) {
      glow(pen, x, y, 11, light);
      disc(pen, x, y, 2.6, "#fff");
    }
  } else {
    glow(pen, 0, -30, 40, "#ff8ad8");
    stroke(pen, "M0 10Q4-10 0-26", 10, ink);
    fill(pen, "M-27-24C-26-58 26-58 27-24Q0-17-27-24Z", vertical(pen, -50, -18, "#ff9ad0", "#d8479f"));
    fill(pen, circles([-12, -32, 4], [4, -41, 4.5], [15, -29, 3]), "#fff0f8");
  }
}

/** @type {(pen: Pen, width: number, height: number, theme: Theme) => void} */
function paint(pen, width, height, theme) {
  const { sky, hills, light } = THEMES[theme];
  const scale = Math.min(1.3, Math.max(0.6, Math.min(width, height) / 720));
  pen.fillStyle = vertical(pen, 0, height * 0.84, ...sky);
  pen.fillRect(0, 0, width, height);
  for (let star = 0; star < (width * height) / 6000; star++) {
    const [x, depth] = [scatter(star) * width, scatter(star + 0.3) * 0.7];
    pen.globalAlpha = (1 - depth * 1.3) * (0.4 + scatter(star + 0.6) * 0.6);
    if (star % 9 === 0) twinkle(pen, x, depth * height, 4 + scatter(star + 0.8) * 5, light);
    else disc(pen, x, depth * height, 0.6 + scatter(star + 0.8), "#fff");
  }
  pen.globalAlpha = 1;
  // A narrow screen has no room for the moon, only for its light.
  placed(pen, width > height ? width * 0.88 : width + 56 * scale, height * 0.2, scale, () => {
    disc(pen, 0, 0, 190, radial(pen, 0, 0, 190, `${light}77`, `${light}1c`, `${light}00`));
    disc(pen, 0, 0, 50, radial(pen, -14, -14, 70, "#fff", light));
    fill(pen, circles([14, 14, 11], [-20, 6, 7], [8, -22, 6]), `${sky[2]}22`);
  });
  for (let cloud = 0; cloud < 3 + width / 260; cloud++) {
    const puffs = () =>
      fill(
        pen,
        "M-110 20C-124-4-92-22-70-10C-66-48-12-56 4-26C24-46 62-34 62-8C92-20 122 2 106 20Z",
        vertical(pen, -46, 20, "#ffffff38", "#ffffff00"),
      );
    placed(
      pen,
      scatter(cloud + 7.7) * width,
      height * (0.25 + scatter(cloud + 3.1) * 0.42),
      scale * (0.7 + scatter(cloud)),
      puffs,
    );
  }
  for (const [layer, ink] of hills.entries()) {
    /** @type {(x: number) => number} */
    const ridge = (x) =>
      height * (0.76 + layer * 0.085) +
      (Math.sin(x / (170 * scale) + layer * 2.2) * 26 + Math.sin(x / (71 * scale) + layer) * 9) * scale;
    const land = new Path2D(`M0 ${height}`);
    for (let x = 0; x < width + 8; x += 8) land.lineTo(x, ridge(x));
    land.lineTo(width + 8, height);
    for (let x = 14; x < width; x += (50 + scatter(x + layer) * 150) * scale) {
      placed(pen, x, ridge(x), scale * (0.4 + layer * 0.3 + scatter(x) * 0.25), () =>
        plant(pen, ink, light, scatter(x * 3) * (layer ? 1 : 0.4)),
      );
    }
    fill(pen, land, vertical(pen, height * (0.78 + layer * 0.085), height * 1.1, ink, hills[2]));
  }
  for (let fly = 0; fly < width / 50; fly++) {
    const [x, y] = [scatter(fly + 0.11) * width, height * (0.72 + scatter(fly + 0.52) * 0.27)];
    oval(pen, x, y, 8, 8, radial(pen, x, y, 8, light, `${light}30`, `${light}00`));
  }
}

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("backdrop"));
/** @type {Theme} */
let current = "dusk";

function repaint() {
  const density = Math.min(2, devicePixelRatio);
  const { clientWidth, clientHeight } = canvas;
  [canvas.width, canvas.height] = [clientWidth * density, clientHeight * density];
  const pen = penOf(canvas);
  pen.scale(density, density);
  paint(pen, clientWidth, clientHeight, current);
}

new ResizeObserver(repaint).observe(canvas);

/** @param {Theme} theme */
export function setTheme(theme) {
  if (theme === current) return;
  current = theme;
  repaint();
}
