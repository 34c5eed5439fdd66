// WebKitGTK's MiniBrowser, through WebDriver. It has no headless mode, so it gets a display of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";

const KEYS = {
  ArrowDown: Key.ARROW_DOWN,
  ArrowLeft: Key.ARROW_LEFT,
  ArrowRight: Key.ARROW_RIGHT,
  ArrowUp: Key.ARROW_UP,
  Backspace: Key.BACK_SPACE,
  End: Key.END,
  Enter: Key.RETURN,
  Escape: Key.ESCAPE,
};

export async function launchWebKit() {
  const screen = await start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]);
  const [number] = await Promise.race([
    once(screen.stdout, "data"),
    screen.ended.then(() => Promise.reject(new Error(`Xvfb did not start:\n${screen.printed}`))),
  ]);
  const home = await mkdtemp(join(tmpdir(), "popfall-webkit-"));
  await mkdir(join(home, "gtk-3.0"));
  // Otherwise two strokes at one place are a double click, or not, as the machine's speed decides.
  await writeFile(join(home, "gtk-3.0/settings.ini"), "[Settings]\ngtk-double-click-time=0\n");
  const env = {
    DISPLAY: `:${Number(number)}`,
    GDK_BACKEND: "x11",
    LC_ALL: "C.UTF-8",
    NO_AT_BRIDGE: "1",
    // With no GPU, compositing makes a journey several times slower.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    XDG_CACHE_HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    no_proxy: "127.0.0.1",
  };
  return {
    newTab: (size) => newTab(env, size),
    async close() {
      await screen.stop();
      await rm(home, { recursive: true });
    },
  };
}

async function newTab(env, size) {
  const port = await freePort();
  const service = await start("WebKitWebDriver", [`--port=${port}`], env);
  const address = `http://127.0.0.1:${port}`;
  let session;
  try {
    await waitForServer(address, 30_000);
    session = await WebDriver.createSession(new Executor(new HttpClient(address)), {});
    await resize(session, size);
  } catch (cause) {
    await session?.quit().catch(() => {});
    await service.stop();
    throw new Error(`WebKit did not start:\n${service.printed}`, { cause });
  }
  const errors = [];
  const collect = async () => errors.push(...(await session.executeScript(() => window.errors?.splice(0) ?? [])));
  return {
    async open(url) {
      await collect();
      await session.get(url);
      await session.executeScript(recordErrors);
    },
    evaluate: (script, argument) => session.executeScript(script, argument),
    async stroke([first, ...rest]) {
      const actions = session.actions({ async: true });
      actions.move({ ...first, duration: 0 }).press();
      for (const point of rest) actions.move({ ...point, duration: 0 });
      await actions.release().perform();
    },
    key: (key) =>
      session
        .actions({ async: true })
        .sendKeys(KEYS[key] ?? key)
        .perform(),
    async screenshot() {
      // The driver waits for the next paint, which a still page never makes.
      await session.executeScript(() => {
        window.stir = document.body.animate({ opacity: [0.999, 1] }, { duration: 1000, iterations: Infinity });
      });
      const picture = await session.takeScreenshot();
      await session.executeScript(() => window.stir.cancel());
      return Buffer.from(picture, "base64");
    },
    async close() {
      await collect()
        .finally(() => session.quit())
        .finally(service.stop);
      return errors;
    },
  };
}

/** WebDriver tells nothing of a page's errors, and runs no script before its load, so these are the later ones. */
function recordErrors() {
  if (window.errors) return;
  window.errors = [];
  const record = (error) => window.errors.push([error, error?.stack].join("\n"));
  addEventListener("error", ({ error, message }) => record(error ?? message));
  addEventListener("unhandledrejection", ({ reason }) => record(reason));
  addEventListener("securitypolicyviolation", (event) => record(`${event.violatedDirective}: ${event.blockedURI}`));
  console.error = record;
}

/** WebDriver sizes the window, which includes a toolbar. */
async function resize(session, { width, height }) {
  const window = session.manage().window();
  const toolbar = (await window.getRect()).height - (await session.executeScript(() => innerHeight));
  await window.setRect({ width, height: height + toolbar });
}

/** WebKitWebDriver cannot choose a port and say which. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `stop` resolves once the program, and those that share its output, have ended. */
async function start(command, words, env) {
  const child = spawn(command, words, { env: { ...process.env, ...env } });
  const kill = () => child.kill();
  process.once("exit", kill);
  const ended = new Promise((resolve) => child.on("close", resolve)).then(() => process.off("exit", kill));
  const program = { stdout: child.stdout, printed: "", ended };
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => {
      program.printed += text;
    });
  program.stop = async () => {
    kill();
    await ended;
  };
  await once(child, "spawn");
  return program;
}
