// A room's address: joins it, then shows its lobby or its match. The address says whether its holder sits or watches.

import { match } from "popfall";
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address, path, redirect } from "../base/navigation.js";
import { preferredGame } from "../base/preferences.js";
import { errorText } from "../base/refusals.js";
import { isRefusal } from "../base/remote.js";
import { addStyles } from "../base/styles.js";
import { ask, client, game, holdSocket, problem, room, status, withSocket } from "../state/live.js";
import { button } from "../ui/controls.js";
import { useRemote, useScope } from "../ui/hooks.js";
import { deadEnd, splash } from "../ui/page.js";
import { Lobby } from "./lobby.js";
import { Match } from "./match.js";
import { dismissedGame, me } from "./state.js";
import { t } from "./texts.js";

addStyles("room.css", import.meta.url);

/** Gives the code as the server spells it. @type {(code: string, signal: AbortSignal) => Promise<string>} */
async function join(code, signal) {
  if (client.room?.code === code) return code;
  const game = address.value.route === "watch" ? null : preferredGame();
  await withSocket(() => client.request({ join_room: { code, game } }, { signal }));
  return client.room?.code ?? code;
}

/** @type {(error: import("popfall").Refused, code: string, retry: () => unknown) => import("../ui/html.js").Child} */
function obstacle(error, code, retry) {
  const ways = [
    isRefusal(error, "room_full", "match_running", "game_not_allowed") &&
      button(t("watchInstead"), () => redirect(path("watch", code)), "primary", "eye"),
    error.code === "in_match" && room.value && button(t("backToRoom"), path("room", room.value.code), "primary"),
    error.code === "replaced" && button(t("playHere"), retry, "primary"),
    isRefusal(error, "rate_limited", "unavailable", "audience_full") && button(t("retry"), retry, "primary"),
  ];
  return deadEnd(errorText(error), ways.find(Boolean) || button(t("versus"), path("versus"), "primary"));
}

/** @param {import("../base/navigation.js").Address} address */
export function Screen({ route, argument: code }) {
  const joining = useRemote((signal) => join(code, signal));
  const here = room.value?.code === code ? room.value : null;
  const leaving = useRef(false);
  const rejoin = () => {
    joining.clear();
    return joining.reload();
  };

  const joined = joining.data.value;
  useLayoutEffect(() => (joined ? holdSocket() : undefined), [joined]);
  useLayoutEffect(() => void (joining.error.value && rejoin()), [route]);
  useLayoutEffect(() => {
    // A spectator's address must not give a seat to whoever opens it, the spectator included.
    if (joined && joined === room.value?.code) redirect(path(me.value?.game ? "room" : "watch", joined));
  }, [joined, route, me.value?.game]);
  useScope(
    (signal) => {
      if (!joined) return;
      const out = () => redirect(path("versus"));
      /** @param {Wire.Welcome} welcome */
      const welcome = ({ room }) => room === joined || (leaving.current || room ? out() : rejoin());
      client.on("message", (message) => match(message, { left: out, welcome }), signal);
    },
    [joined],
  );

  function leave() {
    leaving.current = true;
    return ask({ leave_room: {} });
  }

  const error = joining.error.value ?? (joined && status.value === "closed" && problem.value);
  if (error) return obstacle(error, code, rejoin);
  if (!here) return splash();
  const playing = game.value;
  if (!playing || playing.stage || playing.id === dismissedGame.value) return h(Lobby, { room: here, leave });
  return h(Match, { key: playing.id, game: playing, room: here, leave });
}
