// A pack's stages along a winding trail, with their stars and locks.

import { catalog } from "../app/catalog.js";
import { paths } from "../app/router.js";
import { setTheme } from "../art/backdrop.js";
import { picture } from "../art/sprites.js";
import { formatNumber, refusalText, stageWords, t, word } from "../text/text.js";
import { button, tabs } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { emptyNote, topBar } from "../ui/page.js";
import { GAMES, goalPicture, goalText, starRow } from "../ui/pieces.js";
import { toast } from "../ui/toast.js";
import { stageTitle } from "./stage.js";

/** The height that each stage takes, in CSS pixels. */
const STEP = 92;
const LANDMARKS = ["tree", "crystal", "mushroom"];

/** Across the trail, in percent. @type {(index: number) => number} */
const swing = (index) => 50 + 29 * Math.sin(index * 0.95 - 0.6);

/** Pip stands away from the stage before, unless that is off the screen. @type {(index: number) => boolean} */
const roomOnTheLeft = (index) => swing(index) > 66 || (swing(index) > 34 && swing(index - 1) > swing(index));

/** @type {(pack: string) => string} */
const packName = (pack) => (pack === "bubble" || pack === "swap" ? word("game", pack) : pack || t("otherStages"));

/** @type {(stage: Wire.StageInfo, signal: AbortSignal) => void} */
function openStage(stage, signal) {
  if (catalog.isLocked(stage)) return toast(refusalText("stage_locked"));
  const { stars, best_score, attempts } = catalog.progress(stage.id);
  const { tip } = stageWords(stage);
  const limits = [
    stage.moves !== null && t(stage.game === "bubble" ? "shotLimit" : "moveLimit", { count: stage.moves }),
    stage.seconds !== null && t("timeLimit", { count: stage.seconds }),
    stars > 0 && t("best", { score: formatNumber(best_score) }),
    attempts > 0 && t("attempts", { count: attempts }),
  ];
  openDialog(
    { title: stageTitle(stage.id, stage), signal },
    starRow(stars, 64),
    h("ul.goal-list", null, ...stage.goals.map((goal) => h("li", null, goalPicture(goal, 52), goalText(goal)))),
    h("div.row", null, ...limits.map((limit) => limit && h("span.tag", null, limit))),
    tip && h("p.note", null, tip),
    button(t("play"), paths.stage(stage.id), "primary big", "play"),
    button(t("bestScores"), paths.scores(stage.id), "small", "trophy"),
  );
}

/** @type {(stage: Wire.StageInfo, index: number, current: boolean, signal: AbortSignal) => HTMLElement} */
function node(stage, index, current, signal) {
  const { stars } = catalog.progress(stage.id);
  const locked = catalog.isLocked(stage);
  const boss = stage.goals.some(({ kind }) => kind === "boss");
  const label = `${stageTitle(stage.id, stage)}, ${locked ? t("locked") : t("starsOfThree", { count: stars })}`;
  const look = [locked && "locked", current && "current", boss && "boss"].filter(Boolean).join(" ");
  return h(
    "li",
    { "--x": swing(index), "--y": `${(index + 0.8) * STEP}px`, class: roomOnTheLeft(index) && "right" },
    boss && picture("boss", 104, "lurker"),
    h(
      "button.node",
      {
        type: "button",
        class: look,
        "aria-label": label,
        "data-key": stage.id,
        onclick: () => openStage(stage, signal),
      },
      String(index + 1),
      locked ? icon("lock") : stars > 0 && starRow(stars, 30),
    ),
    current && picture("pip calm", 78, "walker"),
  );
}

/** @type {(pack: string, game: Wire.GameKind, signal: AbortSignal) => HTMLElement | null} */
function trail(pack, game, signal) {
  const stages = catalog.campaign(pack, game);
  const current = catalog.frontier(pack, game);
  if (!current) return null;
  /** @type {(stops: number, look: string) => SVGElement} */
  const road = (stops, look) => {
    const points = Array.from(
      { length: stops * 10 + 1 },
      (_, tenth) => `${swing(tenth / 10)} ${(tenth / 10 + 0.8) * STEP}`,
    );
    return svg("path", { class: look, d: `M${points.join("L")}` });
  };
  const [last, height] = [stages.length - 1, (stages.length + 0.6) * STEP];
  const roads = [road(last, "edge"), road(last, "road"), road(stages.indexOf(current), "walked"), road(last, "dashes")];
  const scenery = stages.flatMap((_, index) => {
    const outermost =
      Math.abs(swing(index) - 50) > Math.max(Math.abs(swing(index - 1) - 50), Math.abs(swing(index + 1) - 50));
    const sprite = `island ${LANDMARKS[Math.floor(index / 3.3) % LANDMARKS.length]}`;
    return outermost
      ? [
          h(
            "span.scenery",
            { "--x": swing(index) > 50 ? 20 : 80, "--y": `${(index + 0.8) * STEP}px` },
            picture(sprite, 170),
          ),
        ]
      : [];
  });
  return h(
    "div.trail",
    { "--height": `${height}px` },
    ...scenery,
    svg("svg", { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" }, ...roads),
    h("ol", null, ...stages.map((stage, index) => node(stage, index, stage === current, signal))),
  );
}

/** @type {(stage: Wire.StageInfo, signal: AbortSignal) => HTMLElement} */
function openStageCard(stage, signal) {
  const image = stage.seconds === null && stage.goals[0] ? goalPicture(stage.goals[0], 48) : picture("gem P+ joy", 48);
  const words = h(
    "span",
    null,
    h("strong", null, stageWords(stage).name),
    starRow(catalog.progress(stage.id).stars, 22),
  );
  return h(
    "button.open-stage",
    { type: "button", "data-key": stage.id, onclick: () => openStage(stage, signal) },
    image,
    words,
  );
}

/** @type {import("../app/router.js").Screen} */
export function mapScreen(pack, signal) {
  const [head, body] = [h("div.map-head"), h("div.map-body")];
  const total = h("span.star-total");
  let drawn = "";
  function draw() {
    const stages = catalog.inPack(pack);
    const facts = `${stages.length} ${catalog.starsIn(stages)}`;
    if (facts === drawn) return;
    drawn = facts;
    setTheme(stages[0]?.game === "swap" ? "sunset" : "night");
    redraw(total, picture("star", 28), `${catalog.starsIn(stages)}/${stages.length * 3}`);
    const open = stages.filter((stage) => stage.open).map((stage) => openStageCard(stage, signal));
    redraw(
      head,
      tabs(
        catalog.packs.map((name) => [paths.map(name), packName(name)]),
        paths.map(pack),
      ),
    );
    head.append(h("div.open-stages", null, ...open));
    const trails = GAMES.flatMap((game) => {
      const element = trail(pack, game, signal);
      return element ? [pack !== game && h("h2.subtitle", null, word("game", game)), element] : [];
    });
    redraw(body, ...trails, stages.length === 0 && emptyNote(t("noStages")));
    requestAnimationFrame(() => body.querySelector(".current")?.scrollIntoView({ block: "center" }));
  }
  draw();
  catalog.on("change", draw, signal);
  return h("div.map", null, topBar(t("map"), paths.home, total), head, body);
}
