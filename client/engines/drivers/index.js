// All that the journeys need of a browser, so that each is written once for every engine.

import { launchChromium, launchFirefox } from "./puppeteer.js";
import { launchWebKit } from "./webkit.js";

/** @typedef {{x: number, y: number}} Point in whole CSS pixels of the viewport */

/**
 * @typedef {object} Tab a window with empty storage
 * @property {(url: string) => Promise<unknown>} open
 * @property {(script: Function, argument?: unknown) => Promise<unknown>} evaluate
 * @property {(path: Point[]) => Promise<void>} stroke presses the mouse at the first point and lets go at the last
 * @property {(key: string) => Promise<void>} key a character, or a name such as `ArrowLeft`
 * @property {() => Promise<Buffer>} screenshot
 * @property {() => Promise<string[]>} close gives the page's uncaught exceptions and console errors
 */

/** @typedef {{newTab: (size: {width: number, height: number}) => Promise<Tab>, close: () => Promise<void>}} Driver */

/** @type {Record<string, () => Promise<Driver>>} */
export const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebKit };
