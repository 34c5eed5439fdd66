// When this tab has the account's one socket: it takes it only when the player asks to play, and keeps it only while
// a screen holds it or the player is in a room or a search.

import { computed } from "@preact/signals";
import { Refused } from "popfall";
import { stored } from "../base/storage.js";
import { noteFailure, publicApi, token } from "./account.js";
import { client } from "./live.js";

/** Long enough to get from one stage to the next, or from a search to its room. */
const LINGER_MS = 1500;

/** Whether this tab was in a room, which a reload must not lose. */
const wasInRoom = stored("in-room", "sessionStorage");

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
    const firstTry = client.status === "connecting";
    await client.until(() => client.status !== "connecting");
    const { problem } = client;
    // One failed try does not tell a server that is down from one that refuses the socket, but HTTP does.
    const blocked = problem?.code === "unreachable" && firstTry && (await publicApi.server().catch(() => null));
    if (problem) throw blocked ? new Refused("socket_blocked") : problem;
    await client.request(message);
  });

/** After a reload on another screen, the room still expects this tab. */
export function returnToRoom() {
  if (wasInRoom.value) withSocket(() => client.until(() => client.status === "online")).catch(() => {});
}

client.on("change", () => {
  const inRoom = client.room ? "yes" : null;
  if (client.status !== "connecting" && wasInRoom.value !== inRoom) wasInRoom.value = inRoom;
  if (client.status === "closed" && client.token) noteFailure(client.token, client.problem);
  closeIfIdle();
});

computed(() => token.value).subscribe((current) => current === client.token || client.close());

for (const event of ["visibilitychange", "pageshow", "online"])
  addEventListener(event, () => document.hidden || client.wake(), true);
