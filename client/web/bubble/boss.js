// The boss above the ceiling, and his health.

import { paintBoss } from "../art/creatures.js";
import { box, caption, fill, OUTLINE, outlined, placed, vertical } from "../art/paint.js";
import { GOLD } from "../art/palette.js";
import { calm } from "../base/preferences.js";
import { clamp, easeOut, mix, wobble } from "../board/motion.js";
import { WIDEST_ANGLE } from "./aim.js";

export class Boss {
  #view;
  #fullHealth;
  #health;
  #lastHit = { at: -Infinity, health: 0 };

  /**
   * @param {import("./bubble-view.js").BubbleView} view
   * @param {Wire.GoalProgress} goal
   */
  constructor(view, goal) {
    this.#view = view;
    this.#fullHealth = goal.target;
    this.#health = goal.target - goal.done;
  }

  get center() {
    return { x: this.#view.muzzle.x, y: this.#view.well.y - 1.4 };
  }

  /** @param {number} damage */
  hit(damage) {
    const view = this.#view;
    this.#lastHit = { at: view.now, health: this.#health };
    this.#health = Math.max(0, this.#health - damage);
    view.sound(this.#health > 0 ? "roar" : "blast");
    view.shake(0.16);
    view.effects.sparks(this.center, GOLD, 0, 14, 2);
    view.effects.float(
      `−${damage}`,
      { x: this.center.x + (Math.random() - 0.5) * 5, y: this.center.y },
      "#ff6b81",
      1.05,
      0,
    );
    if (this.#health === 0) view.effects.shockwave(this.center, 5, GOLD.base);
  }

  /** @param {import("../art/paint.js").Pen} pen */
  paint(pen) {
    const { now, launcher, well } = this.#view;
    const since = now - this.#lastHit.at;
    const pain = 1 - clamp(since / 600);
    const beaten = this.#health === 0;
    const anger = 1 - this.#health / this.#fullHealth;
    const sway = calm() || beaten ? 0 : Math.sin(now / (anger > 0.6 ? 190 : 420));
    const slump = beaten ? easeOut(clamp(since / 900)) : 0;
    const { x, y } = this.center;
    const pose = { gaze: (launcher.angle / WIDEST_ANGLE) * 1.5, anger, pain, sway, beaten };
    const reel = calm() ? 0 : wobble(1 - pain, 6);
    const size = Math.min(0.026, well.width / 240) * (1 - slump * 0.3);
    placed(
      pen,
      x + reel * 0.4,
      y + sway * 0.08 + slump * 0.5,
      size,
      () => paintBoss(pen, pose),
      reel * 0.15 + slump * 0.35,
    );

    const width = well.width * 0.62;
    /** @param {number} health */
    const bar = (health) => box(x - width / 2, well.y - 0.1, (width * health) / this.#fullHealth, 0.46, 0.23);
    outlined(pen, bar(this.#fullHealth), GOLD.base, OUTLINE, 0.28);
    outlined(pen, bar(this.#fullHealth), "#1a0b45", GOLD.base, 0.14);
    fill(pen, bar(mix(this.#lastHit.health, this.#health, clamp((since - 250) / 400))), "#fff");
    fill(pen, bar(this.#health), vertical(pen, well.y - 0.1, well.y + 0.36, "#ff9aa8", "#ff3553", "#c20d38"));
    caption(pen, String(this.#health), x, well.y + 0.13, 0.48);
  }
}
