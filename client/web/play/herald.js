// The big words over the table: countdowns, who took the round, and why the clock is stopped.

import { play } from "../app/sound.js";
import { t } from "../text/text.js";
import { fillWith, h } from "../ui/dom.js";

import { nameOf } from "../ui/pieces.js";

const GO_MS = 700;

/** @type {(milliseconds: number) => string} */
const secondsIn = (milliseconds) => String(Math.max(1, Math.ceil(milliseconds / 1000)));

export class Herald {
  element = h("div.herald", { role: "status" });
  /** @type {{waiting: boolean, until: number} | null} */
  #hold = null;
  #goUntil = 0;
  #shown = "";

  /** @param {Wire.Hold | null} hold */
  hold(hold) {
    this.#hold = hold && { waiting: "waiting" in hold, until: performance.now() + Object.values(hold)[0].remaining_ms };
  }

  /** @type {(snapshot: Wire.Snapshot, shown: {phase: Wire.Phase, round: number}, time: number) => void} */
  update(snapshot, shown, time) {
    const [big = "", small = ""] = this.#words(snapshot, shown, time);
    if (this.#shown === big + small) return;
    this.#shown = big + small;
    this.element.classList.toggle("band", "intermission" in shown.phase && !this.#hold);
    const counting = /^\d+$/.test(big);
    fillWith(
      this.element,
      small && h("p", null, small),
      big && h("strong", { class: (counting || big === t("go")) && "huge" }, big),
    );
    if (counting && !this.#hold?.waiting) play("count");
    else if (big && !counting) play("go");
  }

  /** @type {(snapshot: Wire.Snapshot, shown: {phase: Wire.Phase, round: number}, time: number) => string[]} */
  #words({ mode, players, you }, { phase, round }, time) {
    const now = performance.now();
    if (this.#hold) return [secondsIn(this.#hold.until - now), t(this.#hold.waiting ? "holdWaiting" : "holdResuming")];
    if ("countdown" in phase) {
      this.#goUntil = now + GO_MS;
      return [secondsIn(phase.countdown.until - time), "versus" in mode ? t("round", { round }) : ""];
    }
    if ("playing" in phase) return now < this.#goUntil ? [t("go")] : [];
    if (!("intermission" in phase)) return [];
    const { winner } = phase.intermission;
    return [
      winner === null
        ? t("roundDrawn")
        : winner === you
          ? t("roundYours")
          : t("roundTheirs", { name: nameOf(players[winner]) }),
      t("round", { round }),
    ];
  }
}
