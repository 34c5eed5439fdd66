// A room between matches: seats, audience, the invitation and chat.

import { h } from "preact";
import { useState } from "preact/hooks";
import { path } from "../base/navigation.js";
import { preferredGame } from "../base/preferences.js";
import { word } from "../base/terms.js";
import { MatchCoach } from "../play/coach.js";
import { findAnotherButton } from "../results/find-another.js";
import { myId } from "../state/account.js";
import { outcome } from "../state/live.js";
import { ask } from "../state/socket.js";
import { gameChoice } from "../ui/choices.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";
import { Latency, note, panel, row, topBar } from "../ui/page.js";
import { LinkBox, QrCode, shareableLink } from "../ui/share.js";
import { ChatBox } from "./chat.js";
import { memberRow } from "./members.js";
import { AddBot, RoomSettings } from "./settings.js";
import { lostReadiness, me, readyIn } from "./state.js";
import { t } from "./texts.js";

/** For a request by which the player themself may stop being ready. @param {Wire.ClientMessage} message */
async function askUnready(message) {
  readyIn.value = null;
  await ask(message);
  if (!me.value?.ready) readyIn.value = null;
}

/** @type {(room: Wire.Room, game: Wire.GameKind, ready: boolean) => import("../ui/html.js").Child[]} */
function playerControls({ settings, members }, game, ready) {
  const alone = members.filter((member) => member.game).length < 2;
  return [
    !settings.only_game && gameChoice(game, (game) => askUnready({ sit: { game } })),
    lostReadiness.value && html`<p class="offer" role="alert">${t("noLongerReady")}</p>`,
    ready
      ? button(t("cancelReady"), () => askUnready({ ready: { ready: false } }), "big")
      : button(t("imReady"), () => ask({ ready: { ready: true } }), "primary big", "check"),
    ready && html`<p class="note" role="status">${t(alone ? "needOpponent" : "waitingForOthers")}</p>`,
  ];
}

/** @param {{room: Wire.Room}} props */
function Seating({ room }) {
  const [dialog, setDialog] = useState(/** @type {"settings" | "bot" | null} */ (null));
  const onclose = () => setDialog(null);
  const { members, settings, queue } = room;
  const { game, ready } = me.value ?? { game: null, ready: false };
  const owning = room.owner === myId.value;
  const seated = members.filter(({ game }) => game);
  const audience = members.filter(({ game }) => !game);
  const vacancies = Array.from(
    { length: settings.seats - seated.length },
    (_, index) => html`
      <li class="vacant" key=${index}>
        <span class="grow">${t("emptySeat")}</span>${owning && button(t("addBot"), () => setDialog("bot"), "small", "plus")}
      </li>
    `,
  );
  const facts = [
    t("firstTo", { count: settings.wins_needed }),
    settings.only_game ? word("game", settings.only_game) : t("bothGames"),
    t(queue ? "unrated" : settings.public ? "public" : "private"),
  ];
  return panel(
    "",
    html`
      <div class="row spread">
        <div class="row facts">${facts.map((fact) => html`<span class="tag">${fact}</span>`)}</div>
        ${owning && iconButton("sliders", t("settings"), () => setDialog("settings"))}
      </div>
      <ul class="list" aria-label=${t("seats")}>${seated.map((member) => memberRow(room, member))}${vacancies}</ul>
    `,
    game && playerControls(room, game, ready),
    !game && owning && seated.length >= 2 && button(t("startMatch"), () => ask({ start: {} }), "primary big", "play"),
    queue && game && findAnotherButton(queue, game),
    row(
      game && button(t("stand"), () => askUnready({ stand: {} }), "small", "eye"),
      !game &&
        vacancies.length > 0 &&
        button(t("sit"), () => ask({ sit: { game: settings.only_game ?? preferredGame() } }), "gold"),
      outcome.value && button(t("lastMatch"), path("replay", outcome.value.game), "small", "play"),
    ),
    game && h(MatchCoach, { game }),
    audience.length > 0 &&
      html`<h2>${t("audience")}</h2><ul class="list" aria-label=${t("audience")}>${audience.map((member) => memberRow(room, member))}</ul>`,
    owning && dialog && h(dialog === "bot" ? AddBot : RoomSettings, { settings, onclose }),
  );
}

/** @param {string} code */
function invitation(code) {
  const link = shareableLink(path("room", code));
  return panel(
    t("invite"),
    html`
      <div class="invite">
        <div class="grow"><small>${t("roomCode")}</small><p class="room-code">${code}</p>${note(t("inviteNote"))}</div>
        ${h(QrCode, { link })}
      </div>
    `,
    h(LinkBox, { label: t("inviteLink"), link }),
  );
}

/** @param {{room: Wire.Room, leave: () => unknown}} props */
export function Lobby({ room, leave }) {
  // Someone who is alone in a room wants its link first.
  const inviting = room.members.length === 1 && !room.queue;
  return html`
    <div class="page">
      ${topBar(iconButton("back", t("leaveRoom"), leave), t(room.queue ? "quickMatch" : "room"), h(Latency, {}))}
      <div class="page-body wide">
        <div class=${classes("columns lobby", inviting && "inviting")}>
          ${h(Seating, { room })}
          ${!room.queue && invitation(room.code)}
          ${panel(t("chat"), h(ChatBox, { room }))}
        </div>
      </div>
    </div>
  `;
}
