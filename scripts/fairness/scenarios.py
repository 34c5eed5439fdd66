"""The worst that one address can do. Each scenario goes on until it is cancelled."""

import asyncio
import itertools
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from .client import SETBACKS, Player, blind_swap, http
from .fixtures import BIG, HEAVY_NAMES, LONG, PASSWORD, RANKED_ACCOUNTS
from .heavy import MOST_CONNECTIONS, MOST_SOCKETS, Heavy, frame

Load = Callable[[Heavy], Awaitable[object]]
CLASS_SIZE = 60
CONTINUATION, UNFINISHED_TEXT, TEXT, PING, PONG = 0x00, 0x01, 0x81, 0x89, 0x8A


@dataclass(frozen=True)
class Scenario:
    load: Load
    proof: str | None
    """What the heavy address must have counted, or the scenario has shown nothing."""
    flags: tuple[str, ...]
    listed_rooms: int
    """Public rooms that bystanders keep open."""
    in_match: bool
    """Whether the ordinary player moves in a match, rather than a stage."""


SCENARIOS: dict[str, Scenario] = {}


def scenario(proof: str | None, *flags: str, listed_rooms: int = 0, in_match: bool = False) -> Callable[[Load], None]:
    def register(load: Load) -> None:
        SCENARIOS[load.__name__.replace("_", "-")] = Scenario(load, proof, flags, listed_rooms, in_match)

    return register


def run_load(name: str, heavy: Heavy, seconds: float) -> Counter[str]:
    """The body of the heavy process."""

    async def bounded() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await SCENARIOS[name].load(heavy)
                await asyncio.Event().wait()

    asyncio.run(bounded())
    return heavy.tally


@scenario(None)
async def idle(heavy: Heavy) -> None:
    """No load, to show the machine's own noise."""


@scenario("served")
async def classroom(heavy: Heavy) -> None:
    """Not an attack: these players must be refused nothing either."""
    playing = set()

    async def attend(number: int) -> None:
        try:
            async with heavy.player() as player:
                await heavy.call(http("GET stages"))
                await heavy.call(http("GET me/progress", token=player.token))
                room = await player.ask("create_room", "room", game="bubble")
                await heavy.call(http(f"GET qr?text=http://localhost/{room['code']}"))
                await player.ask("add_bot", "room", game=random.choice(["bubble", "swap"]), skill="normal")
                await player.start_match()
                while True:
                    await player.exchange()
                    playing.add(number)
                    heavy.tally["served"] = CLASS_SIZE if len(playing) == CLASS_SIZE else 0
                    await player.listen(0.5)
        except SETBACKS as setback:
            heavy.tally[f"wronged: {setback!r}"] += 1

    await asyncio.gather(*map(attend, range(CLASS_SIZE)))


@scenario("200")
async def replays_unread(heavy: Heavy) -> None:
    await heavy.crowd(MOST_CONNECTIONS, lambda _: heavy.leave_unread(http(f"GET replays/{heavy.fixtures.long_game}")))


@scenario("200")
async def diffs(heavy: Heavy) -> None:
    await heavy.crowd(400, lambda _: heavy.download(http(f"GET replays/{heavy.fixtures.long_game}/diffs")))


@scenario("200")
async def diffs_unread(heavy: Heavy) -> None:
    await heavy.crowd(400, lambda _: heavy.leave_unread(http(f"GET replays/{heavy.fixtures.long_game}/diffs")))


@scenario("200")
async def big_diffs(heavy: Heavy) -> None:
    await heavy.crowd(400, lambda _: heavy.download(http(f"GET replays/{heavy.fixtures.big_game}/diffs")))


@scenario("200")
async def big_diffs_unread(heavy: Heavy) -> None:
    await heavy.crowd(400, lambda _: heavy.leave_unread(http(f"GET replays/{heavy.fixtures.big_game}/diffs")))


