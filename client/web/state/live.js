// The socket, and the room, search and game that it tells of.
// An account has one socket, so a tab opens it only to play, and keeps it only while it plays or is in a room.

import { computed, signal } from "@preact/signals";
import { Client } from "popfall";
import { BASE } from "../base/storage.js";
import { noteFailure, token } from "./account.js";

/** Long enough to get from one stage to the next, or from a search to its room. */
const LINGER_MS = 1500;

export const client = new Client(BASE);

const changes = signal(0);
/** @type {<Value>(read: () => Value) => import("@preact/signals").ReadonlySignal<Value>} */
const mirrored = (read) =>
  computed(() => {
    void changes.value;
    return read();
  });

export const status = mirrored(() => client.status);
export const problem = mirrored(() => client.problem);
export const stalled = mirrored(() => client.stalled);
export const latency = mirrored(() => client.latency);
export const room = mirrored(() => client.room);
export const search = mirrored(() => client.search);
export const game = mirrored(() => client.game);
export const outcome = mirrored(() => client.game?.outcome ?? null);

/** A seat whose player has left the match for good. @param {Wire.SeatState} seat */
export const hasForfeited = ({ out }) => out === "resigned" || out === "disconnected";

/** Whether we have a seat in a match that is running. */
export const inMatch = mirrored(() => {
  const { game } = client;
  return Boolean(game?.seat && !game.stage && !game.over && !hasForfeited(game.seat));
});

let holds = 0;
let lingering = 0;

function closeIfIdle() {
  const idle = () => holds === 0 && client.status !== "closed" && !client.room && !client.search;
  if (!idle()) {
    clearTimeout(lingering);
    lingering = 0;
  } else if (!lingering) lingering = setTimeout(() => client.close(), LINGER_MS);
}

/** Keeps an open socket open, until the function that it returns is called. */
export function holdSocket() {
  holds++;
  closeIfIdle();
  return () => {
    holds--;
    closeIfIdle();
  };
}

/** Takes the account's socket, from another tab or device if need be. @type {<Result>(use: () => Promise<Result>) => Promise<Result>} */
export function withSocket(use) {
  const release = holdSocket();
  if (client.status === "closed") client.token = token.value;
  // Without a token the server would make a guest that the page knows nothing of.
  if (client.token) client.open();
  return use().finally(release);
}

/** Sends what the player has asked for now, or says why not. It never happens by surprise after an outage. @param {Wire.ClientMessage} message */
export const ask = (message) =>
  withSocket(async () => {
    await client.until(() => client.status !== "connecting");
    if (client.problem) throw client.problem;
    await client.request(message);
  });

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

client.on("change", () => {
  changes.value++;
  if (client.status === "closed" && client.token) noteFailure(client.token, client.problem);
  closeIfIdle();
});

computed(() => token.value).subscribe((current) => current === client.token || client.close());

for (const event of ["visibilitychange", "pageshow", "online"])
  addEventListener(event, () => document.hidden || client.wake(), true);
