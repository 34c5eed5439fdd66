// Playing a stage. The address starts or continues a try, and its entry in the history remembers which.

import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { note, notes, path } from "../base/navigation.js";
import { errorText } from "../base/refusals.js";
import { isRefusal } from "../base/remote.js";
import { asMe, myId, publicApi } from "../state/account.js";
import { roomCode } from "../state/activity.js";
import { packOf } from "../state/catalog.js";
import { client, game, holdSocket, outcome, problem, status, withSocket } from "../state/live.js";
import { button } from "../ui/controls.js";
import { useRemote } from "../ui/hooks.js";
import { deadEnd, splash } from "../ui/page.js";
import { Attempt } from "./attempt.js";
import { Ended } from "./ended.js";
import { t } from "./texts.js";

/** The try that this entry of the history was for, if it has ended. @type {(id: string) => Promise<Wire.Playback | null>} */
async function endedTry(id) {
  const { game, player } = notes();
  if (!game || player !== myId.value) return null;
  const { games } = await asMe((api) => api.activity());
  if (games.some(({ stage }) => stage === id)) return null;
  return publicApi.playback(game).catch((error) => (isRefusal(error, "unknown_replay") ? null : Promise.reject(error)));
}

/** @type {(id: string, error: import("popfall").Refused, retry: () => unknown) => import("../ui/html.js").Child} */
function obstacle(id, error, retry) {
  const code = roomCode.value;
  const way =
    error.code === "in_match" && code
      ? button(t("backToRoom"), path("room", code), "primary")
      : isRefusal(error, "stage_locked", "unknown_stage")
        ? button(t("map"), path("map", packOf(id)), "primary")
        : button(t(error.code === "replaced" ? "playHere" : "retry"), retry, "primary");
  return deadEnd(errorText(error), way);
}

/** @param {import("../base/navigation.js").Address} address */
export function Screen({ argument: id }) {
  const opening = useRemote(async (signal) => {
    const playback = await endedTry(id);
    if (playback || signal.aborted) return { playback };
    await withSocket(() => client.playStage(id, { signal }));
    return { playback: null };
  });
  const opened = opening.data.value;
  const live = opened && !opened.playback;
  const current = live && game.value?.stage === id ? game.value : null;
  // A try that ended while we were away has a result, but not its last board.
  const lost = live && status.value === "online" && (!current || (outcome.value && !("over" in current.state.phase)));

  useLayoutEffect(() => (live ? holdSocket() : undefined), [live]);
  useLayoutEffect(() => void (current && note({ game: current.id, player: myId.value })), [current]);
  useLayoutEffect(() => void (lost && reopen()), [lost]);

  function reopen() {
    opening.clear();
    return opening.reload();
  }
  function playAgain() {
    note({ game: "" });
    return reopen();
  }

  const error = opening.error.value ?? (live && status.value === "closed" && problem.value);
  if (error) return obstacle(id, error, reopen);
  if (opened?.playback) return h(Ended, { playback: opened.playback, playAgain });
  return current && !lost ? h(Attempt, { key: current.id, game: current, playAgain }) : splash();
}
