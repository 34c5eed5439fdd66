"""The stages and the database that scenarios start from. They are slow to make, so they are made once and copied."""

import asyncio
import json
import sqlite3
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from .client import Address, Player, blind_swap, http
from .server import serving

PASSWORD = "correct horse"
ORDINARY_NAMES = [f"Ordinary {number}" for number in range(10)]
HEAVY_NAMES = [f"Heavy {number}" for number in range(10)]
RANKED_ACCOUNTS = 100_000
VETERAN_GAMES = 10_000
HOARDERS = 40
DATABASE = "popfall.db"


@dataclass(frozen=True)
class SwapStage:
    """A stage with no limit on moves, and a goal out of reach."""

    id: str
    side: int
    colors: str
    specials: bool
    prepared_moves: int

    def toml(self) -> str:
        board = "\n".join([" ".join("?" * self.side)] * self.side)
        rules = f'colors = "{self.colors}"\nspecials = {json.dumps(self.specials)}\nboard = """\n{board}\n"""\n'
        return f'game = "swap"\nopen = true\ngoal = {{ score = 4000000000 }}\n{rules}'


LONG = SwapStage("long", side=7, colors="R Y G B", specials=False, prepared_moves=19_000)
BIG = SwapStage("big", side=16, colors="R Y B", specials=True, prepared_moves=300)


@dataclass(frozen=True)
class Fixtures:
    veteran_id: str
    veteran_token: str
    long_game: str
    big_game: str
    hoarder_tokens: list[str]
    """Accounts that have each left both stages unfinished."""


def row_id(public_id: str) -> int:
    return sum("0123456789abcdefghjkmnpqrstvwxyz".index(digit) << 5 * n for n, digit in enumerate(reversed(public_id)))


async def play_blindly(player: Player, stage: SwapStage) -> None:
    await player.ask("play_stage", "snapshot", stage=stage.id)
    batch = min(200, stage.prepared_moves // 30)
    while player.seen < stage.prepared_moves:
        for _ in range(batch):
            await player.send_move(blind_swap(stage.side))
        for _ in range(batch):
            if (await player.receive())[0] == "finished":
                raise SystemExit(f"The stage `{stage.id}` ended after {player.seen} moves.")


async def give_up(player: Player, stage: str) -> str:
    game: str = (await player.ask("play_stage", "snapshot", stage=stage))["game"]
    await player.ask("resign", "finished", game=game)
    return game


async def register(address: Address, name: str) -> None:
    token = (await address.call(http("POST guests")))["token"]
    await address.call(http("PUT me/name", {"name": name}, token))
    await address.call(http("PUT me/password", {"password": PASSWORD}, token))


def multiply(database: Path, veteran: str, short_game: str, hoarders: list[str]) -> None:
    """Copies by SQL what would take hours to play."""
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {}) "
    with closing(sqlite3.connect(database)) as store, store:
        store.executescript(f"""
            {numbers.format(RANKED_ACCOUNTS)}
            INSERT INTO accounts (id, name, name_key, password_hash, created_at, seen_at)
                SELECT n, 'Player ' || n, 'player ' || n, 'none', 0, 0 FROM numbers;
            INSERT INTO ratings (account, queue, rating, deviation, volatility, matches, wins, rated_at, listed)
                SELECT id, 'swap', 1000 + id / 100.0, 60, 0.06, 20, 10, 1000 * strftime('%s'), TRUE
                FROM accounts WHERE id <= {RANKED_ACCOUNTS};
            {numbers.format(VETERAN_GAMES)}
            INSERT INTO results (id, finished_at, header, seed, record, log)
                SELECT n, finished_at - n, header, seed, record, log FROM numbers, results
                WHERE id = {row_id(short_game)};
            INSERT INTO result_players (account, finished_at, game, is_match)
                SELECT {row_id(veteran)}, finished_at, id, FALSE FROM results WHERE id <= {VETERAN_GAMES};
        """)
        for hoarder in hoarders:
            store.execute(
                """INSERT INTO games (id, account, stage, header, seed, record, touched_at, entries, log)
                   SELECT abs(random()) >> 3, ?, stage, header, seed, replace(record, ?, ?), touched_at, entries, log
                   FROM games WHERE account = ?""",
                (row_id(hoarder), veteran, hoarder, row_id(veteran)),
            )


async def prepare(program: Path, folder: Path) -> Fixtures:
    stages, database = folder / "stages", folder / DATABASE
    stages.mkdir(parents=True, exist_ok=True)
    for stage in (LONG, BIG):
        (stages / f"{stage.id}.toml").write_text(stage.toml())

    with serving(program, database, stages, "--no-rate-limits") as server:
        address = Address("127.0.0.3", server.port)
        for name in ORDINARY_NAMES + HEAVY_NAMES:
            await register(address, name)
        veteran, *hoarders = [await address.call(http("POST guests")) for _ in range(1 + HOARDERS)]
        async with address.player(veteran["token"]) as player:
            await play_blindly(player, LONG)
            await play_blindly(player, BIG)
            short_game = await give_up(player, "bubble/01")
        server.stop()
    multiply(database, veteran["account"]["id"], short_game, [hoarder["account"]["id"] for hoarder in hoarders])

    with serving(program, database, stages, "--no-rate-limits") as server:
        async with Address("127.0.0.3", server.port).player(veteran["token"]) as player:
            long_game, big_game = await give_up(player, LONG.id), await give_up(player, BIG.id)
        server.stop()
    tokens = [hoarder["token"] for hoarder in hoarders]
    return Fixtures(veteran["account"]["id"], veteran["token"], long_game, big_game, tokens)


def load_or_prepare(program: Path, folder: Path) -> Fixtures:
    manifest = folder / "fixtures.json"
    if not manifest.exists():
        if folder.exists() and any(folder.iterdir()):
            raise SystemExit(f"{folder} holds something other than finished fixtures. Name an empty folder.")
        manifest.write_text(json.dumps(asdict(asyncio.run(prepare(program, folder)))))
    return Fixtures(**json.loads(manifest.read_text()))
