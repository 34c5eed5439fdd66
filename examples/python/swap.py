"""Teach client.py the other game: python swap.py [SERVER_URL] [STAGE_ID]"""

import itertools
import math
import sys
from collections.abc import Iterable, Iterator

from client import Json, main

Cell = tuple[int, int]


def at(cell: Json) -> Cell:
    return cell["row"], cell["col"]


class SwapBoard:
    def __init__(self, fields: Json) -> None:
        self.jelly: list[list[int]] = fields["jelly"]
        self.pieces: dict[Cell, str] = {
            (row, col): piece for row, pieces in enumerate(fields["rows"]) for col, piece in enumerate(pieces)
        }
        self.untried = self.swaps()

    def apply(self, kind: str, step: Json) -> None:
        self.untried = self.swaps()
        if kind == "swap":
            a, b = at(step["from"]), at(step["to"])
            self.pieces[a], self.pieces[b] = self.pieces[b], self.pieces[a]
        elif kind in ("clear", "deliver"):
            self.pieces.update((at(cell), "_") for cell in step["cells"])
        elif kind in ("change", "spawn"):
            self.pieces.update((at(each["cell"]), each["piece"]) for each in step["pieces"])
        elif kind == "jelly":
            for row, col in map(at, step["cells"]):
                self.jelly[row][col] -= 1
        elif kind == "fall":
            for run in step["runs"]:
                lowest, col = at(run["cell"])
                for row in range(lowest, lowest - run["count"], -1):
                    self.pieces[row + run["by"], col], self.pieces[row, col] = self.pieces[row, col], "_"

    def checksum_parts(self) -> Iterable[int | str]:
        return (part for (row, col), piece in self.pieces.items() for part in (piece, self.jelly[row][col]))

    def choose(self) -> Json:
        return next(self.untried)

    def swaps(self) -> Iterator[Json]:
        """Offer every swap, those with the longest line first. The server knows which are legal."""
        cells = [cell for cell, piece in self.pieces.items() if piece != "."]
        pairs = [(a, b) for a, b in itertools.permutations(cells, 2) if math.dist(a, b) == 1]
        for a, b in itertools.cycle(sorted(pairs, key=lambda pair: self.line_after(*pair), reverse=True)):
            yield {"swap": {"from": {"row": a[0], "col": a[1]}, "to": {"row": b[0], "col": b[1]}}}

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


if __name__ == "__main__":
    main({"swap": SwapBoard}, *sys.argv[1:3])
