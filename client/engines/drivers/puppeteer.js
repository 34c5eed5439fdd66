// The system's Chromium and Firefox. Puppeteer speaks WebDriver BiDi to Firefox, which then needs no geckodriver.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

export function launchChromium() {
  const asRoot = process.getuid?.() === 0;
  return launch({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]),
    args: ["--disable-gpu", "--no-proxy-server", "--accept-lang=en-GB", ...(asRoot ? ["--no-sandbox"] : [])],
  });
}

export function launchFirefox() {
  return launch({
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: { "network.proxy.type": 0, "intl.accept_languages": "en-GB" },
  });
}

function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] || onPath.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its path.`);
  return found;
}

async function launch(options) {
  const browser = await puppeteer.launch({ ...options, timeout: 90_000 });
  return { newTab: (size) => newTab(browser, size), close: () => browser.close() };
}

async function newTab(browser, size) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport(size);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} at ${message.location().url}`);
  });
  return {
    open: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    async stroke([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    key: (key) => page.keyboard.press(key),
    screenshot: async () => Buffer.from(await page.screenshot()),
    async close() {
      await context.close();
      return errors;
    },
  };
}
