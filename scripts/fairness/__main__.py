"""Runs the scenarios, and prints a row for each."""

import argparse
import asyncio
import multiprocessing
import os
import resource
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path

from . import __doc__ as description
from .client import Address
from .fixtures import DATABASE, Fixtures, load_or_prepare
from .heavy import Heavy
from .ordinary import Ordinary, open_public_rooms
from .scenarios import SCENARIOS, run_load
from .server import Server, serving

TARGET = Path(__file__).resolve().parents[2] / "target"
MOST_MOVE_SECONDS = 0.25
MOST_LOGIN_SECONDS = 2
MOST_GROWTH_MIB = 200
KILLING_GROWTH_MIB = 2048
ROW = "{:<20} {:>8} {:>9} {:>11}  {:<62} {}"


async def watch_growth(server: Server, ordinary: Ordinary, players: asyncio.Future[tuple[None, None]]) -> float:
    """The peak growth in MiB while the players play. It kills a server that would take the machine's memory."""
    server.forget_peak()
    start, growth = server.peak_mib(), 0.0
    while not players.done():
        await asyncio.sleep(0.02)
        growth = max(growth, server.peak_mib() - start)
        if growth > KILLING_GROWTH_MIB:
            ordinary.troubles.append("killed for its memory")
            server.process.kill()
            break
    await players
    return growth


async def check(name: str, server: Server, fixtures: Fixtures, seconds: float) -> bool:
    scenario, ordinary = SCENARIOS[name], Ordinary(Address("127.0.0.1", server.port))
    async with AsyncExitStack() as stack:
        # A process of its own, so that the load does not delay the client that measures.
        pool = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        await open_public_rooms(stack, server.port, scenario.listed_rooms)
        player, room = await ordinary.begin_game(stack, scenario.in_match)
        heavy = Heavy("127.0.0.2", server.port, fixtures=fixtures, ordinary_room=room)
        load = asyncio.wrap_future(pool.submit(run_load, name, heavy, seconds))
        load.add_done_callback(lambda _: setattr(ordinary, "is_done", True))
        players = asyncio.gather(ordinary.keep_moving(player, scenario.in_match), ordinary.keep_visiting())
        growth = await watch_growth(server, ordinary, players)
        tally = +await load

    move, login = ordinary.worst["move"], ordinary.worst["login"]
    missed = {
        "slow move": move > MOST_MOVE_SECONDS,
        "slow login": login > MOST_LOGIN_SECONDS,
        "memory": growth >= MOST_GROWTH_MIB,
        f"no {scenario.proof} counted": scenario.proof is not None and not tally[scenario.proof],
    }
    failures = [what for what, is_missed in missed.items() if is_missed] + ordinary.troubles
    failures += [what for what in tally if what.startswith("wronged")]
    shown = sorted(tally, key=lambda what: (what != scenario.proof, -tally[what]))[:4]
    counts = " ".join(f"{what}={tally[what]}" for what in shown)
    verdict = f"FAILED: {'; '.join(failures)}" if failures else "ok"
    print(ROW.format(name, round(move * 1000), round(login * 1000), round(growth), counts, verdict), flush=True)
    return not failures


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.fairness", description=description)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"all, or some of: {', '.join(SCENARIOS)}")
    parser.add_argument("--server-bin", type=Path, default=TARGET / "release/popfall-server")
    parser.add_argument("--seconds", type=float, default=8, help="how long each load lasts, from 5 to 30")
    parser.add_argument("--fixtures", type=Path, help="keep the prepared database in this folder, for the next run")
    options = parser.parse_args()
    if unknown := [name for name in options.scenarios if name not in SCENARIOS]:
        parser.error(f"no such scenario: {', '.join(unknown)}")
    if not 5 <= options.seconds <= 30:
        parser.error("--seconds must be from 5 to 30, so that a match begins and does not end")
    if not options.server_bin.is_file():
        parser.error(f"there is no {options.server_bin}; run `cargo build --release`, or give --server-bin")
    return options


def main() -> None:
    options = parse_options()
    program = options.server_bin.resolve()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    TARGET.mkdir(exist_ok=True)
    # Not the system's temporary folder, which may be in memory and so would make commits free.
    with tempfile.TemporaryDirectory(dir=TARGET) as scratch:
        prepared = options.fixtures or Path(scratch, "fixtures")
        fixtures = load_or_prepare(program, prepared)
        print(ROW.format("scenario", "move ms", "login ms", "growth MiB", "the heavy address counted", ""), flush=True)
        passes = []
        for name in options.scenarios or SCENARIOS:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                database = Path(shutil.copy(prepared / DATABASE, folder))
                # Otherwise the server's first commit would wait for the whole copy to reach the disk.
                with database.open("rb") as copy:
                    os.fsync(copy.fileno())
                with serving(program, database, prepared / "stages", *SCENARIOS[name].flags) as server:
                    passes.append(asyncio.run(check(name, server, fixtures, options.seconds)))
    sys.exit(0 if all(passes) else 1)


if __name__ == "__main__":
    main()
