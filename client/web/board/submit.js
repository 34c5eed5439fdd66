// Moves are shown before the server answers, and so must be taken back if it refuses.

import { toast } from "../base/messages.js";
import { errorText } from "../base/refusals.js";
import { isRefusal } from "../base/remote.js";

/** The board shows the first two by itself, and the rest only met the end of a round or of the connection. */
const QUIET = "no_match stale not_started seat_out game_over game_gone no_answer replaced bad_token banned".split(" ");

/** Returns the move's counter. @type {(game: import("popfall").Game, action: Wire.Action, withdraw: (counter: number) => void) => number} */
export function submit(game, action, withdraw) {
  const playing = game.play(action);
  const counter = game.pending.at(-1)?.counter ?? 0;
  playing.catch((error) => {
    withdraw(counter);
    if (!isRefusal(error, ...QUIET)) toast(errorText(error));
  });
  return counter;
}
