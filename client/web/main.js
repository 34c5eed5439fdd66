// Starts the client: connects, then shows the screen that the address names.

import { showBanners } from "./app/banner.js";
import { catalog } from "./app/catalog.js";
import { go, paths, startRouter } from "./app/router.js";
import { session } from "./app/session.js";
import { play } from "./app/sound.js";
import { homeScreen } from "./screens/home.js";
import { mapScreen } from "./screens/map.js";
import { stageScreen } from "./screens/stage.js";
import { t } from "./text/text.js";
import { button } from "./ui/controls.js";
import { deadEnd, splash } from "./ui/page.js";

/** @typedef {import("./app/router.js").Screen} Screen */

/**
 * A screen whose code is fetched on the first visit, so that the first shot does not wait for it.
 * @type {(load: () => Promise<Screen>) => Screen}
 */
const onDemand = (load) => (argument, signal) => {
  const placeholder = splash();
  /** @param {Screen} screen */
  function show(screen) {
    if (signal.aborted) return;
    const element = screen(argument, signal);
    placeholder.replaceWith(element);
    element.querySelector("h1")?.focus({ preventScroll: true });
  }
  // A browser remembers a failed import, so only a reload can try again.
  load().then(show, () =>
    placeholder.replaceWith(
      deadEnd(
        t("offline"),
        button(t("reload"), () => location.reload(), "primary"),
      ),
    ),
  );
  return placeholder;
};

const rooms = () => import("./screens/room.js");
const standings = () => import("./screens/standings.js");

const screens = {
  "": homeScreen,
  map: mapScreen,
  stage: stageScreen,
  // With the room's code too, because a match that is found starts at once.
  versus: onDemand(async () => (await Promise.all([import("./screens/versus.js"), rooms()]))[0].versusScreen),
  room: onDemand(async () => (await rooms()).roomScreen),
  watch: onDemand(async () => (await rooms()).watchScreen),
  replay: onDemand(async () => (await import("./screens/replay.js")).replayScreen),
  ratings: onDemand(async () => (await standings()).ratingsScreen),
  scores: onDemand(async () => (await standings()).scoresScreen),
  player: onDemand(async () => (await import("./screens/profile.js")).profileScreen),
  account: onDemand(async () => (await import("./screens/account.js")).accountScreen),
};

const firstWelcome = new AbortController();
session.on(
  "welcome",
  async () => {
    firstWelcome.abort();
    await catalog.loaded;
    startRouter(screens);
  },
  firstWelcome.signal,
);

// A match that we have a seat in does not wait, wherever we were.
session.on("game", (game) => {
  if (!game?.seat || !("versus" in game.snapshot.mode) || !session.room) return;
  go(paths.room(session.room.code));
  // The countdown is silent in a tab that draws no frames.
  if (document.hidden) play("go");
});

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".button, .node, .choice")) play("click");
});

showBanners();
session.connection.open();
