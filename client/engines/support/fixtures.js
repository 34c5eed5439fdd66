// Each test gets a server, and a visitor at its first screen. Any page error fails it.

import { writeFile } from "node:fs/promises";
import { test as base } from "@playwright/test";
import { serverFixture } from "../../e2e/support/server.js";
// Playwright would resolve "popfall" by tsconfig.json, to the entry for browsers.
import { Client } from "../../js/src/node.js";
import { LAUNCHERS } from "../drivers/index.js";
import { eventually, expect, Visitor } from "./visitor.js";

export { eventually, expect };

export const WINDOW = { width: 800, height: 600 };

export const test = base.extend({
  engine: ["chromium", { option: true, scope: "worker" }],

  driver: [
    async ({ engine }, use) => {
      const driver = await LAUNCHERS[engine]();
      await use(driver);
      await driver.close();
    },
    { scope: "worker" },
  ],

  server: serverFixture,

  async visitor({ driver, server }, use, testInfo) {
    const tab = await driver.newTab(WINDOW);
    const visitor = new Visitor(tab, server.url);
    let errors;
    try {
      await visitor.arrive();
      await use(visitor);
      if (testInfo.status !== "passed") await writeFile(testInfo.outputPath("failure.png"), await tab.screenshot());
    } finally {
      errors = await tab.close();
    }
    const unexpected = errors.filter((error) => !visitor.expected?.test(error));
    expect(unexpected, "page errors").toEqual([]);
  },

  /** Another player, who needs no browser. */
  async rival({ server }, use) {
    const client = await Client.connect(server.url);
    await use(client);
    client.close();
  },
});
