// Starts the client: connects, then shows the screen that the address names.

import { showBanners } from "./app/banner.js";
import { catalog } from "./app/catalog.js";
import { go, paths, startRouter } from "./app/router.js";
import { session } from "./app/session.js";
import { play } from "./app/sound.js";
import { accountScreen } from "./screens/account.js";
import { homeScreen } from "./screens/home.js";
import { mapScreen } from "./screens/map.js";
import { profileScreen } from "./screens/profile.js";
import { replayScreen } from "./screens/replay.js";
import { roomScreen } from "./screens/room.js";
import { stageScreen } from "./screens/stage.js";
import { ratingsScreen, scoresScreen } from "./screens/standings.js";
import { versusScreen } from "./screens/versus.js";

const screens = {
  "": homeScreen,
  map: mapScreen,
  stage: stageScreen,
  versus: versusScreen,
  room: roomScreen,
  watch: /** @type {import("./app/router.js").Screen} */ ((code, signal) => roomScreen(code, signal, true)),
  replay: replayScreen,
  ratings: ratingsScreen,
  scores: scoresScreen,
  player: profileScreen,
  account: accountScreen,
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
  if (game?.seat && "versus" in game.snapshot.mode && session.room) go(paths.room(session.room.code));
});

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".button, .node, .choice")) play("click");
});

showBanners();
session.connection.open();
