// Back into the queue that a quick match came from.

import { address, go, path } from "../base/navigation.js";
import { inMatch } from "../state/live.js";
import { findMatch } from "../state/search.js";
import { button } from "../ui/controls.js";
import { t } from "./texts.js";

/** @type {(queue: Wire.Queue, game: Wire.GameKind, then?: () => void) => import("../ui/html.js").Child} */
export function findAnotherButton(queue, game, then) {
  async function find() {
    await findMatch(queue, game);
    then?.();
    if (!inMatch.value && address.value.route !== "versus") go(path("versus"));
  }
  return button(t("findAnother"), find, "gold", "bolt");
}
