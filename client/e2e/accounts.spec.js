// From guest to account, and back out.

import { readFile } from "node:fs/promises";
import { expect, REFUSED_REQUEST, test } from "./support/fixtures.js";

test("a winner is offered a password, and keeps everything", async ({ server, arrive }) => {
  await server.register("Taken");
  const player = await arrive({ at: "#/stage/tiny/1-bubble", expected: REFUSED_REQUEST });
  await player.popBothPairs();
  await player.press("Set a password");
  await player.submit({ Nickname: "tAKEN" }, "Save");
  await player.sees("Someone already has that name, or one that looks like it.");
  await player.submit({ Nickname: "<b>bold</b>" }, "Save");
  await player.sees("A name is 2 to 20 letters");
  await player.submit({ Nickname: "별빛 Pip" }, "Save");
  await player.sees("Name saved.");
  await player.submit({ "New password": "first password" }, "Set a password");
  await player.submit({ "Current password": "first password", "New password": "second password" }, "Change password");
  await expect(player.page.getByLabel("Current password")).toBeEmpty();
  await server.api("POST", "login", { body: { name: "별빛 pip", password: "second password" } });

  const download = player.page.waitForEvent("download");
  await player.press("Export my data");
  const exported = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(exported.progress).toMatchObject([{ id: "tiny/1-bubble", attempts: 1 }]);
  await player.page.goto(`${server.url}#/scores/tiny/1-bubble`);
  await expect(player.page.getByRole("listitem")).toContainText("별빛 Pip");
});

test("logging in warns a guest with progress; logging out and deleting start a new guest", async ({
  server,
  arrive,
}) => {
  await server.register("Elder", "old password");
  const player = await arrive({ at: "#/stage/tiny/1-bubble", expected: REFUSED_REQUEST });
  const nickname = player.page.getByLabel("Nickname");
  await player.popBothPairs();
  await player.press("Set a password");
  await player.submit({ Name: "elder", Password: "not the password" }, "Log in");
  await player.sees("That password is wrong.");
  await player.submit({ Password: "old password" }, "Log in");
  await expect(player.dialog).toContainText("will be left behind");
  await player.press("Log in anyway");
  await expect(nickname).toHaveValue("Elder");

  const token = await player.page.evaluate(() => localStorage["popfall:/:token"]);
  await player.press("Log out");
  await expect(nickname).not.toHaveValue("Elder");
  await expect(server.api("GET", "me", { token })).rejects.toThrow("bad_token");

  await player.submit({ Name: "Elder", Password: "old password" }, "Log in");
  await expect(nickname).toHaveValue("Elder");
  await player.press("Delete account");
  await player.submit({ Password: "old password" }, "Delete for good");
  await player.sees("The account Elder was deleted.");
  await expect(nickname).not.toHaveValue("Elder");
  await expect(server.api("POST", "login", { body: { name: "Elder", password: "old password" } })).rejects.toThrow();
});
