"""Play one Popfall stage to its end, as docs/protocol.md describes.

Usage: python client.py [SERVER_URL] [STAGE_ID]
"""

import itertools
import json
import math
import random
import sys
import time
from collections.abc import Iterator
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]
Cell = tuple[int, int]  # (r, q) in Bubble and (row, col) in Swap, which sort in the checksum's order

MOVES_PER_SECOND = 40  # A socket may send 50 messages a second.
HARMLESS_REFUSALS = {"no_match", "immovable", "stale", "too_fast", "game_over"}


class ClientError(Exception):
    """The server said something that the client cannot go on from."""


def unwrap(tagged: Json) -> tuple[str, Json]:
    """Split a message, step, event or board into its kind and its fields."""
    [(kind, fields)] = tagged.items()
    return kind, fields


def at(cell: Json) -> Cell:
    return (cell["r"], cell["q"]) if "q" in cell else (cell["row"], cell["col"])


def fnv1a(parts: list[int | str]) -> int:
    data = b"".join(part.encode() if isinstance(part, str) else bytes([part % 256]) for part in parts)
    value = 2166136261
    for byte in data:
        value = (value ^ byte) * 16777619 % 2**32
    return value


class BubbleBoard:
    def __init__(self, fields: Json) -> None:
        self.fields = fields
        self.bubbles: dict[Cell, str] = {at(each["cell"]): each["bubble"] for each in fields["bubbles"]}

    def apply(self, kind: str, step: Json) -> None:
        match kind:
            case "land":
                self.bubbles[at(step["cell"])] = step["bubble"]
            case "pop" | "drop" | "blast":
                for cell in step["cells"]:
                    del self.bubbles[at(cell)]
            case "climb":
                self.bubbles[at(step["path"][-1])] = self.bubbles.pop(at(step["path"][0]))
            case "advance":
                path = [at(cell) for cell in self.fields["lanes"][step["lane"]]["path"]]
                pushed = [self.bubbles.pop(cell) for cell in path if cell in self.bubbles]
                self.bubbles.update(zip(path, step["bubbles"] + pushed))
            case "garbage" | "rows":
                self.bubbles.update((at(each["cell"]), each["bubble"]) for each in step["bubbles"])
            case "view" | "load":
                self.fields.update(step)

    def checksum(self) -> int:
        parts = [part for (r, q), bubble in sorted(self.bubbles.items()) for part in (q, r, bubble)]
        return fnv1a([*parts, *(self.fields[name] for name in ("top", "line", "loaded", "next"))])

    def actions(self) -> Iterator[Json]:
        """Shoot straight at one of the lowest bubbles of the loaded colour."""
        targets = sorted(cell for cell, bubble in self.bubbles.items() if self.fields["loaded"][0] in bubble)
        r, q = random.choice(targets[-3:] or list(self.bubbles) or [(self.fields["top"], 0)])
        right = q + r / 2 + 0.5 - self.fields["width"] / 2
        up = (self.fields["line"] + 1 - r) * math.sqrt(3) / 2
        angle = round(100 * math.degrees(math.atan2(right, up)))
        yield {"shoot": {"angle": max(-8500, min(angle, 8500))}}


