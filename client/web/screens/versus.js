// The ways into a match: quick match, a new room, a code, or the list of public rooms.

import { go, paths } from "../app/router.js";
import { session } from "../app/session.js";
import { picture } from "../art/sprites.js";
import { api } from "../net/api.js";
import { DEFAULT_SETTINGS, gameChoice, preferredGame, SKILLS } from "../room/settings.js";
import { formatClock, t, word } from "../text/text.js";
import { button, field, form, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fillWith, h } from "../ui/dom.js";
import { emptyNote, loadInto, page, panel } from "../ui/page.js";

const REFRESH_ROOMS_MS = 5000;

/** Shows the wait for as long as the server says that we are searching. @param {AbortSignal} signal */
function followSearch(signal) {
  /** @type {{dialog: HTMLDialogElement, offer: HTMLElement} | null} */
  let open = null;
  const cancel = () => session.search && session.connection.send({ cancel_search: {} });
  function begin() {
    const [began, clock, offer] = [
      Date.now(),
      h("p.final-score", { role: "timer" }, "0:00"),
      h("div.stack", { role: "status" }),
    ];
    const ticker = setInterval(() => fillWith(clock, formatClock(Date.now() - began)), 500);
    const dancers = h(
      "div.dancers",
      null,
      ...[..."RYGB"].map((color, index) => h("span", { "--index": index }, picture(`gem ${color} joy`, 54))),
    );
    /** @type {HTMLDialogElement} */
    const dialog = openDialog(
      { title: t("searching"), signal, onclose: cancel },
      dancers,
      clock,
      offer,
      button(t("cancel"), () => dialog.close()),
    );
    dialog.addEventListener("close", () => clearInterval(ticker));
    return { dialog, offer };
  }
  function update() {
    if (!session.search) open?.dialog.close();
    open = session.search && (open ?? begin());
    if (!open || !session.search?.bot_offered) return;
    const bots = SKILLS.map((skill) =>
      button(word("skill", skill), () => session.send({ accept_bot: { skill } }), "small gold"),
    );
    fillWith(open.offer, h("p", null, t("botOffer")), h("div.row", null, ...bots));
  }
  session.on("search", update, signal);
  signal.addEventListener("abort", cancel);
  update();
}

/** @param {Wire.RoomListing} room */
function listing({ code, owner, queue, settings, seated, spectators, playing }) {
  const facts = [
    settings.only_game ? word("game", settings.only_game) : t("bothGames"),
    `${seated.length}/${settings.seats}`,
    playing && t("inPlay"),
    spectators > 0 && t("watching", { count: spectators }),
  ];
  const title = queue ? seated.join(" · ") : t("roomOf", { name: owner ?? code });
  const open = !playing && !queue && seated.length < settings.seats;
  return h(
    "li",
    null,
    h("div.grow", null, h("bdi.player-name", null, title), h("small", null, facts.filter(Boolean).join(" · "))),
    button(t("watch"), paths.watch(code), "small"),
    open && button(t("join"), paths.room(code), "small primary"),
  );
}

/** @param {AbortSignal} signal */
function publicRooms(signal) {
  const element = h("div");
  const load = () =>
    loadInto(element, async () => {
      const rooms = await api.rooms();
      return [rooms.length > 0 ? h("ul.list", null, ...rooms.map(listing)) : emptyNote(t("noRooms"))];
    });
  const ticker = setInterval(
    () => document.hidden || session.connection.status !== "online" || load(),
    REFRESH_ROOMS_MS,
  );
  signal.addEventListener("abort", () => clearInterval(ticker));
  load();
  return element;
}

/** @type {import("../app/router.js").Screen} */
export function versusScreen(_, signal) {
  const roomBefore = session.roomCode;
  let mixed = false;
  const search = () => session.send({ search: { queue: mixed ? "mixed" : preferredGame(), game: preferredGame() } });
  const create = () => session.send({ create_room: { settings: DEFAULT_SETTINGS, game: preferredGame() } });
  session.on("room", (room) => room && room.code !== roomBefore && go(paths.room(room.code)), signal);
  followSearch(signal);

  const code = field(t("roomCode"), {
    name: "code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 20,
  });
  const join = form([code], t("join"), ({ code }) => go(paths.room(code.trim())));
  join.classList.add("inline");
  const mixing = toggle(t("mixedQueue"), mixed, (checked) => {
    mixed = checked;
  });
  return page(
    t("versus"),
    paths.home,
    session.room && button(t("backToRoom"), paths.room(session.room.code), "gold"),
    panel("", gameChoice(preferredGame()), h("p.note", null, t("versusRules"))),
    h(
      "div.columns",
      null,
      panel(
        t("quickMatch"),
        h("p.note", null, t("quickMatchNote")),
        mixing,
        button(t("findMatch"), search, "gold big", "bolt"),
      ),
      panel(t("withFriends"), button(t("createRoom"), create, "primary big", "plus"), join),
    ),
    panel(t("publicRooms"), publicRooms(signal)),
  );
}
