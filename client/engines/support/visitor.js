// Someone at a browser of any engine. They act through real input, and know the board by overhearing the socket.

import { isDeepStrictEqual } from "node:util";
import { expect as base } from "@playwright/test";
import { Api, applyDiff } from "popfall";
import { letterOf, locate, piecesOf } from "./cells.js";
import { boxOf, checksums, colorsAt, overhear, reach, textOf } from "./in-page.js";

export const expect = base.configure({ timeout: 30_000 });

/** Asks again until the answer passes the matcher that follows. */
export const eventually = (ask, message) => expect.poll(ask, { message, intervals: [50] });

const BOARD = "[role=application]";

export class Visitor {
  /** The errors that a test causes on purpose. @type {RegExp | undefined} */
  expected;
  #snapshot = null;
  #home;

  /** @param {import("../drivers/index.js").Tab} tab */
  constructor(tab, home) {
    this.tab = tab;
    this.#home = home;
  }

  /** Loads the first screen, which has no socket yet. */
  async arrive() {
    await this.tab.open(this.#home);
    await this.tab.evaluate(overhear);
  }

  /** As a link does, without a load. */
  async go(address) {
    await this.tab.evaluate((hash) => location.assign(hash), address);
  }

  /** The HTTP API, as whoever the page is logged in as. */
  async api() {
    return new Api(this.#home, await this.tab.evaluate(() => localStorage.getItem("popfall:/:token")));
  }

  /** The game as the server last told it. */
  async game() {
    for (const text of await this.tab.evaluate(() => window.overheard.splice(0))) {
      const { snapshot, diff } = JSON.parse(text);
      if (snapshot) this.#snapshot = snapshot;
      if (diff) applyDiff(this.#snapshot.state, diff);
    }
    return this.#snapshot;
  }

  async seat() {
    const { state, you } = await this.game();
    return state.seats[you];
  }

  async #reach(selector, name) {
    let found;
    await eventually(async () => {
      const before = found;
      found = await this.tab.evaluate(reach, { selector, name });
      return typeof found === "string" || isDeepStrictEqual(found, before) ? found : "moving";
    }, name ?? selector).toHaveProperty("x");
    return found;
  }

  /** Presses the link or button with this name, in the dialog if one is open. */
  async press(name) {
    await this.tab.stroke([await this.#reach("a, button", name)]);
  }

  /** Types over whatever a field holds. */
  async fill(label, text) {
    await this.tab.stroke([await this.#reach("input", label)]);
    await this.tab.evaluate(() => document.activeElement.select());
    for (const character of text) await this.tab.key(character);
  }

  text(selector) {
    return this.tab.evaluate(textOf, selector);
  }

  async sees(text, selector = "body") {
    await eventually(() => this.text(selector)).toContain(text);
  }

  async mayMove() {
    await this.#reach(`${BOARD}[aria-disabled=false]`);
  }

  box() {
    return this.tab.evaluate(boxOf, BOARD);
  }

  /** A press on one cell, or a drag through several. */
  async stroke(...cells) {
    const [{ board }, box] = [await this.seat(), await this.box()];
    await this.tab.stroke(cells.map((cell) => locate(board, box, cell)));
  }

  /** Makes a move, and waits until the server has taken it and the page shows it. */
  async move(act) {
    await this.mayMove();
    const before = await this.seat();
    await act(before.board);
    await eventually(async () => (await this.seat()).counter, "moves taken").toBe(before.counter + 1);
    await this.caughtUp();
  }

  async caughtUp() {
    await expect(async () => {
      const { seats } = (await this.game()).state;
      expect(await this.tab.evaluate(checksums)).toEqual(seats.map(({ checksum }) => checksum));
    }).toPass({ timeout: 30_000, intervals: [50] });
  }

  /** Waits until the canvas has each of the server's pieces in its place and colour. */
  async seesThePieces() {
    await this.mayMove();
    await expect(async () => {
      const pieces = piecesOf((await this.seat()).board, await this.box());
      expect(pieces).not.toEqual([]);
      const painted = await this.tab.evaluate(
        colorsAt,
        pieces.map(({ point }) => point),
      );
      expect(painted.map(letterOf).join("")).toBe(pieces.map(({ color }) => color).join(""));
    }).toPass({ timeout: 30_000, intervals: [50] });
  }
}
