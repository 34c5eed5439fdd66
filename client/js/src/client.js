// One account's connection, and what the server has told it: the room, the search and the game.

/** @import * as Wire from "./wire.js" */

import { Api, baseOf } from "./api.js";
import { Connection } from "./connection.js";
import { Emitter } from "./emitter.js";
import { Game } from "./game.js";
import { Refused } from "./refused.js";
import { Requests } from "./requests.js";
import { match } from "./tagged.js";

/** @typedef {"connecting" | "online" | "reconnecting" | "closed"} Status */
/** @typedef {{token?: string | null, bot?: boolean}} Options */
/** @typedef {{signal?: AbortSignal}} Wait gives up waiting; a request that was not yet sent then never is */

/** @extends {Emitter<{change: null, game: Game, message: Wire.ServerMessage}>} */
export class Client extends Emitter {
  /** @type {Wire.Account | null} */
  account = null;
  /** @type {Wire.ServerInfo | null} */
  server = null;
  /** @type {Wire.Room | null} */
  room = null;
  /** @type {{queue: Wire.Queue, bot_offered: boolean} | null} */
  search = null;
  /** The game in play, or the last one. @type {Game | null} */
  game = null;
  /** Whether the server cannot store anything just now. Requests and clocks wait. */
  stalled = false;
  /** The last round trip, in milliseconds. @type {number | null} */
  latency = null;
  #base;
  #connection;
  #requests;
  /** @type {import("./link.js").Link["feed"]} */
  #gameFeed = new Emitter();
  #following = new AbortController();
  /** @type {Set<{topic: string, listener: (body: unknown) => void}>} */
  #followers = new Set();

  /**
   * Connects at once. Unlike `open`, it rejects if the first try fails.
   * @type {(address: string | URL, options?: Options) => Promise<Client>}
   */
  static async connect(address, options) {
    const client = new Client(address, options);
    client.open();
    await client.until(() => client.status !== "connecting");
    const { problem } = client;
    if (!problem) return client;
    client.close();
    throw problem;
  }

