// A match in a room, for a player or a spectator.

import { session } from "../app/session.js";
import { play } from "../app/sound.js";
import { liveTable } from "../play/live-table.js";
import { showMatchResult } from "../play/results.js";
import { formatClock, t } from "../text/text.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h, scopeWithin, setText } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { chatBox, remarkText } from "./chat.js";
import { memberRow } from "./members.js";

/** @type {(signal: AbortSignal) => void} */
function openChat(signal) {
  const scope = scopeWithin(signal);
  const { room } = session;
  const members = room && h("ul.list", null, ...room.members.map((member) => memberRow(room, member, signal)));
  const people = h("details", null, h("summary", null, t("people")), members);
  openDialog(
    { title: t("chat"), signal: scope.signal, onclose: () => scope.abort() },
    chatBox(scope.signal, () => scope.abort()),
    people,
  );
}

/**
 * @param {import("../game/live-game.js").LiveGame} game
 * @param {() => void} leave
 * @param {AbortSignal} signal
 */
export function matchView(game, leave, signal) {
  const [label, timer] = [h("span"), h("span", { role: "timer" })];
  const title = h("h1.match-title", { tabindex: -1 }, label, timer);
  const playing = () => game.seat !== null && !game.over;
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const forfeiting = (label, act) =>
    button(label, async () => (!playing() || (await confirmed(label, t("forfeitWarning"), signal))) && act(), "danger");
  function resign() {
    session.send({ resign: { game: game.id } });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  const toLobby = () => session.setGame(null);
  const rematch = () => session.send({ ready: { ready: true } }) && toLobby();
  const { table, element } = liveTable(
    game,
    {
      title,
      extras: [iconButton("chat", t("chat"), () => openChat(signal))],
      menu: () => [playing() && forfeiting(t("giveUp"), resign), forfeiting(t("leaveRoom"), leave)],
      onResult: (outcome) => showMatchResult(outcome, { rematch: game.seat && rematch, onclose: toLobby }, signal),
    },
    signal,
  );

  table.on("frame", () => {
    const { phase, round } = table.shown;
    const clock =
      "playing" in phase && phase.playing.until !== null && formatClock(phase.playing.until - game.time() + 999);
    setText(label, game.seat ? t("round", { round }) : t("spectating"));
    setText(timer, clock || "");
  });

  function markAbsences() {
    for (const seat of table.seats)
      seat.setAway(session.room?.members.find(({ player }) => player.id === seat.player.id)?.connected === false);
  }
  /** @param {import("../app/session.js").Remark} remark */
  function show(remark) {
    const seat = table.seats.find(({ player }) => player.id === remark.from);
    play("chat");
    if (seat) seat.say(remarkText(remark));
    // The audience must not be able to cover a player's board.
    else if (!game.seat) toast(`${remark.name}: ${remarkText(remark)}`);
  }
  markAbsences();
  session.on("room", markAbsences, signal);
  session.on("remark", show, signal);
  return element;
}
