// A room between matches: seats, audience, the invitation and chat.

import { paths } from "../app/router.js";
import { session } from "../app/session.js";
import { lastMatchButton } from "../play/results.js";
import { t } from "../text/text.js";
import { button, iconButton } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { latencyDisplay, panel, topBar } from "../ui/page.js";
import { linkBox, shareableLink } from "../ui/share.js";
import { chatBox } from "./chat.js";
import { memberRow } from "./members.js";
import { gameChoice, openAddBot, openSettings, preferredGame, summarize } from "./settings.js";

/** @type {(room: Wire.Room, signal: AbortSignal) => import("../ui/dom.js").Child[]} */
function seating(room, signal) {
  const { members, settings } = room;
  const me = members.find(({ player }) => player.id === session.account.id);
  const owning = room.owner === session.account.id;
  const seated = members.filter(({ game }) => game);
  const audience = members.filter(({ game }) => !game);
  const vacancy = () =>
    h(
      "li.vacant",
      null,
      h("span.grow", null, t("emptySeat")),
      owning && button(t("addBot"), () => openAddBot(room, signal), "small", "plus"),
    );
  const vacancies = Array.from({ length: settings.seats - seated.length }, vacancy);
  const readiness = button(
    t(me?.ready ? "cancelReady" : "imReady"),
    () => session.send({ ready: { ready: !me?.ready } }),
    me?.ready ? "big" : "primary big",
    me?.ready ? undefined : "check",
  );
  readiness.dataset.key = "ready";

  return [
    h(
      "div.row.spread",
      null,
      h("div.row.facts", null, ...summarize(settings).map((fact) => h("span.tag", null, fact))),
      owning && iconButton("sliders", t("settings"), () => openSettings(room, signal)),
    ),
    h(
      "ul.list",
      { "aria-label": t("seats") },
      ...seated.map((member) => memberRow(room, member, signal)),
      ...vacancies,
    ),
    me?.game && !settings.only_game && gameChoice(me.game, (game) => session.send({ sit: { game } })),
    me?.game && readiness,
    me?.ready && h("p.note", { role: "status" }, t(seated.length < 2 ? "needOpponent" : "waitingForOthers")),
    !me?.game &&
      owning &&
      seated.length >= 2 &&
      button(t("startMatch"), () => session.send({ start: {} }), "primary big", "play"),
    h(
      "div.row",
      null,
      me?.game && button(t("stand"), () => session.send({ stand: {} }), "small", "eye"),
      !me?.game &&
        vacancies.length > 0 &&
        button(t("sit"), () => session.send({ sit: { game: settings.only_game ?? preferredGame() } }), "gold"),
      lastMatchButton(),
    ),
    audience.length > 0 && h("h2", null, t("audience")),
    audience.length > 0 &&
      h("ul.list", { "aria-label": t("audience") }, ...audience.map((member) => memberRow(room, member, signal))),
  ];
}

/** @param {string} code */
function invitation(code) {
  const link = shareableLink(paths.room(code));
  const qr = h("img.qr", {
    src: `api/v1/qr?${new URLSearchParams({ text: link })}`,
    alt: t("qrCode"),
    width: 132,
    height: 132,
  });
  const words = h(
    "div.grow",
    null,
    h("small", null, t("roomCode")),
    h("p.room-code", null, code),
    h("p.note", null, t("inviteNote")),
  );
  return panel(t("invite"), h("div.invite", null, words, qr), linkBox(t("inviteLink"), link));
}

/** @type {(room: Wire.Room, leave: () => void, signal: AbortSignal) => HTMLElement} */
export function lobby(room, leave, signal) {
  const seats = panel("");
  redraw(seats, ...seating(room, signal));
  session.on("room", (changed) => changed && redraw(seats, ...seating(changed, signal)), signal);
  const bar = topBar(t(room.queue ? "quickMatch" : "room"), leave, latencyDisplay(signal));
  for (const attribute of ["aria-label", "title"]) bar.firstElementChild?.setAttribute(attribute, t("leaveRoom"));
  const parts = [seats, !room.queue && invitation(room.code), panel(t("chat"), chatBox(signal))];
  // Someone who has just opened a room wants its link first.
  const look = room.members.length === 1 && "inviting";
  return h("div.page", null, bar, h("div.page-body", null, h("div.columns.lobby", { class: look }, ...parts)));
}
