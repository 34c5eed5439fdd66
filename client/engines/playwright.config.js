import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: ".",
  // A run empties its folder, so this one is not the Chromium tests'.
  outputDir: "../../target/engines",
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  reporter: "list",
  projects: ["chromium", "firefox", "webkit"].map((engine) => ({ name: engine, use: { engine } })),
});
