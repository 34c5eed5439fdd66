// Looking for a quick match. A search goes on only while the screen that shows it does.

import { signal } from "@preact/signals";
import { address } from "../base/navigation.js";
import { client } from "./live.js";
import { ask, holdSocket } from "./socket.js";

/** Whether the last search was ended by a lost connection. */
export const searchLost = signal(false);

/** @type {(queue: Wire.Queue, game: Wire.GameKind) => Promise<void>} */
export async function findMatch(queue, game) {
  searchLost.value = false;
  await ask({ search: { queue, game } });
  // A match may have been made just as the connection broke, so we come back to look.
  const release = holdSocket();
  const ended = client
    .until(() => !client.search)
    .finally(() => {
      searchLost.value = client.status !== "online";
    });
  ended.then(() => client.until(() => client.status === "online")).then(release, release);
}

export function cancelUnseenSearch() {
  if (address.peek().route === "versus") return;
  searchLost.value = false;
  if (client.search) ask({ cancel_search: {} }).catch(() => {});
}

address.subscribe(cancelUnseenSearch);
