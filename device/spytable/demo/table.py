"""`spytable play` with no screen, in folders of its own."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from spytable.demo.players import RemotePlayers
from spytable.errors import SpytableError
from spytable.places import Places
from spytable.program import SPYTABLE


class ScratchTable(NamedTuple):
    players: RemotePlayers
    places: Places
    process: "subprocess.Popen[bytes]"


@contextmanager
def scratch_places(
    size: tuple[int, int], screen: str = "", disk: Path | None = None
) -> Iterator[Places]:
    """Always on the virtual rig, so that a real table on this machine is left alone.

    `screen` is more lines for that table of settings. What is stored lies under `disk`.
    """
    with TemporaryDirectory(prefix="spy") as short, TemporaryDirectory(dir=disk) as stored:
        root = Path(stored)
        places = Places(root / "state", Path(short, "run"), root / "spytable.toml", root / "cache")
        places.config.write_text(
            f'[screen]\nwidth = {size[0]}\nheight = {size[1]}\nspeech = ""\n{screen}\n'
            '[panel]\nrig = "always"\n'
        )
        yield places


@contextmanager
def scratch_table(places: Places, remote: bool = True) -> Iterator[ScratchTable]:
    remotes = places.runtime.with_name("remote")
    command = [*SPYTABLE, "play", "--headless"]
    command += ["--remote-dir", str(remotes)] * remote
    with subprocess.Popen(command, env=os.environ | places.as_environment()) as process:

        def watch() -> None:
            if process.poll() is not None:
                raise SpytableError(f"The table stopped, with status {process.returncode}.")

        try:
            with closing(RemotePlayers(places.key_socket, remotes, watch)) as players:
                yield ScratchTable(players, places, process)
        finally:
            process.terminate()
