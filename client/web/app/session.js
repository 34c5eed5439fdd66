// What the server has told this page: the account, room, search and game. Screens read it and listen for changes.

import { LiveGame } from "../game/live-game.js";
import { CLOSE, Connection } from "../net/connection.js";
import { Emitter } from "../net/emitter.js";
import { match } from "../net/tagged.js";
import { refusalText, t } from "../text/text.js";
import { toast } from "../ui/toast.js";
import { recall, remember } from "./storage.js";

/** @typedef {{from: string, name: string, text?: string, emote?: Wire.Emote}} Remark */

const MOST_REMARKS = 100;
const QUIET = [
  // The board shows these by itself.
  ["already_played", "no_match", "stale", "no_hint"],
  // A request only met the end of a round, or of a search.
  ["not_started", "seat_out", "game_over", "not_queued"],
  // The socket closes next, and that has its own words.
  ["bad_token", "banned", "unsupported_version"],
].flat();

/** A page from before an upgrade reloads, but only once for each build. @param {string} build */
function reloadIfStale(build) {
  const mine = document.querySelector('meta[name="web-build"]')?.getAttribute("content");
  if (mine !== build && recall("reloaded-for") !== build && remember("reloaded-for", build)) location.reload();
}

/**
 * @extends {Emitter<{welcome: Wire.Welcome, room: Wire.Room | null, game: LiveGame | null, search: null,
 *   remark: Remark, refused: Wire.Refusal, finished: Wire.Outcome, notice: Wire.NoticeKind}>}
 */
class Session extends Emitter {
  /** @type {Wire.Account} */
  account = { id: "", name: "", registered: false };
  /** @type {Wire.ServerInfo | null} */
  server = null;
  /** @type {Wire.Room | null} */
  room = null;
  /** The code of our room, which is known a moment before the room itself. @type {string | null} */
  roomCode = null;
  /** @type {LiveGame | null} */
  game = null;
  /** @type {Wire.Outcome | null} */
  lastOutcome = null;
  /** @type {{queue: Wire.Queue, bot_offered: boolean} | null} */
  search = null;
  /** @type {Remark[]} */
  remarks = [];
  /** @type {((code: string) => boolean) | null} */
  #refusalHandler = null;
  /** @type {string | null} */
  #tokenInUse = null;
  /** The last request, if nothing has been heard since. */
  #unanswered = "";

  constructor() {
    super();
    this.connection = new Connection(() => {
      this.#tokenInUse = recall("token");
      return this.#tokenInUse;
    });
    this.connection.on("message", (message) => this.#receive(message));
    this.connection.on("status", (status) => {
      this.#unanswered = "";
      if (status !== "online") this.game?.setLive(false);
      if (status !== "closed" || this.connection.closeCode !== CLOSE.badToken) return;
      // Another tab may have logged in since, and its token is good.
      this.switchAccount(recall("token") === this.#tokenInUse ? null : recall("token"));
      toast(t("loggedOut"));
    });
  }

  /**
   * Sends a request, or says why it cannot. A second press that comes before any answer sends nothing more.
   * @param {Wire.ClientMessage} message
   */
  send(message) {
    const request = JSON.stringify(message);
    const sent = request === this.#unanswered || this.connection.send(message);
    if (sent) this.#unanswered = request;
    else toast(t("offline"));
    return sent;
  }

  /** @param {string | null} token null makes a new guest */
  switchAccount(token) {
    remember("token", token);
    this.connection.open();
  }

  /**
   * Lets a screen explain refusals in place. Those for which `handler` returns false become toasts.
   * @type {(handler: (code: string) => boolean, signal: AbortSignal) => void}
   */
  claimRefusals(handler, signal) {
    this.#refusalHandler = handler;
    signal.addEventListener("abort", () => {
      if (this.#refusalHandler === handler) this.#refusalHandler = null;
    });
  }

  /** @param {LiveGame | null} game */
  setGame(game) {
    this.game = game;
    this.emit("game", game);
  }

  /** @param {Wire.ServerMessage} message */
  #receive(message) {
    this.#unanswered = "";
    match(message, {
      welcome: (welcome) => this.#welcome(welcome),
      refused: (refusal) => {
        this.emit("refused", refusal);
        if (refusal.counter !== null) this.game?.refuse(refusal);
        else if (this.#refusalHandler?.(refusal.code)) return;
        if (!QUIET.includes(refusal.code)) toast(refusalText(refusal.code));
      },
      snapshot: (snapshot) => {
        if (this.game?.id === snapshot.game) this.game.restore(snapshot);
        else this.setGame(new LiveGame(this.connection, snapshot));
      },
      diff: (diff) => this.game?.receive(diff),
      finished: (outcome) => this.#finish(outcome),
      hint: ({ seq, from, to }) => {
        if (this.game?.state.seq === seq && this.game.pending.length === 0) this.game.emit("hint", [from, to]);
      },
      room: (room) => this.#setRoom(room),
      left: ({ reason }) => {
        if (reason !== "left") toast(t(reason === "removed" ? "wasRemoved" : "roomClosed"));
        this.#setRoom(null);
      },
      chat: (remark) => this.#hear(remark),
      emote: ({ from, emote }) => {
        const name = this.room?.members.find(({ player }) => player.id === from)?.player.name ?? "";
        this.#hear({ from, name, emote });
      },
      searching: (search) => this.#setSearch(search),
      search_ended: () => this.#setSearch(null),
      notice: ({ kind, text }) => {
        if (kind === "announcement") toast(text, 15_000);
        if (kind === "stalled" || kind === "recovered") this.game?.setLive(kind === "recovered");
        this.emit("notice", kind);
      },
    });
  }

  /** @param {Wire.Welcome} welcome */
  #welcome(welcome) {
    if (welcome.token) remember("token", welcome.token);
    this.#tokenInUse = recall("token");
    reloadIfStale(welcome.server.web_build);
    if (welcome.account.id !== this.account.id) this.setGame(null);
    Object.assign(this, { account: welcome.account, server: welcome.server, lastOutcome: welcome.last_outcome });
    const missed = welcome.last_outcome;
    if (missed && missed.game === this.game?.id && !this.game.outcome) this.#finish(missed);
    if (this.room && this.room.code !== welcome.room) this.#setRoom(null);
    this.roomCode = welcome.room;
    this.emit("welcome", welcome);
    if (this.search && !welcome.room) toast(t("searchLost"));
    this.#setSearch(null);
  }

  /** @param {Wire.Outcome} outcome */
  #finish(outcome) {
    this.lastOutcome = outcome;
    this.emit("finished", outcome);
    if (this.game?.id === outcome.game) this.game.finish(outcome);
  }

  /** @param {Wire.Room | null} room */
  #setRoom(room) {
    const moved = room?.code !== this.room?.code;
    Object.assign(this, { room, roomCode: room?.code ?? null });
    // The server forgets the mutes of someone who leaves.
    if (moved && !room) remember("muted-players", null);
    if (moved) Object.assign(this, { remarks: [], search: room ? null : this.search });
    const { game } = this;
    const endedUnseen = game && !game.live && !game.over && game.id !== room?.game;
    if (game && "versus" in game.snapshot.mode && (moved || endedUnseen)) this.game = null;
    this.emit("room", room);
  }

  /** @param {Session["search"]} search */
  #setSearch(search) {
    this.search = search;
    this.emit("search", null);
  }

  /** @param {Remark} remark */
  #hear(remark) {
    this.remarks = [...this.remarks.slice(1 - MOST_REMARKS), remark];
    this.emit("remark", remark);
  }
}

export const session = new Session();
