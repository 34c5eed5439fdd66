// The server's stages and the player's progress through them.

import { api } from "../net/api.js";
import { Emitter } from "../net/emitter.js";
import { session } from "./session.js";

/** A stage's pack is its folder. @type {(id: string) => string} */
export const packOf = (id) => id.slice(0, Math.max(0, id.lastIndexOf("/")));

/** @extends {Emitter<{change: null}>} */
class Catalog extends Emitter {
  /** @type {Wire.StageInfo[]} */
  stages = [];
  /** Settles when the latest request has, whether or not it failed. */
  loaded = Promise.resolve();
  /** @type {Map<string, Wire.Progress>} */
  #progress = new Map();
  #requests = 0;

  reload() {
    const request = ++this.#requests;
    this.loaded = Promise.all([api.stages(), api.progress()]).then(
      ([stages, progress]) => {
        if (request !== this.#requests) return;
        this.stages = stages;
        this.#progress = new Map(progress.map((entry) => [entry.id, entry]));
        this.emit("change", null);
      },
      // A lost connection has its own banner, and its welcome loads this again.
      () =>
        void setTimeout(
          () => request === this.#requests && session.connection.status === "online" && this.reload(),
          3000,
        ),
    );
  }

  /** Counts a win at once, so that the next stage is open without waiting for a request. @param {Wire.Outcome} outcome */
  record({ stage, result }) {
    if (stage === null) return;
    const [{ won, stars, score }] = result.seats;
    const old = this.progress(stage);
    if (won)
      this.#progress.set(stage, {
        ...old,
        stars: Math.max(old.stars, stars),
        best_score: Math.max(old.best_score, score),
      });
    this.reload();
  }

  get packs() {
    return [...new Set(["bubble", "swap", ...this.stages.map(({ id }) => packOf(id))])];
  }

  /** @type {(id: string) => Wire.Progress} */
  progress(id) {
    return this.#progress.get(id) ?? { id, stars: 0, best_score: 0, attempts: 0 };
  }

  /** @param {string} id */
  find(id) {
    return this.stages.find((stage) => stage.id === id);
  }

  /** @param {string} pack */
  inPack(pack) {
    return this.stages.filter(({ id }) => packOf(id) === pack);
  }

  /**
   * The stages that unlock in order. A pack has one such line for each game.
   * @type {(pack: string, game: Wire.GameKind) => Wire.StageInfo[]}
   */
  campaign(pack, game) {
    return this.inPack(pack).filter((stage) => !stage.open && stage.game === game);
  }

  /** A stage's place in its campaign, from 1; an open stage has 0. @param {string} id */
  numberOf(id) {
    const stage = this.find(id);
    return stage ? this.campaign(packOf(id), stage.game).indexOf(stage) + 1 : 0;
  }

  /** @param {Wire.StageInfo} stage */
  isLocked({ requires }) {
    return requires !== null && this.progress(requires).stars === 0;
  }

  /** The stage to play next. @type {(pack: string, game: Wire.GameKind) => Wire.StageInfo | undefined} */
  frontier(pack, game) {
    const campaign = this.campaign(pack, game);
    return campaign.find(({ id }) => this.progress(id).stars === 0) ?? campaign.at(-1);
  }

  /** @param {Wire.StageInfo[]} stages */
  starsIn(stages) {
    return stages.reduce((sum, { id }) => sum + this.progress(id).stars, 0);
  }
}

export const catalog = new Catalog();
session.on("welcome", () => catalog.reload());
session.on("finished", (outcome) => catalog.record(outcome));
