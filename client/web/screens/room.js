// A room's address: joins it, then shows its lobby or its match.

import { paths, redirect } from "../app/router.js";
import { session } from "../app/session.js";
import { lastMatchButton } from "../play/results.js";
import { lobby } from "../room/lobby.js";
import { matchView } from "../room/match.js";
import { preferredGame } from "../room/settings.js";
import { refusalText, t } from "../text/text.js";
import { button } from "../ui/controls.js";
import { fillWith, h, scopeWithin } from "../ui/dom.js";
import { deadEnd, splash } from "../ui/page.js";

/** @type {(code: string, signal: AbortSignal, watching?: boolean) => HTMLElement} */
export function roomScreen(code, signal, watching = false) {
  const element = h("div.fill", null, splash());
  /** What is on screen: a match, or the lobby of a code. @type {{subject: unknown, scope: AbortController} | null} */
  let shown = null;
  /** The room that we were in when we asked to join this one. @type {string | null | undefined} */
  let joiningFrom;

  /** @param {boolean} asSpectator */
  function join(asSpectator) {
    joiningFrom = session.roomCode;
    session.connection.send({ join_room: { code, game: asSpectator ? null : preferredGame() } });
  }

  const leave = () => session.send({ leave_room: {} });

  function update() {
    const { room, game } = session;
    if (!room) {
      // After a lost connection the welcome decides; otherwise we left, or were removed.
      if (shown) queueMicrotask(() => joiningFrom === undefined && !signal.aborted && redirect(paths.versus));
      return;
    }
    // The server reads codes forgivingly, so the address takes its spelling.
    const arrived =
      room.code === code.toUpperCase().replace(/[\s-]/g, "") ||
      (joiningFrom !== undefined && room.code !== joiningFrom);
    if (!arrived) return;
    if (room.code !== code || watching) return redirect(paths.room(room.code));
    joiningFrom = undefined;
    const match = game && "versus" in game.snapshot.mode ? game : null;
    const subject = match ?? room.code;
    if (shown?.subject === subject) return;
    shown?.scope.abort();
    shown = { subject, scope: scopeWithin(signal) };
    fillWith(element, match ? matchView(match, leave, shown.scope.signal) : lobby(room, leave, shown.scope.signal));
  }

  function enter() {
    if (session.roomCode !== code) join(watching);
    update();
  }

  /** @param {string} refusal */
  function explain(refusal) {
    if (joiningFrom === undefined) return false;
    joiningFrom = undefined;
    shown?.scope.abort();
    shown = null;
    const canWatch = ["room_full", "match_running", "game_not_allowed"].includes(refusal);
    const way = canWatch
      ? button(t("watchInstead"), () => join(true), "primary", "eye")
      : refusal === "in_match" && session.room
        ? button(t("backToRoom"), paths.room(session.room.code), "primary")
        : button(t("versus"), paths.versus, "primary");
    fillWith(element, deadEnd(refusalText(refusal), way, refusal === "room_finished" && lastMatchButton()));
    return true;
  }

  session.on("room", update, signal);
  session.on("game", update, signal);
  session.on("welcome", enter, signal);
  session.claimRefusals(explain, signal);
  enter();
  return element;
}

/** @type {import("../app/router.js").Screen} */
export const watchScreen = (code, signal) => roomScreen(code, signal, true);
