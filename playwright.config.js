import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM || onPath.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  projects: [
    { name: "sdk", testDir: "client/js/test", timeout: 60_000 },
    { name: "page", testDir: "client/e2e" },
  ],
  forbidOnly: true,
  // Each test draws with a browser and runs a server, which is enough for two cores.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: {
      executablePath: findChromium(),
      args: ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP popfall.test 127.0.0.1"],
    },
  },
});
