"""What the scenarios are built from: the heavy address, and its ways to keep the server busy."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from websockets.exceptions import ConnectionClosed

from .client import SETBACKS, Address, Player, Refused
from .fixtures import Fixtures

MOST_SOCKETS = 200
MOST_CONNECTIONS = 1200
MESSAGES_PER_SECOND = 45


def frame(first_byte: int, payload: bytes = b"") -> bytes:
    """A short WebSocket frame. Its mask is zero, which leaves the payload as it is."""
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload


@dataclass(kw_only=True)
class Heavy(Address):
    fixtures: Fixtures
    ordinary_room: str | None
    guest_tokens: dict[int, str] = field(default_factory=dict)

    async def crowd(self, size: int, act: Callable[[int], Awaitable[object]]) -> None:
        """Has each of `size` numbered clients act again and again, whatever the server answers."""

        async def persist(number: int) -> None:
            while True:
                try:
                    await act(number)
                except Refused:
                    pass
                except SETBACKS as setback:
                    self.tally["closed" if isinstance(setback, ConnectionClosed) else "turned_away"] += 1
                await asyncio.sleep(0.05)

        await asyncio.gather(*map(persist, range(size)))

    @asynccontextmanager
    async def guest(self, number: int) -> AsyncIterator[Player]:
        """The same account each time, since new ones are limited."""
        async with self.player(self.guest_tokens.get(number)) as player:
            self.guest_tokens[number] = player.token
            yield player

    async def guests(self, size: int, act: Callable[[Player], Awaitable[object]]) -> None:
        async def connect_and_act(number: int) -> None:
            async with self.guest(number) as player:
                await act(player)

        await self.crowd(size, connect_and_act)

    async def repeat_on_stage(self, stage: str, send: Callable[[Player], Awaitable[None]], *, reading: bool) -> None:
        """Every socket opens the stage, and sends nearly as many messages as it may."""

        async def act(player: Player) -> None:
            await player.ask("play_stage", "snapshot", stage=stage)
            if not reading:
                player.stop_reading()
            while True:
                for _ in range(MESSAGES_PER_SECOND // 5):
                    await send(player)
                    self.tally["sent"] += 1
                await player.listen(0.2)

        await self.guests(MOST_SOCKETS, act)

    async def flood(self, repeated: bytes, opening: bytes = b"") -> None:
        """Writes frames as fast as the server takes them. Half of the sockets say hello first."""

        async def act(number: int) -> None:
            async with self.guest(number) if number % 2 else self.stranger() as player:
                player.connection.transport.write(opening)
                while not player.connection.transport.is_closing():
                    if not player.connection.transport.get_write_buffer_size():
                        player.connection.transport.write(repeated * 2000)
                        self.tally["frames"] += 2000
                    await player.listen(0.01)

        await self.crowd(MOST_SOCKETS, act)
