// The SDK as others get it: packed for Node and TypeScript, and served to a browser.

import { copyFile, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { BUBBLE, expect, PACKAGE, run, test } from "./support/fixtures.js";

const { resolve } = createRequire(import.meta.url);

test("the packed package plays the example and types a strict program", async ({ server, folder }) => {
  // A copy has no node_modules above it, like a fresh clone. Our own `ws` stands in for the registry's.
  const [clone, app] = [join(folder, "clone"), join(folder, "app")];
  await cp(PACKAGE, clone, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
  await mkdir(app);
  const pack = async (cwd) => {
    const { stdout } = await run("npm", ["pack", "--json", "--pack-destination", folder], { cwd });
    return join(folder, JSON.parse(stdout)[0].filename);
  };
  const tarballs = [await pack(clone), await pack(dirname(resolve("ws/package.json")))];
  await writeFile(join(app, "package.json"), '{"type":"module"}');
  await run("npm", ["install", "--offline", "--no-audit", "--omit=peer", ...tarballs], { cwd: app });

  await copyFile(join(app, "node_modules/popfall/examples/play.js"), join(app, "play.js"));
  for (const stage of [[], ["open/every-piece"]]) {
    const { stdout } = await run(process.execPath, ["play.js", server.url, ...stage], { cwd: app });
    expect(stdout).toMatch(new RegExp(`^(Won|Lost) ${stage[0] ?? "\\S+"} \\(\\w+\\): \\d+ points, \\d stars\n$`));
  }

  await copyFile(join(PACKAGE, "test/support/consumer.ts"), join(app, "consumer.ts"));
  const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "consumer.ts"];
  const checked = await run(process.execPath, [resolve("typescript/bin/tsc"), ...flags], { cwd: app }).catch((e) => e);
  expect([checked.stdout, checked.code]).toEqual(["", undefined]);
});

test("the example is at most 30 lines, and the manual shows it as it is", async () => {
  const example = await readFile(join(PACKAGE, "examples/play.js"), "utf8");
  expect(example.trimEnd().split("\n").length).toBeLessThanOrEqual(30);
  expect(await readFile(join(PACKAGE, "../../docs/sdk-js.md"), "utf8")).toContain(example);
});

test("a browser plays with the modules that the server serves", async ({ server, page }) => {
  await page.goto(`${server.url}healthz`);
  const play = async ([address, stage]) => {
    const { Client } = await import(`${address}sdk/index.js`);
    const game = await (await Client.connect(address)).playStage(stage);
    while (await game.turn()) await game.play({ shoot: { angle: 0 } });
    return (await game.finished).stage;
  };
  expect(await page.evaluate(play, [server.url, BUBBLE])).toBe(BUBBLE);
});
