// Offers a guest a password after a win: the first, and then ever less often as their progress grows.

import { useMemo } from "preact/hooks";
import { path } from "../base/navigation.js";
import { storedFields } from "../base/storage.js";
import { account } from "../state/account.js";
import { html } from "../ui/html.js";
import { t } from "./texts.js";

const tally = storedFields("wins", { player: "", wins: 0, game: "" });

/** The 1st, 3rd, 6th, 10th and so on. @param {number} wins */
const isMilestone = (wins) => Number.isInteger(Math.sqrt(8 * wins + 1));

/** A result that is shown again is not counted again. @type {(player: string, game: string) => number} */
function countWin(player, game) {
  const before = tally.value.player === player ? tally.value : { wins: 0, game: "" };
  if (before.game !== game) tally.update({ player, game, wins: before.wins + 1 });
  return tally.value.wins;
}

/** @param {{game: string}} props the game that was won */
export function PasswordOffer({ game }) {
  const guest = account.value?.registered === false && account.value.id;
  const count = useMemo(() => (guest ? countWin(guest, game) : 0), [game]);
  if (!guest || !isMilestone(count)) return null;
  return html`<p class="offer">${t("offerPassword", { count })} <a href=${path("account")}>${t("setPassword")}</a></p>`;
}
