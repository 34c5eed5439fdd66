"""Run the example client against the real server: python -m unittest discover -s examples/python"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from websockets.sync.client import ClientConnection

import client
import swap

HERE = Path(__file__).resolve().parent
SERVER = os.environ.get("POPFALL_SERVER_BIN", str(HERE.parents[1] / "target/debug/popfall-server"))
LAST_LINE = r"^(won|lost) with \d+ points; [1-9]\d* checksums verified$"

STAGES = {
    "bubble-pieces": '''
        game = "bubble"
        goal = { score = 99999 }
        moves = 20
        ceiling_every = 4
        orb = 6
        queue = "R % ! = RG B*"
        board = """
        ?  ?  #  ?@ ?  ?* ?
         ?* ?  =  ?  #  ?@
        GB ?  ?@ ?* ?  ?  YP
         B  !  R* R@ !  G
        """
    ''',
    "ghost": '''
        game = "bubble"
        goal = "ghost"
        moves = 20
        queue = "R"
        board = """
        ? ? ? ? ?
         ? ? ? ?
        B B R B B
         R R & B
        """
    ''',
    "lanes": '''
        game = "bubble"
        goal = { boss = 500 }
        moves = 20
        queue = "%"
        lanes = [{ from = "0,0", path = "E E SE SW W SW" }, { from = "6,0", path = "W W SW SE E SE" }]
        board = """
        $ . . . . . $
         . . . . . .
        . . . . . . .
         . . . . . .
        """
    ''',
    "swap-pieces": '''
        game = "swap"
        goal = { jelly = true, ingredients = 3, score = 99999 }
        moves = 25
        colors = "R G B Y"
        queue = "R- G| B+ *"
        board = """
        .  ?   ?   ?  ?   ?   .
        ?  ?-  ?~  *  ?~  ?|  ?
        ?  ?~  I1~ I2 I3  ?~  ?
        ?  ?+  ?~~ .  ?~~ #   ?
        M  ?   [?] ?  [?] ?   ?
        ?  ?   @   ?  ?   ?   ?
        ?  ?   ?   ?  ?   ?   ?
        """
    ''',
    "timed": """
        game = "swap"
        seconds = 2
    """,
}


class ClientTest(unittest.TestCase):
    url: str

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        pack = folder / "stages" / "test"
        pack.mkdir(parents=True)
        for name, text in STAGES.items():
            (pack / f"{name}.toml").write_text(f"open = true\n{text}")

        command = [SERVER, "--listen=127.0.0.1:0", f"--database={folder / 'test.db'}", f"--stages={pack.parent}"]
        server = cls.enterClassContext(
            subprocess.Popen([*command, "--log-level=warn"], stdout=subprocess.PIPE, text=True)
        )
        cls.addClassCleanup(server.terminate)
        assert server.stdout
        ready = server.stdout.readline()
        if not ready.startswith("Popfall is ready at "):
            raise RuntimeError(f"the server did not start: {ready!r}")
        cls.url = ready.split()[-1]

    def run_client(self, script: str, stage: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, str(HERE / script), self.url, stage]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)

    def assert_plays(self, script: str, *stages: str) -> None:
        for stage in stages:
            with self.subTest(stage):
                run = self.run_client(script, stage)
                self.assertEqual(run.returncode, 0, run.stderr)
                self.assertRegex(run.stdout, LAST_LINE)

    def test_plays_built_in_stages(self) -> None:
        self.assert_plays("client.py", "bubble/01", "bubble/boss")
        self.assert_plays("swap.py", "swap/01", "swap/classic")

    def test_plays_stages_with_every_piece(self) -> None:
        self.assert_plays("client.py", "test/bubble-pieces", "test/ghost", "test/lanes")
        self.assert_plays("swap.py", "test/swap-pieces")

    def test_waits_for_the_countdown_of_a_timed_stage(self) -> None:
        self.assert_plays("swap.py", "test/timed")

    def test_fails_on_an_unexpected_refusal(self) -> None:
        run = self.run_client("client.py", "bubble/02")
        self.assertEqual(run.returncode, 1)
        self.assertIn("stage_locked", run.stderr)

    def test_says_when_a_stage_is_of_the_other_game(self) -> None:
        self.assertIn("is a stage of swap", self.run_client("client.py", "swap/01").stderr)

    def test_fails_on_a_tampered_diff(self) -> None:
        receive = ClientConnection.recv

        def without_steps(socket: ClientConnection) -> str:
            message = json.loads(receive(socket))
            for board in message.get("diff", {}).get("boards", []):
                board["steps"] = []
            return json.dumps(message)

        for stage in ("bubble/01", "swap/01"):
            with (
                self.subTest(stage),
                mock.patch.object(ClientConnection, "recv", without_steps),
                self.assertRaisesRegex(SystemExit, "checksum mismatch at seq 1$"),
            ):
                client.main({"bubble": client.BubbleBoard, "swap": swap.SwapBoard}, self.url, stage)
