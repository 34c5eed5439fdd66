// What a stage keeps in view: moves or time left, the goals, the score and the way to the next star.

import { play } from "../app/sound.js";
import { picture } from "../art/sprites.js";
import { calm, clamp } from "../board/motion.js";
import { formatNumber, t, word } from "../text/text.js";
import { h, setText } from "../ui/dom.js";
import { goalPicture, goalText } from "../ui/pieces.js";

/** Where the three stars sit on the bar, which is stretched so that they never crowd. */
const STAR_PLACES = [0.3, 0.62, 0.94];

/** @param {Element} element */
function bump(element) {
  if (!calm()) element.animate({ scale: [1.35, 1] }, { duration: 260, easing: "ease-out" });
}

/** @type {(score: number, stars: number[]) => number} */
function placeOnBar(score, stars) {
  const next = stars.findIndex((star) => score < star);
  if (next < 0) return 1;
  const [from, place] = [stars[next - 1] ?? 0, STAR_PLACES[next - 1] ?? 0];
  return place + (STAR_PLACES[next] - place) * clamp((score - from) / (stars[next] - from));
}

export class Hud {
  #count = h("strong");
  #countLabel = h("span");
  #counter = h("div.counter", null, this.#count, this.#countLabel);
  #scoreText = h("strong.score");
  #nextStar = h("span.next-star");
  #bar = h("div.star-bar", { "aria-hidden": "true" }, h("i"));
  #score;
  #stars;
  #goals;

  /**
   * @param {{stars: number[]}} stage
   * @param {Wire.SeatState} seat
   */
  constructor({ stars }, seat) {
    this.#score = seat.score;
    this.#stars = stars.map((score, index) => ({
      score,
      element: h("span", { "--at": STAR_PLACES[index], class: seat.score >= score && "earned" }, picture("star", 34)),
    }));
    this.#bar.append(...this.#stars.map(({ element }) => element));
    this.#goals = seat.goals.map((goal) => {
      const [image, left] = [goalPicture(goal, 46), h("strong")];
      return {
        image,
        left,
        element: h("li", { title: goalText(goal) }, image, left, h("span.unseen", null, goalText(goal))),
      };
    });
    const aims = [...new Set(seat.goals.map(({ kind }) => word("aim", kind)))].join(" · ");
    const goals = h(
      "div.goals",
      null,
      h("span", null, aims),
      h("ul", null, ...this.#goals.map(({ element }) => element)),
    );
    this.element = h(
      "section.hud",
      { "aria-label": t("progress") },
      goals,
      this.#counter,
      h("div.scoring", null, this.#scoreText, this.#bar, this.#nextStar),
    );
  }

  /** @param {number} index */
  goalCenter(index) {
    const { x, y, width, height } = this.#goals[index].image.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  }

  /** @type {(seat: Wire.SeatState, phase: Wire.Phase, time: number) => void} */
  update(seat, phase, time) {
    this.#updateCounter(seat, phase, time);
    for (const [index, { kind, target, ...goal }] of seat.goals.entries()) {
      const done = kind === "score" ? seat.score : goal.done;
      const { left, element } = this.#goals[index];
      if (setText(left, done >= target ? "✓" : formatNumber(target - done))) bump(left);
      element.classList.toggle("met", done >= target);
    }
    this.#score = seat.score < this.#score ? seat.score : this.#score + Math.ceil((seat.score - this.#score) / 7);
    if (!setText(this.#scoreText, formatNumber(this.#score))) return;
    const thresholds = this.#stars.map(({ score }) => score);
    const next = thresholds.find((score) => score > this.#score);
    setText(this.#nextStar, next === undefined ? t("allStars") : t("nextStar", { score: formatNumber(next) }));
    this.#bar.style.setProperty("--filled", String(placeOnBar(this.#score, thresholds)));
    for (const [index, { score, element }] of this.#stars.entries()) {
      if (this.#score >= score && !element.classList.contains("earned")) play("star", index);
      element.classList.toggle("earned", this.#score >= score);
    }
  }

  /** @type {(seat: Wire.SeatState, phase: Wire.Phase, time: number) => void} */
  #updateCounter({ moves_left, board }, phase, time) {
    if (!("playing" in phase) && moves_left === null && this.#count.textContent) return;
    const until = "playing" in phase ? phase.playing.until : null;
    const seconds = until === null ? null : Math.max(0, Math.ceil((until - time) / 1000));
    const moves = t("bubble" in board ? "shots" : "moves");
    const both = seconds !== null && moves_left !== null;
    setText(
      this.#countLabel,
      both ? `${moves} ${moves_left}` : seconds !== null || "countdown" in phase ? t("seconds") : moves,
    );
    const low = seconds === null ? (moves_left ?? Infinity) <= 3 : seconds <= 10;
    this.#counter.classList.toggle("low", low);
    if (!setText(this.#count, String(seconds ?? moves_left ?? ("countdown" in phase ? "…" : "∞")))) return;
    if (seconds === null || low) bump(this.#count);
    if (seconds !== null && low) play("count");
  }
}
