"""HTTP and WebSocket clients that come from a chosen loopback address, and count what they are told."""

import asyncio
import json
import random
import socket
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

Json = dict[str, Any]
IP_BIND_ADDRESS_NO_PORT = 24  # Python names it only from 3.12.


class Refused(Exception):
    """Its text is the refusal's code, or an HTTP status if there is none."""


SETBACKS = (Refused, OSError, WebSocketException)


def http(route: str, body: Json | None = None, token: str | None = None, *, keep_alive: bool = False) -> bytes:
    """The bytes of a request such as `GET rooms`. A path with a leading slash is outside the API."""
    method, path = route.split()
    content = "" if body is None else json.dumps(body)
    lines = [f"{method} {path if path.startswith('/') else '/api/v1/' + path} HTTP/1.1", "Host: localhost"]
    lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"] if content else []
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += [] if keep_alive else ["Connection: close"]
    return "\r\n".join([*lines, "", content]).encode()


def blind_swap(side: int) -> Json:
    """Two neighbours on a square board, chosen without looking."""
    along, across = random.randrange(side - 1), random.randrange(side)
    first, second = random.sample(["col", "row"], 2)
    return {"swap": {"from": {first: along, second: across}, "to": {first: along + 1, second: across}}}


@dataclass
class Player:
    connection: ClientConnection
    tally: Counter[str]
    token: str = ""
    snapshot: Json = field(default_factory=dict)
    seen: int = 0
    counter: int = 0

    async def send(self, kind: str, **fields: object) -> None:
        await self.connection.send(json.dumps({kind: fields}))

    async def receive(self) -> tuple[str, bytes]:
        """A message's kind and text. Diffs stay unparsed, or this client would be slower than the server."""
        text = await self.connection.recv(decode=False)
        kind = text[:40].split(b'"')[1].decode()
        if kind == "diff":
            self.seen += 1
        elif kind == "snapshot":
            self.snapshot = json.loads(text)[kind]
            state, seat = self.snapshot["state"], self.snapshot["you"]
            self.seen = state["seq"]
            self.counter = max(self.counter, 0 if seat is None else state["seats"][seat]["counter"])
        self.tally[json.loads(text)[kind]["code"] if kind == "refused" else kind] += 1
        return kind, text

    async def expect(self, wanted: str) -> Json:
        while True:
            kind, text = await self.receive()
            if kind == "refused":
                raise Refused(json.loads(text)[kind]["code"])
            if kind == wanted:
                body: Json = json.loads(text)[kind]
                return body

    async def ask(self, kind: str, answer: str, **fields: object) -> Json:
        await self.send(kind, **fields)
        return await self.expect(answer)

    async def listen(self, seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    await self.receive()

    def stop_reading(self) -> None:
        self.connection.transport.pause_reading()

    async def send_move(self, action: Json) -> None:
        self.counter += 1
        await self.send(
            "move", game=self.snapshot["game"], round=1, counter=self.counter, seen=self.seen, action=action
        )

    async def exchange(self) -> None:
        """Plays the one move that is always legal and never ends a game, and waits for its answer."""
        await self.send_move({"exchange": {}})
        mine = (self.snapshot["you"], self.counter)
        try:
            while all((board["seat"], board["counter"]) != mine for board in (await self.expect("diff"))["boards"]):
                pass
        except Refused as refusal:
            # In a match, a shot that fires itself can cross the move.
            if str(refusal) != "stale":
                raise

    async def start_match(self) -> None:
        """Returns when the countdown is over."""
        await self.ask("start", "snapshot")
        while not any("playing" in event.get("phase", {}).get("phase", {}) for event in await self._next_events()):
            pass

    async def _next_events(self) -> list[Json]:
        return list((await self.expect("diff"))["events"])


@dataclass
class Address:
    source: str
    port: int
    tally: Counter[str] = field(default_factory=Counter)

    @contextmanager
    def _socket(self) -> Iterator[socket.socket]:
        with socket.socket() as line:
            line.setblocking(False)
            # Leaves the choice of a port to `connect`, which can reuse those of closed connections.
            line.setsockopt(socket.IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, 1)
            line.bind((self.source, 0))
            yield line

    @asynccontextmanager
    async def _answered(
        self, request: bytes, *, small_window: bool = False
    ) -> AsyncIterator[tuple[socket.socket, str]]:
        """A connection of which only the first answer's status has been read."""
        loop = asyncio.get_running_loop()
        with self._socket() as line:
            if small_window:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            await loop.sock_connect(line, ("127.0.0.1", self.port))
            await loop.sock_sendall(line, request)
            self.tally["asked"] += 1
            if not (status := (await loop.sock_recv(line, len("HTTP/1.1 200")))[-3:].decode()):
                raise ConnectionResetError
            self.tally[status] += 1
            yield line, status

    async def call(self, request: bytes) -> Any:
        """The JSON of a small answer, or None if it is not JSON."""
        async with self._answered(request) as (line, status):
            answer = b""
            while part := await asyncio.get_running_loop().sock_recv(line, 1 << 16):
                answer += part
        head, _, body = answer.partition(b"\r\n\r\n")
        content = json.loads(body) if b"application/json" in head else None
        if not status.startswith("2"):
            raise Refused(content["code"] if content else status)
        return content

    async def download(self, request: bytes) -> None:
        async with self._answered(request) as (line, _):
            while await asyncio.get_running_loop().sock_recv(line, 1 << 18):
                # A read that need not wait does not yield, and would starve the other connections.
                await asyncio.sleep(0)

    async def leave_unread(self, request: bytes) -> None:
        """Holds the connection for ever, unless the request is refused."""
        async with self._answered(request, small_window=True) as (_, status):
            await (asyncio.Event().wait() if status == "200" else asyncio.sleep(0.5))

    @asynccontextmanager
    async def stranger(self) -> AsyncIterator[Player]:
        """A socket that has not said hello. It ends by hanging up."""
        with self._socket() as line:
            await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", self.port))
            # The transport closes the socket that it is given, in its own time.
            connection = await connect(
                "ws://localhost/ws", sock=line.dup(), max_size=None, ping_interval=None, open_timeout=None
            )
        try:
            yield Player(connection, self.tally)
        finally:
            connection.transport.abort()

    @asynccontextmanager
    async def player(self, token: str | None = None) -> AsyncIterator[Player]:
        async with self.stranger() as player:
            player.token = (await player.ask("hello", "welcome", revision=1, token=token))["token"] or token or ""
            yield player