@scenario("200")
async def exports(heavy: Heavy) -> None:
    await heavy.crowd(100, lambda _: heavy.download(http("GET me/export", token=heavy.fixtures.veteran_token)))


@scenario("200")
async def exports_unread(heavy: Heavy) -> None:
    await heavy.crowd(100, lambda _: heavy.leave_unread(http("GET me/export", token=heavy.fixtures.veteran_token)))


@scenario("204")
async def deletion(heavy: Heavy) -> None:
    await heavy.crowd(20, lambda _: heavy.download(http("DELETE me", {}, heavy.fixtures.veteran_token)))


@scenario("200")
async def logins(heavy: Heavy) -> None:
    requests = [http("POST login", {"name": name, "password": PASSWORD}) for name in HEAVY_NAMES]
    await heavy.crowd(200, lambda number: heavy.download(requests[number % len(requests)]))


@scenario("200")
async def password_changes(heavy: Heavy) -> None:
    tokens, change = heavy.fixtures.hoarder_tokens, {"password": PASSWORD, "current": PASSWORD}
    await heavy.crowd(200, lambda number: heavy.download(http("PUT me/password", change, tokens[number % len(tokens)])))


@scenario("200")
async def new_guests(heavy: Heavy) -> None:
    await heavy.crowd(400, lambda _: heavy.download(http("POST guests")))


@scenario("200")
async def renames(heavy: Heavy) -> None:
    tokens, names = heavy.fixtures.hoarder_tokens, (f"Renamed {number}" for number in itertools.count())
    await heavy.crowd(400, lambda _: heavy.download(http("PUT me/name", {"name": next(names)}, random.choice(tokens))))


@scenario("200")
async def qr_codes(heavy: Heavy) -> None:
    await heavy.crowd(MOST_CONNECTIONS, lambda _: heavy.download(http(f"GET qr?text={random.randbytes(150).hex()}")))


@scenario("200")
async def qr_codes_unread(heavy: Heavy) -> None:
    request = http(f"GET qr?text={'x' * 300}", keep_alive=True)
    await heavy.crowd(MOST_CONNECTIONS, lambda _: heavy.leave_unread(request * 3))


@scenario("200")
async def leaderboards_unread(heavy: Heavy) -> None:
    # The account with the lowest id has the lowest rating.
    places = [f"offset={RANKED_ACCOUNTS - 100}", "around=000000000001"]
    requests = [http(f"GET leaderboards/swap?limit=100&{place}", keep_alive=True) for place in places]
    await heavy.crowd(MOST_CONNECTIONS, lambda number: heavy.leave_unread(requests[number % 2] * 3))


@scenario("200")
async def histories_unread(heavy: Heavy) -> None:
    # The veteran has no matches, so a search for them passes every game.
    route = f"GET players/{heavy.fixtures.veteran_id}/games?limit=100&kind="
    requests = [http(route + kind, keep_alive=True) for kind in ("stage", "versus")]
    await heavy.crowd(MOST_CONNECTIONS, lambda number: heavy.leave_unread(requests[number % 2] * 3))


@scenario("200")
async def page_files(heavy: Heavy) -> None:
    pipeline = http("GET /popfall.ttf", keep_alive=True) * 200 + http("GET /")
    await heavy.crowd(400, lambda _: heavy.download(pipeline))


@scenario("200")
async def page_files_unread(heavy: Heavy) -> None:
    pipeline = http("GET /popfall.ttf", keep_alive=True) * 200
    await heavy.crowd(MOST_CONNECTIONS, lambda _: heavy.leave_unread(pipeline))


@scenario("200")
async def health_checks(heavy: Heavy) -> None:
    pipeline = http("GET /healthz", keep_alive=True) * 1000 + http("GET /healthz")
    await heavy.crowd(MOST_CONNECTIONS, lambda _: heavy.download(pipeline))


