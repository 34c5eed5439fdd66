// Leaderboards: ratings in each queue, and the best scores of a stage.

import { catalog, packOf } from "../app/catalog.js";
import { paths } from "../app/router.js";
import { session } from "../app/session.js";
import { api } from "../net/api.js";
import { formatNumber, t, word } from "../text/text.js";
import { button, iconButton, tabs } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emptyNote, loadInto, page, panel } from "../ui/page.js";
import { avatar, ratingText } from "../ui/pieces.js";
import { stageTitle } from "./stage.js";

const PAGE = 20;
const QUEUES = ["bubble", "swap", "mixed"];

/** @param {Wire.Standing} standing */
const row = ({ rank, id, name, rating, matches, score, replay }) =>
  h(
    "li",
    { class: id === session.account.id && "me" },
    h("span.rank", { "data-rank": rank }, String(rank)),
    avatar(id, 38),
    h(
      "div.grow",
      null,
      h("a.player-name", { href: paths.player(id) }, h("bdi", null, name)),
      matches !== null && h("small", null, t("matches", { count: matches })),
    ),
    rating && ratingText(rating),
    score !== null && h("span.rating", null, formatNumber(score)),
    replay && iconButton("play", t("replay"), paths.replay(replay), "quiet"),
  );

/** @type {(table: "leaderboards" | "scores", id: string) => HTMLElement} */
function standings(table, id) {
  const element = h("div.stack");
  const { account } = session;
  /** @type {(query: Record<string, string>) => Promise<void>} */
  const load = (query) =>
    loadInto(element, async () => {
      const { rows, offset, more } = await api.standings(table, id, { ...query, limit: String(PAGE) });
      /** @param {number} start */
      const from = (start) => () => load({ offset: String(Math.max(0, start)) });
      return [
        rows.length > 0 ? h("ol.list", null, ...rows.map(row)) : emptyNote(t("noStandings")),
        query.around &&
          !rows.some((standing) => standing.id === account.id) &&
          h("p.note", { role: "status" }, t("notRanked")),
        rows.some(({ rating }) => rating?.provisional) && h("p.note", null, `? ${t("provisional")}`),
        h(
          "div.row",
          null,
          offset > 0 && iconButton("back", t("previousPage"), from(offset - PAGE)),
          account.registered &&
            rows.length > 0 &&
            button(t("aroundMe"), () => load({ around: account.id }), "small", "person"),
          more && iconButton("next", t("nextPage"), from(offset + rows.length)),
        ),
      ];
    });
  load({});
  return panel(
    "",
    element,
    !account.registered &&
      h("p.offer", null, t("registeredOnly"), " ", h("a", { href: paths.account }, t("setPassword"))),
  );
}

/** @type {import("../app/router.js").Screen} */
export const ratingsScreen = (queue) =>
  page(
    t("leaderboards"),
    paths.home,
    tabs(
      QUEUES.map((name) => [paths.ratings(name), word("game", name)]),
      paths.ratings(queue),
    ),
    standings("leaderboards", queue),
  );

/** @type {import("../app/router.js").Screen} */
export function scoresScreen(id) {
  const stage = catalog.find(id);
  return page(
    t("bestScores"),
    paths.map(packOf(id)),
    h("h2.subtitle", null, stage ? stageTitle(id, stage) : id),
    standings("scores", id),
  );
}
