// Each test gets a server and as many people as it asks for. Any console error fails it.

import { test as base, expect } from "@playwright/test";
import { Client } from "../../js/src/node.js";
import { Gateway } from "./network.js";
import { Person } from "./person.js";
import { serverFixture } from "./server.js";

export { expect };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
/** Chromium itself logs these, and a page cannot stop it. A test that causes one says so. */
export const SERVER_DOWN = /WebSocket connection to .* failed|net::ERR_(CONNECTION|EMPTY_RESPONSE)/;
export const REFUSED_REQUEST = /Failed to load resource: .* status of 4\d\d/;

export const FAILED_REQUEST = /Failed to load resource|WebSocket connection to .* failed/;

export const test = base.extend({
  server: serverFixture,

  async gateway({ server }, use) {
    const gateway = await Gateway.start(server.port, "/games/popfall/");
    await use(gateway);
    gateway.stop();
  },

  /** `rival(name)` is someone without a browser: a client of the SDK, with an account of that name. */
  async rival({ server }, use) {
    const clients = [];
    await use(async (name) => {
      const { token } = await server.api("POST", "guests");
      await server.api("PUT", "me/name", { token, body: { name } });
      clients.push(await Client.connect(server.url, { token }));
      return clients.at(-1);
    });
    for (const client of clients) client.close();
  },

  /** `arrive({ at, token, expected, prepare, ...contextOptions })` opens the game in a fresh browser profile. */
  async arrive({ browser, server }, use) {
    const [contexts, errors] = [[], []];
    await use(async ({ at = "", token, expected, prepare, ...options } = {}) => {
      const localStorage = [{ name: "popfall:/:token", value: token }];
      const storageState = { cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] };
      const context = await browser.newContext({
        viewport: { width: 800, height: 600 },
        locale: "en-GB",
        ...(token && { storageState }),
        ...options,
      });
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().stack));
      context.on(
        "console",
        (message) => message.type() === "error" && !expected?.test(message.text()) && errors.push(message.text()),
      );
      const person = new Person(await context.newPage(), options.hasTouch);
      await prepare?.(person.page);
      await person.page.goto(new URL(at, server.url).href);
      return person;
    });
    for (const context of contexts) await context.close();
    expect(errors, "console errors").toEqual([]);
  },
});