class SwapBoard:
    def __init__(self, fields: Json) -> None:
        self.jelly: list[list[int]] = fields["jelly"]
        self.pieces: dict[Cell, str] = {
            (row, col): piece for row, pieces in enumerate(fields["rows"]) for col, piece in enumerate(pieces)
        }

    def apply(self, kind: str, step: Json) -> None:
        match kind:
            case "swap":
                a, b = at(step["from"]), at(step["to"])
                self.pieces[a], self.pieces[b] = self.pieces[b], self.pieces[a]
            case "clear" | "deliver":
                self.pieces.update((at(cell), "_") for cell in step["cells"])
            case "change" | "spawn":
                self.pieces.update((at(each["cell"]), each["piece"]) for each in step["pieces"])
            case "jelly":
                for row, col in map(at, step["cells"]):
                    self.jelly[row][col] -= 1
            case "fall":
                for run in step["runs"]:
                    lowest, col = at(run["cell"])
                    for row in range(lowest, lowest - run["count"], -1):
                        self.pieces[row + run["by"], col], self.pieces[row, col] = self.pieces[row, col], "_"

    def checksum(self) -> int:
        return fnv1a([part for (row, col), piece in self.pieces.items() for part in (piece, self.jelly[row][col])])

    def line_after(self, source: Cell, target: Cell) -> int:
        """The longest line through `target` once the piece from `source` is there."""
        row, col = target

        def run(down: int, right: int) -> int:
            cells = ((row + n * down, col + n * right) for n in itertools.count(1))
            alike = itertools.takewhile(lambda c: c != source and self.color(c) == self.color(source), cells)
            return len(list(alike))

        return 1 + max(run(-1, 0) + run(1, 0), run(0, -1) + run(0, 1))

    def color(self, cell: Cell) -> str:
        return self.pieces.get(cell, "").lstrip("[")[:1]

    def actions(self) -> Iterator[Json]:
        """Offer every swap, those with the longest line first. The server knows which are legal."""
        cells = [cell for cell, piece in self.pieces.items() if piece != "."]
        pairs = [(a, b) for a, b in itertools.permutations(cells, 2) if math.dist(a, b) == 1]
        for a, b in sorted(pairs, key=lambda pair: self.line_after(*pair), reverse=True):
            yield {"swap": {"from": {"row": a[0], "col": a[1]}, "to": {"row": b[0], "col": b[1]}}}


class Game:
    """The one seat of a stage, built from a snapshot and kept up to date by diffs."""

    def __init__(self, snapshot: Json) -> None:
        self.snapshot = snapshot
        self.state: Json = snapshot["state"]
        seat = self.state["seats"][0]
        kind, fields = unwrap(seat["board"])
        self.board = BubbleBoard(fields) if kind == "bubble" else SwapBoard(fields)
        self.counter: int = seat["counter"]
        self.answered = self.counter
        self.verified = 0
        self.verify(seat["checksum"])

    def verify(self, checksum: int) -> None:
        if self.board.checksum() != checksum:
            raise ClientError(f"checksum mismatch at seq {self.state['seq']}")
        self.verified += 1
        self.actions = itertools.cycle(self.board.actions())

    def apply(self, diff: Json) -> None:
        if diff["seq"] != self.state["seq"] + 1:
            raise ClientError(f"a diff is missing after seq {self.state['seq']}")
        self.state["seq"] = diff["seq"]
        for change in diff["boards"]:
            for step in change["steps"]:
                self.board.apply(*unwrap(step))
            self.answered = max(self.answered, change["counter"])
            self.verify(change["checksum"])
        for kind, event in map(unwrap, diff["events"]):
            if kind == "phase":
                self.state["phase"] = event["phase"]

    def can_move(self) -> bool:
        return "playing" in self.state["phase"] and not self.snapshot["hold"] and self.answered == self.counter

    def next_move(self) -> Json:
        self.counter += 1
        context = {"game": self.snapshot["game"], "round": self.state["round"], "seen": self.state["seq"]}
        return {**context, "counter": self.counter, "action": next(self.actions)}


def play(socket: ClientConnection, stage: str) -> str:
    socket.send(json.dumps({"hello": {"revision": 1, "bot": True}}))
    game = None
    while True:
        kind, message = unwrap(json.loads(socket.recv()))
        if kind == "welcome":
            socket.send(json.dumps({"play_stage": {"stage": stage}}))
        elif kind == "snapshot":
            game = Game(message)
        elif kind == "diff" and game:
            game.apply(message)
        elif kind == "refused":
            if not game or message["code"] not in HARMLESS_REFUSALS:
                raise ClientError(f"refused as {message['code']}: {message['message']}")
            game.answered = message["counter"]
        elif kind == "finished" and game:
            [seat] = message["result"]["seats"]
            return f"{'won' if seat['won'] else 'lost'} with {seat['score']} points; {game.verified} checksums verified"

        if game and game.can_move():
            pace = game.snapshot["pace"]
            time.sleep(1 / (pace["per_second"] if pace else MOVES_PER_SECOND))
            socket.send(json.dumps({"move": game.next_move()}))


def main(server: str = "http://127.0.0.1:8080", stage: str = "bubble/01") -> None:
    try:
        with connect(server.replace("http", "ws", 1).rstrip("/") + "/ws") as socket:
            print(play(socket, stage))
    except (ClientError, WebSocketException, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    if len(sys.argv) > 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
