// The page's part of one seat: its name plate, the place where its board is drawn, and what it says.

import { h } from "preact";
import { word } from "../base/terms.js";
import { formatNumber } from "../base/text.js";
import { classes, html } from "../ui/html.js";
import { nameOf, playerName, ratingText } from "../ui/pieces.js";
import { MINIATURE } from "./arrange.js";
import { useFacts } from "./frames.js";
import { OwnBoard } from "./own-board.js";
import { t } from "./texts.js";

/** @typedef {{away: boolean, says?: {text: string}}} Presence */

const NARROW = 280;

/** @param {{table: import("./table.js").Table, index: number, game?: import("popfall").Game, presence?: Presence}} props */
export function Seat({ table, index, game, presence }) {
  const { players, mode, you } = table.snapshot;
  const player = players[index];
  const area = table.areas.value[index] ?? { x: 0, y: 0, width: 0, height: 0, plate: 0 };
  const { score, wins, out, checksum } = useFacts(table, () => {
    const { seat, settled } = table.views[index];
    return { score: seat.score, wins: seat.wins, out: seat.out, checksum: settled ? String(seat.checksum) : "" };
  });
  const plate =
    "versus" in mode &&
    html`
      <div class="plate">
        ${playerName(player)}
        ${player.rating && ratingText(player.rating)}
        <span class="plate-score">${formatNumber(score)}</span>
        <span class="pips">
          ${Array.from({ length: mode.versus.wins_needed }, (_, pip) => html`<i class=${pip < wins ? "pip won" : "pip"} />`)}
        </span>
        ${presence?.away && html`<span class="away">${t("away")}</span>`}
      </div>
    `;
  const board = game
    ? h(OwnBoard, { table, game, index, checksum })
    : html`<div class="board" role="img" aria-label=${t("boardOf", { name: nameOf(player) })} data-checksum=${checksum} />`;
  const look = classes(
    "seat",
    index === you && "own",
    area.width < MINIATURE && "tiny",
    area.width < NARROW && "narrow",
  );
  const style = Object.fromEntries(Object.entries(area).map(([name, length]) => [`--${name}`, `${length}px`]));
  return html`
    <div class=${look} style=${style}>
      ${plate}${board}
      ${plate && out && html`<div class="stamp"><strong>${t("out")}</strong><span>${word("reason", out)}</span></div>`}
      ${presence?.says && html`<p class="speech" key=${presence.says}>${presence.says.text}</p>`}
    </div>
  `;
}
