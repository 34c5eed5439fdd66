// What a stage keeps in view: moves or time left, the goals, the score and the way to the next star.

import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { play } from "../base/sound.js";
import { word } from "../base/terms.js";
import { formatNumber } from "../base/text.js";
import { clamp } from "../board/motion.js";
import { classes, html } from "../ui/html.js";
import { goalSprite, goalText, picture } from "../ui/pieces.js";
import { useFacts, useFrames } from "./frames.js";
import { goalsAreMet, stillToGo } from "./goals.js";
import { t } from "./texts.js";

/** @typedef {import("./table.js").Table} Table */

/** Where the three stars sit on the bar, which is stretched so that they never crowd. */
const STAR_PLACES = [0.3, 0.62, 0.94];
/** From here on a number does not fit beside its picture. */
const LONG_NUMBER = 10_000;
const [FEW_MOVES, FEW_SECONDS] = [3, 10];

/** @type {(score: number, stars: number[]) => number} */
function placeOnBar(score, stars) {
  const next = stars.findIndex((star) => score < star);
  if (next < 0) return 1;
  const [from, place] = [stars[next - 1] ?? 0, STAR_PLACES[next - 1] ?? 0];
  return place + (STAR_PLACES[next] - place) * clamp((score - from) / (stars[next] - from));
}

/** @param {{table: Table}} props */
function Goals({ table }) {
  const { goals } = table.views[0].seat;
  const left = useFacts(table, () => {
    const { seat } = table.views[0];
    return seat.goals.map((goal) => stillToGo(goal, seat));
  });
  /** @param {HTMLElement | null} list */
  const offerTargets = (list) => {
    table.goalElement = (goal) => list?.querySelectorAll(".picture")[goal];
  };
  // A new key restarts the number's animation.
  const items = goals.map(
    (goal, index) => html`
      <li title=${goalText(goal)} class=${classes(left[index] === 0 && "met", goal.target >= LONG_NUMBER && "long")}>
        ${picture(goalSprite(goal), 46)}
        <strong class="bump" key=${left[index]}>${left[index] === 0 ? "✓" : formatNumber(left[index])}</strong>
        <span class="unseen">${goalText(goal)}</span>
      </li>
    `,
  );
  const aims = [...new Set(goals.map(({ kind }) => word("aim", kind)))].join(" · ");
  return html`<div class="goals"><span>${aims}</span><ul ref=${offerTargets}>${items}</ul></div>`;
}

/** Whole seconds on a timed stage's clock, as it stands or as it stopped. @param {Table} table */
function useSecondsLeft(table) {
  const deadline = useRef(/** @type {number | null} */ (null));
  return useFacts(table, () => {
    const { phase } = table.shown;
    if ("playing" in phase) deadline.current = phase.playing.until;
    if ("over" in phase && deadline.current === null) return null;
    return deadline.current === null || "countdown" in phase
      ? null
      : Math.max(0, Math.ceil((deadline.current - table.time()) / 1000));
  });
}

/** @param {{table: Table}} props */
function Counter({ table }) {
  const seconds = useSecondsLeft(table);
  const { moves, game, starting } = useFacts(table, () => {
    const { moves_left, board } = table.views[0].seat;
    return { moves: moves_left, game: Object.keys(board)[0], starting: !("playing" in table.shown.phase) };
  });
  const low = seconds === null ? (moves ?? Infinity) <= FEW_MOVES : seconds <= FEW_SECONDS;
  useLayoutEffect(() => void (seconds && low && play("count")), [seconds]);
  const movesWord = t(game === "bubble" ? "shots" : "moves", { count: moves ?? 0 });
  const count = seconds ?? moves ?? (starting ? "–" : "∞");
  const timed = seconds !== null || (starting && moves === null);
  const label = !timed ? movesWord : moves === null ? t("seconds", { count: seconds ?? 0 }) : `${movesWord} ${moves}`;
  return html`
    <div class=${classes("counter", low && "low")}>
      <strong class=${classes((seconds === null || low) && "bump")} key=${count}>${count}</strong>
      <span>${label}</span>
    </div>
  `;
}

/** @param {{table: Table, stars: number[]}} props */
function Scoring({ table, stars }) {
  const rolling = useRef(table.views[0].seat.score);
  useFrames(table, () => {
    const { score } = table.views[0].seat;
    rolling.current = Math.min(score, rolling.current + Math.ceil((score - rolling.current) / 7));
  });
  const { score, won } = useFacts(table, () => ({ score: rolling.current, won: goalsAreMet(table.views[0].seat) }));
  // Any win earns the first star, whatever its score.
  const worth = won ? Math.max(score, stars[0]) : score;
  const earned = stars.filter((star) => worth >= star).length;
  const heard = useRef(earned);
  useLayoutEffect(() => {
    if (earned > heard.current) play("star", earned - 1);
    heard.current = earned;
  }, [earned]);
  const marks = stars.map(
    (_, star) =>
      html`<span class=${star < earned ? "earned" : ""} style=${{ "--at": STAR_PLACES[star] }}>${picture("star", 34)}</span>`,
  );
  return html`
    <div class="scoring">
      <strong class="score">${formatNumber(score)}</strong>
      <div class="star-bar" aria-hidden="true" style=${{ "--filled": placeOnBar(worth, stars) }}><i />${marks}</div>
      <span class="next-star">${earned < stars.length ? t("nextStar", { score: stars[earned] }) : t("allStars")}</span>
    </div>
  `;
}

/** @param {{table: Table, stars: number[]}} props */
export const Hud = ({ table, stars }) => html`
  <section class="hud" aria-label=${t("progress")}>
    ${h(Goals, { table })}${h(Counter, { table })}${h(Scoring, { table, stars })}
  </section>
`;
