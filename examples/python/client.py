"""Play a Bubble stage to its end, as docs/protocol.md describes: python client.py [SERVER_URL] [STAGE_ID]"""

import json
import math
import random
import sys
import time
from collections.abc import Iterable
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]
MOVES_PER_SECOND = 40  # A socket may send 50 messages a second.
HARMLESS_REFUSALS = {"no_match", "immovable", "stale", "too_fast", "game_over"}


def unwrap(tagged: Json) -> tuple[str, Json]:
    """Split a message, step or board into its kind and its fields."""
    [(kind, fields)] = tagged.items()
    return kind, fields


def at(cell: Json) -> tuple[int, int]:
    return cell["r"], cell["q"]  # The row comes first, so that cells sort in the checksum's order.


class BubbleBoard:
    def __init__(self, fields: Json) -> None:
        self.fields = fields
        self.bubbles = {at(each["cell"]): each["bubble"] for each in fields["bubbles"]}

    def apply(self, kind: str, step: Json) -> None:
        if kind == "land":
            self.bubbles[at(step["cell"])] = step["bubble"]
        elif kind in ("pop", "drop", "blast"):
            for cell in step["cells"]:
                del self.bubbles[at(cell)]
        elif kind == "climb":
            self.bubbles[at(step["path"][-1])] = self.bubbles.pop(at(step["path"][0]))
        elif kind == "advance":
            path = [at(cell) for cell in self.fields["lanes"][step["lane"]]["path"]]
            pushed = [self.bubbles.pop(cell) for cell in path if cell in self.bubbles]
            self.bubbles.update(zip(path, step["bubbles"] + pushed))
        elif kind in ("garbage", "rows"):
            self.bubbles.update((at(each["cell"]), each["bubble"]) for each in step["bubbles"])
        elif kind in ("view", "load"):
            self.fields.update(step)

    def checksum_parts(self) -> Iterable[int | str]:
        yield from (part for (r, q), bubble in sorted(self.bubbles.items()) for part in (q, r, bubble))
        yield from (self.fields[name] for name in ("top", "line", "loaded", "next"))

    def choose(self) -> Json:
        """Shoot straight at one of the lowest bubbles of the loaded colour."""
        targets = sorted(cell for cell, bubble in self.bubbles.items() if self.fields["loaded"][0] in bubble)
        r, q = random.choice(targets[-3:] or list(self.bubbles) or [(self.fields["top"], 0)])
        right, up = q + r / 2 + 0.5 - self.fields["width"] / 2, (self.fields["line"] + 1 - r) * math.sqrt(3) / 2
        return {"shoot": {"angle": max(-8500, min(round(100 * math.degrees(math.atan2(right, up))), 8500))}}


def fnv1a(parts: Iterable[int | str]) -> int:
    value = 2166136261
    for byte in b"".join(part.encode() if isinstance(part, str) else bytes([part % 256]) for part in parts):
        value = (value ^ byte) * 16777619 % 2**32
    return value


def expect(socket: ClientConnection, *kinds: str) -> tuple[str, Json]:
    """Read up to a message of one of these kinds, or a refusal that the client cannot go on from."""
    while True:
        kind, message = unwrap(json.loads(socket.recv()))
        if kind == "refused" and message["code"] not in HARMLESS_REFUSALS:
            sys.exit(f"refused as {message['code']}: {message['message']}")
        if kind in kinds:
            return kind, message


def play(socket: ClientConnection, stage: str, boards: dict[str, Any]) -> str:
    socket.send(json.dumps({"hello": {"revision": 1, "bot": True}}))
    expect(socket, "welcome")
    socket.send(json.dumps({"play_stage": {"stage": stage}}))
    _, snapshot = expect(socket, "snapshot")
    state, pace = snapshot["state"], snapshot["pace"]
    game, fields = unwrap(state["seats"][0]["board"])
    if game not in boards:
        sys.exit(f"{stage} is a stage of {game}, which this client does not play")
    board, sent, answered, verified = boards[game](fields), 0, 0, 0
    while True:
        if "playing" in state["phase"] and answered == sent:
            time.sleep(1 / (pace["per_second"] if pace else MOVES_PER_SECOND))
            sent += 1
            move = {"game": snapshot["game"], "round": 1, "counter": sent, "seen": state["seq"]}
            socket.send(json.dumps({"move": move | {"action": board.choose()}}))
        kind, message = expect(socket, "diff", "refused", "finished")
        if kind == "finished":
            [seat] = message["result"]["seats"]
            return f"{'won' if seat['won'] else 'lost'} with {seat['score']} points; {verified} checksums verified"
        if kind == "refused":
            answered = message["counter"]
            continue
        state["seq"] = message["seq"]
        for change in message["boards"]:
            for step in change["steps"]:
                board.apply(*unwrap(step))
            if fnv1a(board.checksum_parts()) != change["checksum"]:
                sys.exit(f"checksum mismatch at seq {state['seq']}")
            answered, verified = max(answered, change["counter"]), verified + 1
        for event in message["events"]:
            state.update(event.get("phase", {}))


def main(boards: dict[str, Any], server: str = "http://127.0.0.1:8080", stage: str = "") -> None:
    try:
        with connect(server.replace("http", "ws", 1).rstrip("/") + "/ws") as socket:
            print(play(socket, stage or f"{next(iter(boards))}/01", boards))
    except (WebSocketException, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main({"bubble": BubbleBoard}, *sys.argv[1:3])
