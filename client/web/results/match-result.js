// How a match ended, and what it did to the ratings.

import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { path } from "../base/navigation.js";
import { word } from "../base/terms.js";
import { myId } from "../state/account.js";
import { owedResult } from "../state/activity.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { note, row } from "../ui/page.js";
import { gamePicture, nameOf, playerName, ratingText } from "../ui/pieces.js";
import { PasswordOffer } from "./offer.js";
import { ResultDialog } from "./result-dialog.js";
import { t } from "./texts.js";

/** @typedef {import("../ui/html.js").Child} Child */

/** The headline of a match, for the player with this id. @type {(outcome: Wire.Outcome, id: string) => string} */
export function verdict({ players, result }, id) {
  const winner = players[result.seats.findIndex(({ won }) => won)]?.player;
  if (!winner) return t(result.reason === "void" ? "matchVoid" : "matchDrawn");
  if (!players.some(({ player }) => player.id === id)) return t("matchWonBy", { name: nameOf(winner) });
  return t(winner.id === id ? "matchWon" : "matchLost");
}

/** @type {(before: Wire.Rating | null, after: Wire.Rating) => Child} */
function ratingChange(before, after) {
  const change = after.value - (before ?? after).value;
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  return html`<div class="rating-change">${ratingText(after)}<small class=${change < 0 ? "down" : "up"}>${signed}</small></div>`;
}

/** @param {Wire.Outcome} outcome */
function standings({ players, result }) {
  const seats = players.map((participant, seat) => ({ ...participant, ...result.seats[seat] }));
  const rows = seats
    .sort((a, b) => a.place - b.place)
    .map(({ player, game, new_rating, place, wins, score, out }) => {
      const details = [
        wins > 0 && t("roundsWon", { count: wins }),
        t("points", { count: score }),
        out && word("reason", out),
      ];
      return html`
        <li class=${player.id === myId.value ? "me" : ""}>
          ${result.reason !== "void" && html`<span class="rank" data-rank=${place}>${place}</span>`}
          ${gamePicture(game)}
          <div class="grow">${playerName(player)}<small>${details.filter(Boolean).join(" · ")}</small></div>
          ${new_rating && ratingChange(player.rating, new_rating)}
        </li>
      `;
    });
  return html`<ol class="list" tabindex="0">${rows}</ol>`;
}

/** Why a quick match changed no rating. @param {Wire.Outcome} outcome */
function whyUnrated({ queue, players, result }) {
  if (!queue || result.reason === "void" || players.some(({ new_rating }) => new_rating)) return null;
  return note(t(players.some(({ player }) => player.bot) ? "unratedBot" : "unratedPair"));
}

/** @param {{outcome: Wire.Outcome, actions: Child[], closeLabel: string, onclose: () => unknown}} props */
export function MatchResult({ outcome, actions, closeLabel, onclose }) {
  const { game, players, result } = outcome;
  const mine = result.seats[players.findIndex(({ player }) => player.id === myId.value)];
  // Cleared on leaving, so that a reload shows the result again.
  useLayoutEffect(() => () => void (owedResult.value.game === game && owedResult.update({ game: "" })), [game]);
  const ways = row(button(closeLabel, onclose, "small"), button(t("replay"), path("replay", game), "small"));
  return h(
    ResultDialog,
    {
      title: verdict(outcome, myId.value),
      happy: mine?.won ?? result.reason !== "void",
      onclose,
      actions: [...actions, ways],
    },
    result.reason !== "rounds_won" && html`<p class="reason">${word("reason", result.reason)}</p>`,
    standings(outcome),
    whyUnrated(outcome),
    mine?.won && h(PasswordOffer, { game }),
  );
}
