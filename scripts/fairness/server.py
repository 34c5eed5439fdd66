"""The server under test."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int

    def forget_peak(self) -> None:
        Path(f"/proc/{self.process.pid}/clear_refs").write_text("5")

    def peak_mib(self) -> float:
        """The most resident memory since `forget_peak`, or 0 once the server has ended."""
        _, found, rest = Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")
        return int(rest.split()[0]) / 1024 if found else 0

    def stop(self) -> None:
        """Lets the server finish its writes."""
        self.process.terminate()
        self.process.wait()


@contextmanager
def serving(program: Path, database: Path, stages: Path, *flags: str) -> Iterator[Server]:
    command = [str(program), "--json", "--listen=127.0.0.1:0", *flags]
    command += [f"--database={database}", f"--stages={stages}"]
    # An empty environment, so that no POPFALL_* variable changes a limit.
    with TemporaryFile("w+") as log, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env={}) as process:
        try:
            assert process.stdout
            ready = json.loads(process.stdout.readline() or "{}")
            if "url" not in ready:
                log.seek(0)
                raise SystemExit(f"{program} did not start: {ready or log.read()}")
            yield Server(process, int(ready["url"].rsplit(":", 1)[1]))
        finally:
            process.kill()
