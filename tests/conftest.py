import gc
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

pytest.register_assert_rewrite("support")

from spytable.places import Places  # noqa: E402
from support.processes import Engine  # noqa: E402

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],  # a seed is as small as it gets
    max_examples=10,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=300)
settings.load_profile("quick")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers() -> int:
    """More than there are cores, since many tests wait for a real process or a real clock."""
    return min(8, (os.cpu_count() or 1) + 2)


def pytest_collection_finish() -> None:
    gc.freeze()  # or every full collection would go through all the modules and tests again


@pytest.fixture
def places() -> Iterator[Places]:
    """Empty folders for one table. `tmp_path` can be too long for a socket."""
    with tempfile.TemporaryDirectory(prefix="spy") as folder:
        root = Path(folder)
        yield Places(root / "state", root / "run", root / "spytable.toml", root / "cache")


@pytest.fixture
def stopped_engine(places: Places) -> Iterator[Engine]:
    """For a test that prepares something before it calls `start`."""
    engine = Engine(places)
    yield engine
    engine.kill()
    assert "Traceback" not in engine.log, engine.log


@pytest.fixture
def engine(stopped_engine: Engine) -> Engine:
    return stopped_engine.start()


@pytest.fixture(scope="session")
def drawn_art(tmp_path_factory) -> Path:
    """Most tables deal the same cards, which need drawing only once, by any of the workers."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "art"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def set_table(places: Places, drawn_art: Path, request, monkeypatch):
    """Makes a `Tabletop`: the engine and the display, with a clock that the test winds."""
    from spytable_display.render.painter import Painter
    from support.tabletop import Tabletop

    monkeypatch.setattr(Painter, "_ahead", lambda *_: [])  # most of that art is never shown
    places.cache.mkdir(exist_ok=True)
    (places.cache / "art").symlink_to(drawn_art)
    make = partial(Tabletop, places, paints=bool(request.node.get_closest_marker("paints")))
    with ExitStack() as tables:
        yield lambda *args, **kwargs: tables.enter_context(closing(make(*args, **kwargs)))


@pytest.fixture
def table(set_table):
    """A standard game, just dealt."""
    table = set_table()
    table.touch("play", "teams")
    return table
