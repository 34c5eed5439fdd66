// The first screen: one press starts the next stage of either game.

import { catalog } from "../app/catalog.js";
import { paths, refresh } from "../app/router.js";
import { session } from "../app/session.js";
import { TONES } from "../art/palette.js";
import { picture } from "../art/sprites.js";
import { otherLanguage, switchLanguage, t, word } from "../text/text.js";
import { button, muteButton } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar } from "../ui/pieces.js";

/** Each card's picture: a sprite, then its place and size in percent of the card's width. */
const CLUSTERS = {
  bubble:
    "bubble B,20,15,27;bubble R,41,15,27;bubble R,62,15,27;bubble G,83,15,27;bubble Y,30.5,33,27;bubble R*,51.5,33,27;bubble P,72.5,33,27;bubble Y,41,51,27;bubble C,62,51,27",
  swap: "gem G calm,22,17,32;gem Y joy,50,15,34;gem P calm,78,17,32;gem B calm,20,46,32;gem R- joy,50,45,40;gem O calm,80,46,32",
};
const DRIFTERS = ["bubble R", "gem Y joy", "bubble C", "gem P calm", "bubble G", "bubble O", "gem R joy", "bubble B"];

/** @param {Wire.GameKind} game */
function gameCard(game) {
  const next = catalog.frontier(game, game);
  const pieces = CLUSTERS[game].split(";").map((entry, index) => {
    const [sprite, x, y, size] = entry.split(",");
    return h("span", { "--x": x, "--y": y, "--width": size, "--index": index }, picture(sprite, 100));
  });
  const label = next ? t("stageNumber", { number: catalog.numberOf(next.id) }) : t("play");
  const stages = catalog.inPack(game);
  return h(
    "section.game-card",
    { class: game },
    h(
      "a.game-start",
      {
        href: next ? paths.stage(next.id) : paths.map(game),
        "aria-label": `${t("playGame", { game: word("game", game) })}: ${label}`,
        "data-key": game,
      },
      h("div.cluster", null, ...pieces),
      h("h2", null, word("game", game)),
      h("span.button.primary", null, icon("play"), label),
    ),
    h(
      "a.game-map",
      { href: paths.map(game), "aria-label": t("mapOf", { game: word("game", game) }), "data-key": `map ${game}` },
      icon("map"),
      t("map"),
      picture("star", 24),
      String(catalog.starsIn(stages)),
    ),
  );
}

function translate() {
  switchLanguage();
  refresh();
}

function logo() {
  const letters = [..."Popfall"].map((letter, index) => {
    const { light, base } = TONES["ROYGCBP"[index]];
    return h(
      "span",
      { "--light": light, "--base": base, "--index": index, "data-letter": letter, "aria-hidden": "true" },
      letter,
    );
  });
  return h("h1.logo", { tabindex: -1, "aria-label": "Popfall" }, ...letters);
}

/** @type {import("../app/router.js").Screen} */
export function homeScreen(_, signal) {
  const [bar, menu] = [h("header.top-bar"), h("div.home-menu")];
  let drawn = "";
  function draw() {
    const { account, room } = session;
    // Redrawing under a finger would swallow its press.
    const facts = JSON.stringify([account, room?.code, catalog.stages.length, catalog.starsIn(catalog.stages)]);
    if (facts === drawn) return;
    drawn = facts;
    const chip = h(
      "a.account-chip",
      { href: paths.account, title: t("account") },
      avatar(account.id, 40),
      h("bdi", null, account.name),
    );
    redraw(bar, chip, button(otherLanguage(), translate, "small", "globe"), muteButton());
    redraw(
      menu,
      gameCard("bubble"),
      gameCard("swap"),
      room
        ? button(t("backToRoom"), paths.room(room.code), "gold big wide", "bolt")
        : button(t("versus"), paths.versus, "gold big wide", "bolt"),
      h(
        "div.row.wide",
        null,
        button(t("leaderboards"), paths.ratings("bubble"), "small", "trophy"),
        button(t("profile"), paths.player(account.id), "small", "person"),
      ),
    );
  }
  draw();
  catalog.on("change", draw, signal);
  session.on("room", draw, signal);
  const drifters = DRIFTERS.map((sprite, index) =>
    h("span", { "--index": index }, picture(sprite, 44 + ((index * 17) % 36))),
  );
  const hero = h("div.hero", null, picture("pip joy", 150, "hero-pip"), logo(), picture("boss", 190, "hero-boss"));
  return h(
    "div.page.home",
    null,
    h("div.drifters", null, ...drifters),
    bar,
    h("div.home-body", null, hero, h("p.tagline", null, t("tagline")), menu),
  );
}
