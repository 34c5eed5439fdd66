// The HTTP API. Every address is relative, so that a path prefix works.

import { recall } from "../app/storage.js";

/** A request was refused, or never reached the server. */
export class Refused extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @type {<Answer>(method: string, path: string, body?: object) => Promise<Answer>} */
async function request(method, path, body) {
  const headers = new Headers(body ? { "content-type": "application/json" } : {});
  if (/^(me\b|logout)/.test(path)) headers.set("authorization", `Bearer ${recall("token")}`);
  const options = { method, headers, body: body && JSON.stringify(body), signal: AbortSignal.timeout(20_000) };
  const response = await fetch(`api/v1/${path}`, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) throw new Refused(answer?.code ?? "unavailable");
  return answer;
}

/** @type {(id: string) => string} */
export const escapePath = (id) => id.split("/").map(encodeURIComponent).join("/");

/** @typedef {Record<string, string>} Query */

export const api = {
  /** @type {() => Promise<Wire.ServerInfo>} */
  server: () => request("GET", "server"),
  /** @type {() => Promise<Wire.StageInfo[]>} */
  stages: () => request("GET", "stages"),
  /** @type {() => Promise<Wire.RoomListing[]>} */
  rooms: () => request("GET", "rooms"),
  /** @type {(table: "leaderboards" | "scores", id: string, query: Query) => Promise<Wire.Leaderboard>} */
  standings: (table, id, query) => request("GET", `${table}/${escapePath(id)}?${new URLSearchParams(query)}`),
  /** @type {(id: string) => Promise<Wire.Profile>} */
  profile: (id) => request("GET", `players/${encodeURIComponent(id)}`),
  /** @type {(id: string, query: Query) => Promise<Wire.History>} */
  history: (id, query) => request("GET", `players/${encodeURIComponent(id)}/games?${new URLSearchParams(query)}`),
  /** @type {(id: string) => Promise<Wire.Playback>} */
  playback: (id) => request("GET", `replays/${encodeURIComponent(id)}/diffs`),
  /** @type {() => Promise<Wire.Progress[]>} */
  progress: () => request("GET", "me/progress"),
  /** @type {() => Promise<Wire.Export>} */
  export: () => request("GET", "me/export"),
  /** @type {(body: Wire.Credentials) => Promise<Wire.Login>} */
  login: (body) => request("POST", "login", body),
  /** @type {() => Promise<unknown>} */
  logout: () => request("POST", "logout"),
  /** @type {(body: Wire.NewName) => Promise<Wire.Account>} */
  rename: (body) => request("PUT", "me/name", body),
  /** @type {(body: Wire.NewPassword) => Promise<Wire.Account>} */
  setPassword: (body) => request("PUT", "me/password", body),
  /** @type {(body: Wire.Deletion) => Promise<unknown>} */
  deleteAccount: (body) => request("DELETE", "me", body),
};
