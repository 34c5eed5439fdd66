"""The players at the other address, whose waits are measured."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field

from .client import SETBACKS, Address, Player, http
from .fixtures import ORDINARY_NAMES, PASSWORD

PATIENCE_SECONDS = 15
STAGE = "bubble/01"
STAGE_MOVE_INTERVAL = 0.1
MATCH_MOVE_INTERVAL = 0.4  # A match allows three moves a second.
ROOMS_PER_BYSTANDER = 50


async def open_public_rooms(stack: AsyncExitStack, port: int, count: int) -> None:
    """A room is listed only while someone is connected to it. They come from many addresses, each within its limits."""

    async def open_share(address: Address) -> None:
        for _ in range(ROOMS_PER_BYSTANDER):
            owner = await stack.enter_async_context(address.player())
            await owner.ask("create_room", "room", game="bubble", settings={"public": True})

    await asyncio.gather(*(open_share(Address(f"127.0.1.{n + 1}", port)) for n in range(count // ROOMS_PER_BYSTANDER)))


@dataclass
class Ordinary:
    address: Address
    worst: dict[str, float] = field(default_factory=lambda: {"move": 0.0, "login": 0.0})
    troubles: list[str] = field(default_factory=list)
    is_done: bool = False

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        """A wait that ends in failure counts too."""
        began = time.monotonic()
        try:
            yield
        finally:
            self.worst[what] = max(self.worst[what], time.monotonic() - began)

    async def log_in(self, name: str) -> str:
        return str((await self.address.call(http("POST login", {"name": name, "password": PASSWORD})))["token"])

    async def begin_game(self, stack: AsyncExitStack, in_match: bool) -> tuple[Player, str | None]:
        """A player whose game is running, and the code of its room if it has one."""
        player = await stack.enter_async_context(self.address.player(await self.log_in(ORDINARY_NAMES[0])))
        if not in_match:
            await player.ask("play_stage", "snapshot", stage=STAGE)
            return player, None
        code = (await player.ask("create_room", "room", game="bubble"))["code"]
        await player.ask("add_bot", "room", game="bubble", skill="easy")
        await player.start_match()
        return player, code

    async def keep_moving(self, player: Player, in_match: bool) -> None:
        async def move() -> None:
            with self.timing("move"):
                await player.exchange()
            await player.listen(MATCH_MOVE_INTERVAL if in_match else STAGE_MOVE_INTERVAL)

        await self._until_done("move", move)

    async def keep_visiting(self) -> None:
        """Logs in, connects, opens a stage and gets a room. The accounts take turns, as each has a limit on logins."""
        names = itertools.cycle(ORDINARY_NAMES[1:])

        async def visit() -> None:
            with self.timing("login"):
                token = await self.log_in(next(names))
            async with self.address.player(token) as player:
                await player.ask("play_stage", "snapshot", stage=STAGE)
                await player.ask("create_room", "room", game="bubble")
                await player.ask("leave_room", "left")
            await asyncio.sleep(1)

        await self._until_done("visit", visit)
        # Once more, for harm that outlasts the load.
        if not self.troubles:
            await self._attempt("last visit", visit)

    async def _until_done(self, what: str, act: Callable[[], Awaitable[None]]) -> None:
        while not self.is_done and await self._attempt(what, act):
            pass

    async def _attempt(self, what: str, act: Callable[[], Awaitable[None]]) -> bool:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await act()
        except SETBACKS as setback:
            self.troubles.append(f"{what}: {type(setback).__name__} {setback}"[:70].strip())
            return False
        return True
