// Playing a stage. The address alone starts or continues an attempt, so a reload loses nothing.

import { catalog, packOf } from "../app/catalog.js";
import { go, paths } from "../app/router.js";
import { session } from "../app/session.js";
import { picture } from "../art/sprites.js";
import { liveTable } from "../play/live-table.js";
import { showStageResult } from "../play/results.js";
import { refusalText, stageWords, t } from "../text/text.js";
import { button } from "../ui/controls.js";
import { fillWith, h, scopeWithin } from "../ui/dom.js";
import { deadEnd, splash } from "../ui/page.js";
import { goalText } from "../ui/pieces.js";

/** @typedef {import("../game/live-game.js").LiveGame} LiveGame */

/** @type {(id: string, text: Wire.StageText) => string} */
export function stageTitle(id, text) {
  const number = catalog.numberOf(id);
  return `${number ? `${number}. ` : ""}${stageWords(text).name}`;
}

/** @type {(game: LiveGame, stage: {id: string, text: Wire.StageText}, signal: AbortSignal) => HTMLElement} */
function attempt(game, { id, text }, signal) {
  const again = () => session.send({ play_stage: { stage: id, restart: true } });
  const toMap = paths.map(packOf(id));
  const bestBefore = catalog.progress(id).best_score;
  const { element, table } = liveTable(
    game,
    {
      title: h("h1", { tabindex: -1 }, stageTitle(id, text)),
      menu: () => [
        button(t("restart"), again, "", "again"),
        button(t("map"), toMap, "", "map"),
        !game.over && button(t("giveUp"), () => session.send({ resign: { game: game.id } }), "danger"),
      ],
      onResult: (outcome) =>
        showStageResult(
          outcome,
          { id, goals: game.state.seats[0].goals, bestBefore, again, onclose: () => go(toMap) },
          signal,
        ),
    },
    signal,
  );
  const advice = stageWords(text).tip ?? game.state.seats[0].goals.map(goalText).join(" · ");
  const tip = h("p.tip", null, picture("pip calm", 48), h("span", null, advice));
  table.surface.after(tip);
  return element;
}

/** @type {import("../app/router.js").Screen} */
export function stageScreen(id, signal) {
  const element = h("div.fill", null, splash());
  /** @type {{game: LiveGame, scope: AbortController} | undefined} */
  let current;
  const start = () => session.connection.send({ play_stage: { stage: id, restart: false } });

  /** @param {LiveGame | null} game */
  function show(game) {
    const mode = game?.snapshot.mode;
    if (!game || !mode || !("stage" in mode) || mode.stage.id !== id) return;
    current?.scope.abort();
    current = { game, scope: scopeWithin(signal) };
    fillWith(element, attempt(game, mode.stage, current.scope.signal));
  }

  /** @param {Wire.Welcome} welcome */
  function carryOn({ games }) {
    const game = current?.game;
    if (game && games.some((open) => open.game === game.id)) session.connection.send({ resume: { game: game.id } });
    else if (!game?.outcome) start();
  }

  /** @param {string} code */
  function explain(code) {
    if (current) return false;
    const { room } = session;
    const way =
      code === "in_match" && room
        ? button(t("backToRoom"), paths.room(room.code), "primary")
        : button(t("map"), paths.map(packOf(id)), "primary");
    fillWith(element, deadEnd(refusalText(code), way));
    return true;
  }

  // The attempt may be one that we left earlier; forgetting it makes its snapshot arrive as a new game.
  if (session.game && "stage" in session.game.snapshot.mode) session.setGame(null);
  session.on("game", show, signal);
  session.on("welcome", carryOn, signal);
  session.claimRefusals(explain, signal);
  start();
  return element;
}
