"""Measures the fully optimised server under `popfall load`, each on a core of its own, and prints one line of JSON.

Linux only: CPU time and memory come from /proc. Run `cargo build --profile dist` first.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

TARGET = Path(__file__).resolve().parent.parent / "target"


class Server:
    def __init__(self, program: Path, folder: str, address: str = "127.0.0.1:0") -> None:
        flags = ["--json", "--no-rate-limits", "--log-level", "warn", "--listen", address]
        flags += ["--metrics-listen", "127.0.0.1:0"]
        command = ["taskset", "-c", "0", str(program.resolve()), *flags]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        ready = json.loads(self.process.stdout.readline())
        self.url: str = ready["url"]
        self.metrics_url: str = ready["metrics_url"]

    def commits_over(self) -> dict[int, int]:
        """How many commits have taken longer than 0, 16, 64 and 256 ms."""
        text = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.metrics_url).read().decode()
        within = {
            float(limit): int(count) for limit, count in re.findall(r'commit_seconds_bucket{le="(.*)"} (\d+)', text)
        }
        return {ms: within[float("inf")] - within.get(ms / 1000, 0) for ms in (0, 16, 64, 256)}

    def cpu_seconds(self) -> tuple[float, float]:
        """User and system time, of all threads."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(") ", 1)[1].split()
        return int(fields[11]) / os.sysconf("SC_CLK_TCK"), int(fields[12]) / os.sysconf("SC_CLK_TCK")

    def resident_kib(self) -> int:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmRSS:")[1].split()[0])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def measure(options: argparse.Namespace, folder: str) -> dict[str, object]:
    server = Server(options.server_bin, folder)
    idle_kib = server.resident_kib()
    flags = [f"--{name}={getattr(options, name)}" for name in ("players", "game", "rate", "seconds", "wire")]
    command = ["taskset", "-c", "1", str(options.load_bin.resolve()), "load", "--json", "--server", server.url, *flags]
    load = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        assert load.stderr
        if "measuring" not in (line := load.stderr.readline()):
            raise SystemExit(line)
        if options.kill_after:
            time.sleep(options.kill_after)
            server.kill()
            killed = time.monotonic()
            server = Server(options.server_bin, folder, server.url.removeprefix("http://"))
            health = [options.server_bin.resolve(), "health", "--listen", server.url.removeprefix("http://")]
            subprocess.run(health, check=True, stdout=2)
            return {"seconds_to_healthy": round(time.monotonic() - killed, 2), **json.loads(load.communicate()[0])}
        commits, before, kib_per_player = server.commits_over(), server.cpu_seconds(), []
        for _ in range(10):
            time.sleep(options.seconds / 10)
            kib_per_player.append(round((server.resident_kib() - idle_kib) / options.players, 1))
        after = server.cpu_seconds()
        commits = {ms: count - commits[ms] for ms, count in server.commits_over().items()}
        report: dict[str, int] = json.loads(load.communicate()[0])
        user, system = ((end - start) * 1e6 / report["moves"] for start, end in zip(before, after, strict=True))
        costs = {"cpu_us": round(user + system, 1), "user_us": round(user, 1), "kib_per_player": kib_per_player}
        return costs | {"commits_over_ms": commits} | report
    finally:
        load.kill()
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--game", choices=["bubble", "swap"], default="swap")
    parser.add_argument("--wire", choices=["postcard", "json"], default="postcard")
    parser.add_argument("--rate", type=float, default=1)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--kill-after", type=int, help="kill -9 the server this far in, and time its return")
    parser.add_argument("--server-bin", type=Path, default=TARGET / "dist/popfall-server")
    parser.add_argument("--load-bin", type=Path, default=TARGET / "dist/popfall", help="the `popfall` command")
    options = parser.parse_args()
    for program in (options.server_bin, options.load_bin):
        if not program.is_file():
            parser.error(f"there is no {program}; run `cargo build --profile dist`")
    TARGET.mkdir(exist_ok=True)
    # Not the system's temporary folder, which may be in memory and so would make commits free.
    with tempfile.TemporaryDirectory(dir=TARGET) as folder:
        print(json.dumps(measure(options, folder)))


if __name__ == "__main__":
    main()
