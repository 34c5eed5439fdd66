// Rooms and matches tell the truth, and keep telling it.

import { expect, SERVER_DOWN, SMALL_PHONE, test } from "./support/fixtures.js";

async function quickMatch(player, other, label = "Find a match") {
  const before = player.heard("snapshot").length;
  await player.press(label);
  await other.request({ search: { queue: "bubble", game: "bubble" } });
  await expect.poll(() => player.heard("snapshot").length).toBeGreaterThan(before);
  await player.sees("Rival");
}

/** Seats a rival in the player's new room, and starts a match. */
async function roomMatch(player, other, seats = 2) {
  const code = await player.openRoom();
  if (seats > 2) await player.setSeats(seats);
  await other.request({ join_room: { code, game: "swap" } });
  await other.request({ ready: { ready: true } });
  await player.press("I’m ready");
  await player.mayMove();
  return code;
}

test("someone who leaves a quick match is shown its result, reason and rating", async ({ arrive, rival }) => {
  const player = await arrive({ at: "#/versus" });
  await quickMatch(player, await rival("Rival"));
  for (const name of ["Menu", "Leave the room"]) await player.press(name);
  await player.sees("You will forfeit");
  await player.press("Leave the room");
  await expect(player.dialog).toContainText(/Defeat.*Gave up\..*−\d+/);
  // The result outlasts the socket, which is of no more use.
  await expect
    .poll(() => player.page.evaluate(async () => (await import("./state/live.js")).client.status))
    .toBe("closed");
  await player.press("Close");
  await player.page.reload();
  await player.sees("No public rooms");
  await expect(player.dialog).toBeHidden();
});

test("someone who drops out of a match for good is shown its result when they return", async ({
  server,
  arrive,
  rival,
}) => {
  const owner = await rival("Rival");
  await owner.request({ create_room: { game: "swap", settings: { grace_seconds: 1 } } });
  await owner.request({ ready: { ready: true } });
  const player = await arrive({ at: `#/room/${owner.room.code}` });
  await player.press("I’m ready");
  await player.mayMove();
  await player.page.goto("about:blank");
  await owner.game.finished;
  await player.page.goto(server.url);
  await expect(player.dialog).toContainText(/Defeat.*Did not reconnect in time\./);
});

test("a result shows a rival's wish and their leaving, finds another, and says when a match is unrated", async ({
  server,
  arrive,
  rival,
}) => {
  await server.stop();
  await server.start("--rated-per-pair", "1");
  const [player, other] = [await arrive({ at: "#/versus" }), await rival("Rival")];
  await quickMatch(player, other);
  await (await other.until(() => other.game)).resign();
  await other.request({ ready: { ready: true } });
  await player.sees("Rival wants a rematch!");
  await expect(player.dialog).not.toContainText("Unrated");
  await other.request({ leave_room: {} });
  await player.sees("Rival has left.");
  await expect(player.page.getByRole("button", { name: "Rematch" })).toBeDisabled();

  await quickMatch(player, other, "Find another");
  await expect(player.page.getByRole("heading", { level: 1 })).toContainText("Unrated");
  await (await other.until(() => other.game)).resign();
  await expect(player.dialog).toContainText("Unrated: ");
});

