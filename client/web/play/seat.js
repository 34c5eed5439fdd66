// The page's part of one seat: its name plate, the place where its board is drawn, and what it says.

import { formatNumber, t, word } from "../text/text.js";
import { fillWith, h, setText } from "../ui/dom.js";
import { nameOf, playerName, ratingText } from "../ui/pieces.js";
import { MINIATURE, plateHeight } from "./arrange.js";

export class Seat {
  #score = h("span.plate-score");
  #stamp = h("div.stamp");
  #speech = h("div.speech-slot");
  /** @type {HTMLElement[]} */
  #pips = [];
  #plate;
  #out = "";

  /**
   * @param {Wire.Snapshot} snapshot
   * @param {number} index
   */
  constructor({ players, mode, you }, index) {
    this.player = players[index];
    const { rating } = this.player;
    if ("versus" in mode) this.#pips = Array.from({ length: mode.versus.wins_needed }, () => h("i.pip"));
    this.#plate =
      "versus" in mode &&
      h(
        "div.plate",
        null,
        playerName(this.player),
        rating && ratingText(rating),
        this.#score,
        h("span.pips", null, ...this.#pips),
      );
    this.field = h("div.board", { role: "img", "aria-label": t("boardOf", { name: nameOf(this.player) }) });
    this.element = h("div.seat", { class: index === you && "own" }, this.#plate, this.field, this.#stamp, this.#speech);
  }

  /**
   * Returns the part of the area that is for the board.
   * @param {import("./arrange.js").Area} area
   */
  moveTo(area) {
    const plate = this.#plate ? plateHeight(area.width) : 0;
    for (const [name, value] of Object.entries({ ...area, plate }))
      this.element.style.setProperty(`--${name}`, `${value}px`);
    this.element.classList.toggle("tiny", area.width < MINIATURE);
    this.element.classList.toggle("narrow", area.width < 280);
    return { ...area, y: area.y + plate, height: area.height - plate };
  }

  /** @param {import("../board/board-view.js").BoardView} view */
  update({ seat, settled }) {
    const checksum = settled ? String(seat.checksum) : "";
    if (this.field.dataset.checksum !== checksum) this.field.dataset.checksum = checksum;
    if (!this.#plate) return;
    setText(this.#score, formatNumber(seat.score));
    for (const [index, pip] of this.#pips.entries()) pip.classList.toggle("won", index < seat.wins);
    if (this.#out === (seat.out ?? "")) return;
    this.#out = seat.out ?? "";
    fillWith(
      this.#stamp,
      seat.out && h("strong", null, t("out")),
      seat.out && h("span", null, word("reason", seat.out)),
    );
  }

  /** @param {boolean} away */
  setAway(away) {
    if (this.#plate) this.#plate.dataset.away = away ? t("away") : "";
  }

  /** @param {string} text */
  say(text) {
    const speech = h("p.speech", null, text);
    fillWith(this.#speech, speech);
    setTimeout(() => speech.remove(), 3500);
  }
}