@scenario("listed", listed_rooms=5000)
async def room_list(heavy: Heavy) -> None:
    heavy.tally["listed"] = len(await heavy.call(http("GET rooms")))
    await heavy.crowd(400, lambda _: heavy.download(http("GET rooms")))


# Fewer rooms than the guests that one address may make in an hour.
@scenario("room", "--max-rooms=250")
async def abandoned_rooms(heavy: Heavy) -> None:
    async def open_and_hang_up(_: int) -> None:
        async with heavy.player() as player:
            await player.ask("create_room", "room", game="bubble")

    await heavy.crowd(20, open_and_hang_up)


@scenario("left")
async def room_churn(heavy: Heavy) -> None:
    async def churn(player: Player) -> None:
        while True:
            await player.ask("create_room", "room", game="bubble", settings={"public": True})
            await player.ask("leave_room", "left")

    await heavy.guests(MOST_SOCKETS, churn)


@scenario("snapshot", in_match=True)
async def spectators(heavy: Heavy) -> None:
    async def watch(number: int) -> None:
        async with heavy.guest(number) as player:
            await player.ask("join_room", "snapshot", code=heavy.ordinary_room)
            await player.send("emote", emote="wow")
            # Joins are limited and reconnections hardly are, so most hang up and keep their place.
            if number % 10 == 0:
                await player.ask("leave_room", "left")

    await heavy.crowd(100, watch)


@scenario("diff")
async def hard_bots(heavy: Heavy) -> None:
    async def host(player: Player) -> None:
        await player.ask("create_room", "room", game="swap", settings={"seats": 6, "wins_needed": 3})
        for game in ("bubble", "swap", "bubble", "swap", "bubble"):
            await player.send("add_bot", game=game, skill="hard")
        await player.send("start")
        await player.listen()

    await heavy.guests(MOST_SOCKETS, host)


@scenario("diff")
async def big_swaps(heavy: Heavy) -> None:
    await heavy.repeat_on_stage(BIG.id, lambda player: player.send_move(blind_swap(BIG.side)), reading=True)


@scenario("sent")
async def big_swaps_unread(heavy: Heavy) -> None:
    await heavy.repeat_on_stage(BIG.id, lambda player: player.send_move(blind_swap(BIG.side)), reading=False)


@scenario("hint")
async def big_hints(heavy: Heavy) -> None:
    await heavy.repeat_on_stage(BIG.id, lambda player: player.send("hint", game=player.snapshot["game"]), reading=True)


@scenario("sent")
async def snapshots_unread(heavy: Heavy) -> None:
    await heavy.repeat_on_stage(
        BIG.id, lambda player: player.send("resume", game=player.snapshot["game"]), reading=False
    )


@scenario("restored")
async def stage_switching(heavy: Heavy) -> None:
    async def switch(number: int) -> None:
        async with heavy.player(heavy.fixtures.hoarder_tokens[number]) as player:
            for stage in itertools.cycle((LONG, BIG) if number % 2 else (BIG, LONG)):
                await player.ask("play_stage", "snapshot", stage=stage.id)
                heavy.tally["restored"] += player.seen >= stage.prepared_moves

    await heavy.crowd(len(heavy.fixtures.hoarder_tokens), switch)


@scenario("frames")
async def ping_messages(heavy: Heavy) -> None:
    await heavy.flood(frame(TEXT, b'{"ping":{}}'))


@scenario("frames")
async def malformed_messages(heavy: Heavy) -> None:
    await heavy.flood(frame(TEXT, b'{"move":' + b"[" * 100))


@scenario("frames")
async def ping_frames(heavy: Heavy) -> None:
    await heavy.flood(frame(PING, b"x" * 125))


@scenario("frames")
async def pong_frames(heavy: Heavy) -> None:
    await heavy.flood(frame(PONG))


@scenario("frames")
async def empty_continuations(heavy: Heavy) -> None:
    await heavy.flood(frame(CONTINUATION), opening=frame(UNFINISHED_TEXT))