test("a spectator's address gives no seat, to them after an absence or to anyone else", async ({
  server,
  arrive,
  rival,
}) => {
  const owner = await rival("Owner");
  await owner.request({ create_room: { game: "swap", settings: { grace_seconds: 1 } } });
  const watcher = await arrive({ at: `#/watch/${owner.room.code.toLowerCase()}` });
  await watcher.sees("Audience");
  const address = watcher.page.url();
  expect(address).toBe(`${server.url}#/watch/${owner.room.code}`);
  await watcher.page.goto("about:blank");
  await owner.until(() => owner.room.members.length === 1);
  await watcher.page.goBack();
  await owner.until(() => owner.room.members.length === 2);
  expect(owner.room.members[1].game).toBeNull();
  await watcher.press("Take a seat");
  await expect(watcher.page).toHaveURL(/#\/room\//);
  await watcher.press("Just watch");
  await expect(watcher.page).toHaveURL(address);
});

test("the open list of people follows the room, and a late sitter is not playing and can be removed", async ({
  arrive,
  rival,
}) => {
  const player = await arrive();
  const code = await roomMatch(player, await rival("Rival"), 3);
  await player.press("Chat");
  await player.page.getByText("People in the room").click();
  const late = await rival("Latecomer");
  await late.request({ join_room: { code, game: "swap" } });
  await expect(player.dialog.getByRole("listitem")).toContainText([
    /Playing/,
    /Playing/,
    /Latecomer.*Plays the next match/,
  ]);
  await expect(player.page.getByRole("button", { name: "Remove Rival" })).toBeHidden();
  for (const name of ["Remove Latecomer", "Remove"]) await player.press(name);
  await late.until(() => !late.room);
});

test("a mute that the server has forgotten is shown as off", async ({ arrive, rival }) => {
  const owner = await rival("Loud");
  await owner.request({ create_room: { game: "swap", settings: { grace_seconds: 1 } } });
  const watcher = await arrive({ at: `#/watch/${owner.room.code}` });
  const mute = watcher.page.getByRole("button", { name: "Mute Loud" });
  await mute.click();
  await expect(mute).toHaveAttribute("aria-pressed", "true");
  await watcher.page.goto("about:blank");
  await owner.until(() => owner.room.members.length === 1);
  await watcher.page.goBack();
  await owner.until(() => owner.room.members.length === 2);
  await owner.request({ chat: { text: "Heard again" } });
  await watcher.sees("Heard again");
  await expect(mute).toHaveAttribute("aria-pressed", "false");
});

test("readiness that a reconnection or a reload took is said to be gone, and one's own is not", async ({
  server,
  arrive,
}) => {
  const player = await arrive({ expected: SERVER_DOWN });
  const warning = player.page.getByText("You are no longer ready");
  await player.createRoom();
  for (const interrupt of [() => player.page.reload(), () => server.stop().then(() => server.start())]) {
    await player.press("I’m ready");
    await player.sees("Wait for me");
    await expect(warning).toBeHidden();
    await interrupt();
    await expect(warning).toBeVisible();
  }
  for (const name of ["I’m ready", "Wait for me"]) await player.press(name);
  await player.sees("I’m ready");
  await expect(warning).toBeHidden();
});

test("Back from a match says that it goes on, and a reload elsewhere returns to it", async ({ arrive, rival }) => {
  const player = await arrive();
  await roomMatch(player, await rival("Rival"));
  await player.page.goBack();
  await player.sees("Your match is going on without you.");
  await player.press("Back to it");
  await player.mayMove();
  await player.page.goBack();
  await player.sees("With friends");
  await player.page.reload();
  await player.mayMove();
});

test("new chat is marked for a player, and covers no name for a spectator", async ({ arrive, rival }) => {
  const player = await arrive();
  const code = await roomMatch(player, await rival("Rival"));
  const watcher = await arrive({ at: `#/watch/${code}`, ...SMALL_PHONE });
  await watcher.sees("Watching");
  const fan = await rival("Fan");
  await fan.request({ join_room: { code } });
  await fan.request({ chat: { text: "Go on, both of you!" } });
  const chat = player.page.getByRole("button", { name: "Chat" });
  await expect(chat).toHaveAccessibleDescription("1 new message");
  const remark = await watcher.page.getByText("Go on, both of you!").boundingBox();
  for (const seat of await watcher.page.locator(".seat").all()) {
    const { y, height } = await seat.boundingBox();
    expect(remark.y).toBeGreaterThanOrEqual(y + height);
  }
  for (const name of ["Chat", "Close"]) await player.press(name);
  await expect(chat).not.toHaveAttribute("data-unread");
});

test("a whole invitation can be pasted as a room code", async ({ server, arrive, rival }) => {
  const owner = await rival("Owner");
  await owner.request({ create_room: { game: "swap" } });
  const player = await arrive({ at: "#/versus" });
  await player.submit({ "Room code": `Come and play! ${server.url}#/room/${owner.room.code}. See you` }, "Join");
  await expect(player.page.getByRole("list", { name: "Seats" })).toContainText("Owner");
});

test("a match that only bots are still playing can be ended", async ({ arrive }) => {
  const player = await arrive();
  await player.createRoom();
  await player.setSeats(3);
  for (const left of [1, 0]) {
    for (const name of ["Add a bot", "Add"]) await player.press(name);
    await expect(player.page.getByText("Empty seat")).toHaveCount(left);
  }
  await player.press("I’m ready");
  await player.mayMove();
  await expect(player.page.getByText("End the match")).toBeHidden();
  await player.giveUp();
  await player.press("End the match");
  await player.sees("Only bots are still playing.");
  await player.press("End the match");
  await player.sees("No contest");
});

test("a search whose answer comes after Back is called off", async ({ gateway, arrive }) => {
  const player = await arrive({ at: gateway.url });
  await player.createRoom();
  await player.page.goBack();
  await player.sees("With friends");
  gateway.holdAnswers();
  await player.press("Find a match");
  await player.page.goBack();
  await player.sees("Pop, swap and battle");
  gateway.releaseAnswers();
  await expect.poll(() => player.heard("search_ended").length).toBe(1);
});

test("leaving company in a room for a stage or a search asks first, and chat out of sight is mentioned", async ({
  arrive,
  rival,
}) => {
  const [player, friend] = [await arrive(SMALL_PHONE), await rival("Friend")];
  await friend.request({ join_room: { code: await player.openRoom(), game: "swap" } });
  await expect(player.page.getByRole("link", { name: "Friend" })).toBeInViewport();
  await friend.request({ chat: { text: "Are you there?" } });
  await player.sees("Friend wrote in the chat");
  await player.page.goBack();
  for (const name of ["Find a match", "Cancel", "Back", "Play Bubble: Stage 1", "Cancel", "Back to your room"])
    await player.press(name);
  await player.sees("Invite friends");
  expect(player.heard("left")).toEqual([]);
});

test("a choice stays as it was made while its answer is on the way", async ({ gateway, arrive }) => {
  const player = await arrive({ at: gateway.url });
  await player.createRoom();
  gateway.holdAnswers();
  await player.page.getByRole("radio", { name: "Swap" }).check();
  await expect(player.page.getByRole("radio", { name: "Swap" })).toBeChecked();
  gateway.releaseAnswers();
  await player.sees("Swap · Not ready");
});
