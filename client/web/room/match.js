// A match in a room, for a player or a spectator.

import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { play } from "../base/sound.js";
import { formatClock } from "../base/text.js";
import { lessonLine } from "../play/coach.js";
import { useFacts } from "../play/frames.js";
import { controlLesson, isLearnt } from "../play/lessons.js";
import { GameMenu, useLiveTable } from "../play/live-table.js";
import { TableView } from "../play/table-view.js";
import { myId } from "../state/account.js";
import { hasForfeited, inMatch } from "../state/live.js";
import { ask } from "../state/socket.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmed, Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { Latency, topBar } from "../ui/page.js";
import { ChatBox, remarkLine } from "./chat.js";
import { memberRow } from "./members.js";
import { RoomResult } from "./result.js";
import { draft, remarks, remarkText, unread } from "./state.js";
import { t } from "./texts.js";

/** @typedef {import("popfall").Game} Game */
/** @typedef {import("../play/table.js").Table} Table */

const SPEECH_MS = 3500;

/** @param {{table: Table, game: Game}} props */
function Title({ table, game }) {
  const { round, clock } = useFacts(table, () => {
    const { phase, round } = table.shown;
    const until = "playing" in phase ? phase.playing.until : null;
    return { round, clock: until === null ? "" : formatClock(until - game.time() + 999) };
  });
  const { mode } = game.snapshot;
  const unrated = "versus" in mode && mode.versus.queue && !mode.versus.rated;
  const label = !game.seat ? t("spectating") : unrated ? t("unrated") : t("round", { round });
  return html`<span class="match-title"><span>${label}</span><span role="timer">${clock}</span></span>`;
}

/** What each person has just said, by their id. */
function useSpeeches() {
  const [speeches, setSpeeches] = useState(/** @type {Record<string, {text: string} | undefined>} */ ({}));
  const heard = useRef(remarks.value.at(-1)?.number ?? 0);
  useLayoutEffect(() => {
    for (const remark of remarks.value.filter(({ number }) => number > heard.current)) {
      const speech = { text: remarkText(remark) };
      heard.current = remark.number;
      play("chat");
      setSpeeches((old) => ({ ...old, [remark.from]: speech }));
      setTimeout(
        () => setSpeeches((old) => (old[remark.from] === speech ? { ...old, [remark.from]: undefined } : old)),
        SPEECH_MS,
      );
    }
  }, [remarks.value]);
  return speeches;
}

/** Whether only bots play on, and no other person waits for a later round. The server has the last word. @param {Game} game */
function isSkippable({ snapshot: { players, mode, you }, state: { phase, seats } }) {
  const people = seats.filter((_, seat) => !players[seat].skill);
  const deciding = "versus" in mode && seats.every(({ out, wins }) => out || wins + 1 >= mode.versus.wins_needed);
  const waiting = people.some((seat) => seat !== seats[you ?? -1] && !hasForfeited(seat));
  return "playing" in phase && people.every(({ out }) => out) && (deciding || !waiting);
}

/** @param {{table: Table, game: Game, room: Wire.Room}} props */
function Skip({ table, game, room }) {
  const skippable = useFacts(table, () => isSkippable(game));
  if (!skippable || !(game.seat || room.owner === myId.value)) return null;
  const skip = async () => (await confirmed(t("skipMatch"), t("skipWarning"))) && ask({ skip: { game: game.id } });
  return html`<div class="skip">${button(t("skipMatch"), skip, "gold")}</div>`;
}

/** Someone who has never been told the controls reads them in the countdown. @param {Game} game */
function countdownAdvice({ seat }) {
  const lesson = seat && controlLesson("swap" in seat.board ? "swap" : "bubble");
  return lesson && !isLearnt(lesson) && html`<div class="lesson">${lessonLine(lesson)}</div>`;
}

/** @param {{room: Wire.Room, onclose: () => void}} props */
const ChatDialog = ({ room, onclose }) =>
  h(
    Dialog,
    { title: t("chat"), onclose },
    h(ChatBox, { room, onsent: () => inMatch.value && onclose() }),
    html`<details><summary>${t("people")}</summary><ul class="list">${room.members.map((member) => memberRow(room, member))}</ul></details>`,
  );

/** @param {{game: Game, room: Wire.Room, leave: () => unknown}} props */
export function Match({ game, room, leave }) {
  const [table, outcome] = useLiveTable(game);
  const [chatting, setChatting] = useState(false);
  const speeches = useSpeeches();
  // The result waits for someone who is in the middle of a sentence.
  const shownResult = useRef(/** @type {Wire.Outcome | null} */ (null));
  if (outcome && !(chatting && draft.value)) shownResult.current = outcome;
  const result = shownResult.current;

  /** @type {(label: string, act: () => unknown) => import("../ui/html.js").Child} */
  const forfeiting = (label, act) =>
    button(label, async () => (!inMatch.value || (await confirmed(label, t("forfeitWarning")))) && act(), "danger");
  /** @param {() => void} close */
  const items = (close) => [
    inMatch.value && forfeiting(t("giveUp"), () => ask({ resign: { game: game.id } }).then(close)),
    forfeiting(t("leaveRoom"), leave),
  ];
  /** @param {Wire.Player} player */
  const presenceOf = ({ id }) => ({
    away: room.members.some(({ player, connected }) => player.id === id && !connected),
    says: speeches[id],
  });
  const count = unread.value;
  const chat = iconButton("chat", t("chat"), () => setChatting(true), "", {
    "data-unread": count > 0 ? String(Math.min(count, 99)) : null,
    "aria-description": count > 0 ? t("unread", { count }) : null,
  });
  const lastRemark = remarks.value.at(-1);
  return html`
    <div class="play">
      ${topBar(h(GameMenu, { table, ended: Boolean(result), items }), h(Title, { table, game }), h(Latency, {}), chat)}
      ${h(TableView, { table, game, presenceOf, advice: countdownAdvice(game) })}
      ${!game.seat && html`<div class="ticker" aria-live="off">${lastRemark && remarkLine(lastRemark)}</div>`}
      ${h(Skip, { table, game, room })}
      ${chatting && !result && h(ChatDialog, { room, onclose: () => setChatting(false) })}
      ${result && h(RoomResult, { outcome: result, room })}
    </div>
  `;
}