  /**
   * @param {string | URL} address such as `https://example.org/popfall/`
   * @param {Options} [options] a program that plays by itself says `bot: true`
   */
  constructor(address, { token = null, bot = false } = {}) {
    super();
    /** The account's key. Without one the server makes a guest, whose key then appears here. */
    this.token = token;
    this.#base = baseOf(address);
    this.#connection = new Connection(this.#base, () => ({ token: this.token, bot }));
    this.#requests = new Requests(this.#connection);
    this.#connection.on("message", (message) => this.#receive(message));
    this.#connection.on("status", () => this.#noteStatus());
    this.#connection.on("latency", (latency) => {
      this.latency = latency;
      this.emit("change", null);
    });
  }

  get status() {
    return this.#connection.status;
  }

  /** Why it is reconnecting, or why the server closed it for good. */
  get problem() {
    return this.#connection.problem;
  }

  /** The HTTP API, as this account. */
  get api() {
    return new Api(this.#base, this.token);
  }

  /** Connects, and stays connected until `close`, or until the server ends the connection for good. */
  open() {
    this.#connection.open();
  }

  /** Games go on without us, and `open` finds the room again. */
  close() {
    this.#connection.close(null);
  }

  /** Checks the connection now. Call it when a page is shown again, or the network returns. */
  wake() {
    this.#connection.wake();
  }

  /**
   * Sends any message but a move, once connected, and resolves after everything that it caused has arrived.
   * @type {(message: Wire.ClientMessage, wait?: Wait) => Promise<void>}
   */
  request(message, { signal } = {}) {
    return this.#requests.make(message, signal);
  }

  /**
   * Continues the attempt at a stage, or starts one.
   * @type {(stage: string, options?: Wait & {restart?: boolean}) => Promise<Game>}
   */
  async playStage(stage, { restart = false, signal } = {}) {
    await this.request({ play_stage: { stage, restart } }, { signal });
    if (this.game?.stage !== stage) throw new Refused("game_gone");
    return this.game;
  }

  /**
   * Waits until `find` gives something, asking again after each change. It rejects if the client is closed first.
   * @template Found
   * @param {() => Found} find
   * @returns {Promise<NonNullable<Exclude<Found, false>>>}
   */
  until(find) {
    return new Promise((resolve, reject) => {
      const waiting = new AbortController();
      const check = () => {
        const found = find();
        if (found) resolve(/** @type {never} */ (found));
        else if (this.status === "closed") reject(this.problem ?? new Refused("closed"));
        else return;
        waiting.abort();
      };
      this.on("change", check, waiting.signal);
      check();
    });
  }

  /**
   * Gives a topic's body now and after each change, across reconnections, until `signal` aborts.
   * @type {(topic: string, listener: (body: unknown) => void, wait?: Wait) => Promise<void>}
   */
  async follow(topic, listener, { signal } = {}) {
    const follower = { topic, listener };
    const stop = () => {
      if (!this.#followers.delete(follower) || [...this.#followers].some((other) => other.topic === topic)) return;
      this.#connection.send({ unfollow: { topic } });
    };
    this.#followers.add(follower);
    signal?.addEventListener("abort", stop);
    await this.request({ follow: { topic } }, { signal }).catch((error) => {
      if (!signal?.aborted) this.#followers.delete(follower);
      throw error;
    });
  }

  /** @param {Wire.ServerMessage} message */
  #receive(message) {
    // First, so that a game learns its result before the same message takes it away.
    this.#gameFeed.emit("message", message);
    match(message, {
      welcome: (welcome) => this.#welcome(welcome),
      snapshot: (snapshot) => snapshot.game === this.game?.id || this.#setGame(snapshot),
      room: (room) => this.#setRoom(room),
      left: () => this.#setRoom(null),
      searching: (search) => {
        this.search = search;
        this.#leaveGame();
      },
      search_ended: () => Object.assign(this, { search: null }),
      notice: ({ kind }) => {
        if (kind === "stalled" || kind === "recovered") this.stalled = kind === "stalled";
      },
      update: ({ topic, body }) => {
        for (const follower of this.#followers) if (follower.topic === topic) follower.listener(body);
      },
    });
    this.emit("message", message);
    this.emit("change", null);
  }

  /** @param {Wire.Welcome} welcome */
  #welcome({ account, token, server, room, games }) {
    Object.assign(this, { account, server, token: token ?? this.token });
    for (const topic of new Set([...this.#followers].map(({ topic }) => topic)))
      this.#connection.send({ follow: { topic } });
    if (this.room && this.room.code !== room) this.#setRoom(null);
    const { game } = this;
    if (!game?.stage || game.outcome) return;
    // Resuming a stage would leave a room that was entered meanwhile.
    if (room || !games.some((open) => open.game === game.id)) return this.#leaveGame();
    this.request({ resume: { game: game.id } }).catch(() => {
      if (this.game === game) this.#leaveGame();
      this.emit("change", null);
    });
  }

  /** @param {Wire.Room | null} room */
  #setRoom(room) {
    const { game } = this;
    const moved = room?.code !== this.room?.code;
    const endedUnseen = game && !game.stage && !game.over && game.id !== room?.game;
    if (moved || endedUnseen) this.#leaveGame();
    this.room = room;
    if (room) this.search = null;
  }

  /** @param {Wire.Snapshot} snapshot */
  #setGame(snapshot) {
    this.#leaveGame();
    const request = this.#requests.make.bind(this.#requests);
    const link = { connection: this.#connection, feed: this.#gameFeed, request, signal: this.#following.signal };
    this.game = new Game(link, snapshot);
    this.emit("game", this.game);
  }

  #leaveGame() {
    this.game = null;
    this.#following.abort(this.problem ?? new Refused("game_gone"));
    this.#following = new AbortController();
  }

  #noteStatus() {
    if (this.status !== "online") Object.assign(this, { search: null, stalled: false, latency: null });
    if (this.status === "closed") {
      this.room = null;
      this.#leaveGame();
    }
    this.emit("change", null);
  }
}
