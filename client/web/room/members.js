// Who is in a room, and what can be done about them.

import { paths } from "../app/router.js";
import { session } from "../app/session.js";
import { recall, remember } from "../app/storage.js";
import { t, word } from "../text/text.js";
import { iconButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar, gamePicture, nameOf, playerName } from "../ui/pieces.js";

/** The server keeps a mute through a reload but does not list it, so it is stored here, after the room's code. */
function mutedPlayers() {
  const [code, ...ids] = (recall("muted-players") ?? "").split(" ");
  return code === session.roomCode ? ids : [];
}

/** @param {Wire.Player} player */
function muteToggle({ id, name }) {
  const element = iconButton(
    "muted",
    t("mutePlayer", { name }),
    () => {
      const muted = !mutedPlayers().includes(id);
      if (!session.send({ mute: { player: id, muted } })) return;
      const ids = muted ? [...mutedPlayers(), id] : mutedPlayers().filter((other) => other !== id);
      remember("muted-players", [session.roomCode, ...ids].join(" "));
      element.ariaPressed = String(muted);
    },
    "quiet",
  );
  element.setAttribute("aria-pressed", String(mutedPlayers().includes(id)));
  return element;
}

/** @type {(room: Wire.Room, member: Wire.Member, signal: AbortSignal) => HTMLElement} */
export function memberRow(room, { player, game, ready, connected }, signal) {
  const me = player.id === session.account.id;
  const ownBot = player.skill !== null;
  async function remove() {
    if (ownBot || (await confirmed(t("remove"), t("removeWarning", { name: player.name }), signal)))
      session.send({ remove: { player: player.id } });
  }
  const status = !connected
    ? t("away")
    : !game
      ? t("spectator")
      : room.game
        ? t("inPlay")
        : t(ready ? "ready" : "notReady");
  const name = ownBot ? playerName(player) : h("a", { href: paths.player(player.id) }, playerName(player));
  const removable = !me && room.owner === session.account.id && !(room.game && game);
  return h(
    "li",
    { class: me && "me" },
    game ? gamePicture(game, 44) : avatar(player.id),
    h(
      "div.grow",
      null,
      h(
        "div.name-line",
        null,
        name,
        room.owner === player.id &&
          h("span.crown", { role: "img", "aria-label": t("owner"), title: t("owner") }, icon("crown")),
      ),
      h(
        "small",
        null,
        game && `${word("game", game)} · `,
        h("span", { class: connected && game && ready && "up" }, status),
      ),
    ),
    game && ready && connected && h("span.ready-mark", null, icon("check")),
    !me && !ownBot && muteToggle(player),
    removable && iconButton("close", t("removePlayer", { name: nameOf(player) }), remove, "quiet"),
  );
}
