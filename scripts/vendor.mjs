// Copies the page's libraries, with their licences, from their pinned npm packages to client/web/vendor.
// With --check it changes nothing, and fails if the copies differ.

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";

const SOURCES = {
  "preact.js": "preact/dist/preact.mjs",
  "preact-hooks.js": "preact/hooks/dist/hooks.mjs",
  "preact.LICENSE": "preact/LICENSE",
  "signals.js": "@preact/signals/dist/signals.mjs",
  "signals.LICENSE": "@preact/signals/LICENSE",
  "signals-core.js": "@preact/signals-core/dist/signals-core.mjs",
  "signals-core.LICENSE": "@preact/signals-core/LICENSE",
  "htm.js": "htm/dist/htm.mjs",
  "htm.LICENSE": "htm/LICENSE",
};

const folder = new URL("../client/web/vendor/", import.meta.url);

/** The source maps are not served, so their names are cut. @type {(name: string) => Promise<[string, string]>} */
async function original(name) {
  const source = new URL(`../node_modules/${SOURCES[/** @type {keyof SOURCES} */ (name)]}`, import.meta.url);
  return [name, (await readFile(source, "utf8")).replace(/\/\/# sourceMappingURL=.*\n?$/, "")];
}

const wanted = new Map(await Promise.all(Object.keys(SOURCES).map(original)));
if (process.argv.includes("--check")) {
  for (const name of new Set([...wanted.keys(), ...(await readdir(folder))])) {
    if (wanted.get(name) === (await readFile(new URL(name, folder), "utf8").catch(() => null))) continue;
    console.error(`client/web/vendor/${name} is not as its package has it. Run: node scripts/vendor.mjs`);
    process.exitCode = 1;
  }
} else {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  for (const [name, text] of wanted) await writeFile(new URL(name, folder), text);
}
