// A player's ratings and finished games.

import { catalog } from "../app/catalog.js";
import { paths } from "../app/router.js";
import { session } from "../app/session.js";
import { picture } from "../art/sprites.js";
import { api } from "../net/api.js";
import { formatDate, formatNumber, t, word } from "../text/text.js";
import { button, choice, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emptyNote, loadInto, page, panel } from "../ui/page.js";
import { avatar, gamePicture, nameOf, ratingText, starRow } from "../ui/pieces.js";
import { stageTitle } from "./stage.js";

/** @type {(outcome: Wire.Outcome, id: string) => HTMLElement} */
function gameRow({ game, stage, players, result, finished_at }, id) {
  const seat = Math.max(
    0,
    players.findIndex(({ player }) => player.id === id),
  );
  const { won, stars, score, out } = result.seats[seat];
  const known = stage && catalog.find(stage);
  const rivals = players.filter((_, index) => index !== seat).map(({ player }) => nameOf(player));
  const title = known ? stageTitle(known.id, known) : (stage ?? t("against", { names: rivals.join(", ") }));
  const drawn = !stage && result.seats.every((other) => !other.won);
  const rating = players[seat].new_rating;
  return h(
    "li",
    null,
    gamePicture(players[seat].game, 38),
    h(
      "div.grow",
      null,
      h("bdi.player-name", null, title),
      h(
        "small",
        null,
        `${formatDate(finished_at)} · ${won ? formatNumber(score) : word("reason", out ?? result.reason)}`,
      ),
    ),
    rating && ratingText(rating),
    stage && won ? starRow(stars, 22) : h("span.tag", { class: won && "up" }, t(won ? "win" : drawn ? "draw" : "loss")),
    iconButton("play", t("replay"), paths.replay(game), "quiet"),
  );
}

/** @param {string} id */
function history(id) {
  const element = h("div.stack");
  /** @type {(kind: string, earlier?: HTMLElement[], before?: string) => Promise<void>} */
  const load = (kind, earlier = [], before = "") =>
    loadInto(element, async () => {
      const { games, next } = await api.history(id, { limit: "15", ...(kind && { kind }), ...(before && { before }) });
      const rows = [...earlier, ...games.map((outcome) => gameRow(outcome, id))];
      return [
        rows.length > 0 ? h("ul.list", null, ...rows) : emptyNote(t("noGames")),
        next && button(t("more"), () => load(kind, rows, next), "small"),
      ];
    });
  load("");
  return panel(
    "",
    choice(
      t("history"),
      [
        ["", t("all")],
        ["versus", t("versus")],
        ["stage", t("stages")],
      ],
      "",
      (kind) => load(kind),
    ),
    element,
  );
}

/** @type {import("../app/router.js").Screen} */
export function profileScreen(id) {
  const [card, games] = [panel(""), h("div")];
  loadInto(card, async () => {
    const { account, created_at, stars, ratings } = await api.profile(id);
    games.append(history(id));
    const tiles = ratings.map(({ queue, rating, matches, wins }) =>
      h(
        "li",
        null,
        h("small", null, word("game", queue)),
        ratingText(rating),
        h("small", null, t("record", { wins, matches })),
      ),
    );
    const since = `${account.registered ? "" : `${t("guest")} · `}${t("since", { date: formatDate(created_at) })}`;
    return [
      h(
        "div.identity",
        null,
        avatar(id, 72),
        h("div.grow", null, h("h2", null, h("bdi", null, account.name)), h("small", null, since)),
      ),
      h(
        "div.row.spread",
        null,
        h("span.star-total", null, picture("star", 28), String(stars)),
        id === session.account.id && button(t("account"), paths.account, "small", "person"),
      ),
      tiles.length > 0 && h("ul.tiles", null, ...tiles),
    ];
  });
  return page(t("profile"), paths.home, card, games);
}
