// How a game ended: the dialogs for a stage and for a match.

import { catalog, packOf } from "../app/catalog.js";
import { paths } from "../app/router.js";
import { session } from "../app/session.js";
import { play } from "../app/sound.js";
import { recall, remember } from "../app/storage.js";
import { RAINBOW } from "../art/palette.js";
import { picture } from "../art/sprites.js";
import { calm } from "../board/motion.js";
import { formatNumber, t, word } from "../text/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gamePicture, goalPicture, nameOf, playerName, ratingText, starRow } from "../ui/pieces.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** Kept in step with the stars' animation in dialogs.css. */
const STAR_EVERY_MS = 350;
const RECENT_MS = 10 * 60_000;

const confetti = () =>
  h(
    "div.confetti",
    null,
    ...Array.from({ length: calm() ? 0 : 44 }, (_, index) =>
      h("i", {
        "--x": Math.random(),
        "--drift": Math.random() - 0.5,
        "--wait": Math.random(),
        "--color": RAINBOW[index % RAINBOW.length],
      }),
    ),
  );

/** A guest is offered a password once, after their first win. */
function passwordOffer() {
  const { id, registered } = session.account;
  if (registered || recall("offered") === id) return null;
  remember("offered", id);
  return h("p.offer", null, t("offerPassword"), " ", h("a", { href: paths.account }, t("setPassword")));
}

/** @type {(options: {title: string, happy: boolean, signal: AbortSignal, onclose: () => void}, ...children: Child[]) => HTMLDialogElement} */
function resultDialog({ happy, ...options }, ...children) {
  play(happy ? "win" : "lose");
  const dialog = openDialog({ ...options, look: `result ${happy ? "happy" : "sad"}` }, ...children);
  dialog.prepend(h("div.mascot", null, picture(happy ? "pip joy" : "pip sad", 150)));
  if (happy) dialog.append(confetti());
  ignoreLateShots(dialog);
  return dialog;
}

/**
 * A player who is still firing must not press the focused button, so until they move the focus only a fresh Enter does.
 * @param {HTMLDialogElement} dialog
 */
function ignoreLateShots(dialog) {
  const moved = new AbortController();
  /** @param {KeyboardEvent} event */
  function ignore(event) {
    if (event.code === "Tab") moved.abort();
    else if (event.code === "Space" || event.repeat) event.preventDefault();
  }
  dialog.addEventListener("keydown", ignore, { signal: moved.signal });
  dialog.addEventListener("keyup", ignore, { signal: moved.signal });
}

/**
 * @param {Wire.Outcome} outcome
 * @param {{id: string, goals: Wire.GoalProgress[], bestBefore: number, again: () => void, onclose: () => void}} stage
 * @param {AbortSignal} signal
 */
export function showStageResult({ game, result }, { id, goals, bestBefore, again, onclose }, signal) {
  const [{ won, stars, score, out }] = result.seats;
  const next = won && catalog.stages.find(({ requires }) => requires === id);
  const unmet = goals.map((goal) =>
    h("li", null, goalPicture(goal, 52), `${formatNumber(goal.done)} / ${formatNumber(goal.target)}`),
  );
  resultDialog(
    { title: t(won ? "stageWon" : "stageLost"), happy: won, signal, onclose },
    won ? starRow(stars, 96) : h("p.reason", null, word("reason", out ?? result.reason)),
    !won && h("ul.goal-list", null, ...unmet),
    h(
      "p.final-score",
      null,
      h("span", null, t(won && bestBefore > 0 && score > bestBefore ? "newBest" : "score")),
      formatNumber(score),
    ),
    next
      ? button(t("nextStage"), paths.stage(next.id), "primary big", "play")
      : button(t(won ? "playAgain" : "retry"), again, "primary big", "again"),
    h(
      "div.row",
      null,
      next && button(t("playAgain"), again, "small"),
      button(t("map"), paths.map(packOf(id)), "small"),
      button(t("replay"), paths.replay(game), "small"),
    ),
    won && passwordOffer(),
  );
  for (let star = 0; star < stars; star++)
    setTimeout(() => signal.aborted || play("star", star), (star + 1.5) * STAR_EVERY_MS);
}

/** @type {(outcome: Wire.Outcome) => HTMLElement} */
function standings({ players, result }) {
  const seats = players
    .map((participant, seat) => ({ ...participant, ...result.seats[seat] }))
    .sort((a, b) => a.place - b.place);
  const rows = seats.map(({ player, game, new_rating, place, wins, score, out }) => {
    const change = new_rating && player.rating ? new_rating.value - player.rating.value : 0;
    const detail = [t("roundsWon", { count: wins }), formatNumber(score), out && word("reason", out)]
      .filter(Boolean)
      .join(" · ");
    return h(
      "li",
      { class: player.id === session.account.id && "me" },
      h("span.rank", { "data-rank": place }, String(place)),
      gamePicture(game),
      h("div.grow", null, playerName(player), h("small", null, detail)),
      new_rating &&
        h(
          "div.rating-change",
          null,
          ratingText(new_rating),
          h("small", { class: change < 0 ? "down" : "up" }, `${change < 0 ? "−" : "+"}${Math.abs(change)}`),
        ),
    );
  });
  return h("ol.list", null, ...rows);
}

/** The headline of a match, for the player with this id. @type {(outcome: Wire.Outcome, id: string) => string} */
export function verdict({ players, result }, id) {
  const winner = players[result.seats.findIndex(({ won }) => won)]?.player;
  if (!winner) return t(result.reason === "void" ? "matchVoid" : "matchDrawn");
  if (!players.some(({ player }) => player.id === id)) return t("matchWonBy", { name: nameOf(winner) });
  return t(winner.id === id ? "matchWon" : "matchLost");
}

/** For someone who dropped out and may have missed the result. */
export function lastMatchButton() {
  const last = session.lastOutcome;
  if (!last || last.stage || Date.now() - last.finished_at > RECENT_MS) return null;
  return button(
    t("lastMatch", { verdict: verdict(last, session.account.id) }),
    paths.replay(last.game),
    "small",
    "play",
  );
}

/**
 * @param {Wire.Outcome} outcome
 * @param {{rematch: (() => void) | null, onclose: () => void}} actions
 * @param {AbortSignal} signal
 */
export function showMatchResult(outcome, { rematch, onclose }, signal) {
  const mine = outcome.result.seats[outcome.players.findIndex(({ player }) => player.id === session.account.id)];
  /** @type {HTMLDialogElement} */
  const dialog = resultDialog(
    { title: verdict(outcome, session.account.id), happy: mine?.won ?? true, signal, onclose },
    outcome.result.reason !== "rounds_won" && h("p.reason", null, word("reason", outcome.result.reason)),
    standings(outcome),
    rematch && button(t("rematch"), rematch, "primary big", "again"),
    h(
      "div.row",
      null,
      button(t("toLobby"), () => dialog.close(), "small"),
      button(t("replay"), paths.replay(outcome.game), "small"),
    ),
    mine?.won && passwordOffer(),
  );
}
