"""The sketches as pictures, and the process that draws them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from spytable.decks import ink
from spytable.decks.sketch_files import read_marks
from spytable.errors import SpytableError
from spytable_display.art.ink_worker import InkWorker
from spytable_display.art.sketch_to_svg import PAPER
from spytable_display.art.sources import draw_sketch

SIDE = 100  # a pixel is four units of a sketch's grid
CROCODILE = ink.FOLDER / "croc-piano.ink"
SHOW_SKETCH = Path(__file__).parents[3] / "display" / "tools" / "show_sketch.py"


def darkness(picture):
    """As it lies on its card: 0 is paper, and 1 is black."""
    card = Image.alpha_composite(Image.new("RGBA", picture.size, PAPER), picture).convert("L")
    return 1 - np.asarray(card) / 244


def is_clipped(picture):
    alpha = np.asarray(picture.getchannel("A"))
    return max(edge.max() for edge in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1])) > 160


def is_blank(picture):
    """Too little is drawn, or it has too little detail."""
    shades = darkness(picture)
    return (shades > 0.1).mean() < 0.15 or (abs(np.diff(shades)) > 0.2).mean() < 0.05


def near_copies(pictures):
    """Pairs whose light and dark fall in the same places, even if one is mirrored."""
    coarse = np.array([darkness(picture.reduce(5)) for picture in pictures.values()])
    rows = np.concatenate([coarse, coarse[:, :, ::-1]]).reshape(2 * len(coarse), -1)
    likeness = np.corrcoef(rows)[: len(coarse)].reshape(len(coarse), 2, -1).max(axis=1)
    names = list(pictures)
    return [(names[a], names[b]) for a, b in np.argwhere(np.triu(likeness, 1) > 0.9)]


@pytest.fixture
def sketched(tmp_path):
    def draw(*marks, colour="black"):
        (path := tmp_path / "trial.ink").write_text("\n".join(marks))
        return draw_sketch(path, SIDE, colour)

    return draw


def crocodile(transform):
    return f"( {transform}", *(mark for _, mark in read_marks(CROCODILE)), ")"


def test_no_card_is_clipped_or_blank_or_a_near_copy_of_another():
    pictures = {path.stem: draw_sketch(path, SIDE) for path in ink.FOLDER.glob("*.ink")}
    faults = {
        "clipped": [name for name, picture in pictures.items() if is_clipped(picture)],
        "blank": [name for name, picture in pictures.items() if is_blank(picture)],
        "near copies": near_copies(pictures),
    }
    assert len(pictures) >= 320
    assert faults == {"clipped": [], "blank": [], "near copies": []}


@pytest.mark.parametrize("move", ["40 0", "-40 0", "0 60", "0 -60"])
def test_a_sketch_that_leaves_its_square_counts_as_clipped(sketched, move):
    assert is_clipped(sketched(*crocodile(f"translate({move})")))


def test_an_empty_or_tiny_or_plain_sketch_counts_as_blank(sketched):
    assert is_blank(sketched())
    assert is_blank(sketched(*crocodile("scale(0.3)")))
    assert is_blank(sketched("K M10 10 H390 V390 H10Z"))


@pytest.mark.parametrize("change", ["translate(4 3)", "mirror(200)", "rotate(2 200 200)"])
def test_a_sketch_with_small_changes_counts_as_a_near_copy(sketched, change):
    pictures = {
        "first": draw_sketch(CROCODILE, SIDE),
        "other": draw_sketch(ink.FOLDER / "captain-sea.ink", SIDE),
        "copy": sketched(*crocodile(change), "k O60 60 10 10"),
    }
    assert near_copies(pictures) == [("first", "copy")]


def test_a_form_has_its_tone_an_outline_and_a_shadow_away_from_the_light(sketched):
    picture = sketched("C40 M80 80 H320 V320 H80Z", ">k0 O80 200 40 40", colour="#ff0000")
    assert picture.getpixel((50, 50)) == (255, 0, 0, 255)
    assert min(picture.getpixel((76, y))[0] for y in range(48, 54)) < 230  # hatched
    assert picture.getpixel((80, 50))[:3] == picture.getpixel((25, 50))[:3] == (29, 27, 32)
    assert picture.getpixel((14, 50))[3] == 0  # the inner mark is clipped to the form


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        ("z M0 0 L9 9", "not a mark"),
        ("k L9 9", "begins with M or O"),
        ("k M0 0 Q9 9", "Q takes 4 numbers"),
        ("k M0 0 l9 9", "not part of a path"),
        (">k O9 9 9 9", "must follow a large form"),
        ("b4 M5 5 L5 5", "two different points"),
        ("u wheel scale(2)", "no group called 'wheel'"),
        ("( spin(4)", "no transform spin"),
        ("( scale(2)", "never closed"),
        (")", "closes no group"),
        ("k M0 0 L120340 9", "larger than 9999"),
        ("M" + "9" * 400 + " O9 9 9 9", "larger than 9999"),
        ("( scale(" + "0" * 60, "not a transform"),
    ],
)
def test_a_bad_mark_is_named_with_its_file_and_line(sketched, mark, cause):
    with pytest.raises(SpytableError, match=rf"trial\.ink:5: .*{cause}"):
        sketched("label: Trial", "", "# head", "k O9 9 9 9", mark, "( scale(2)", ")")


def test_the_worker_ends_when_idle_and_is_replaced_however_it_ended():
    worker = InkWorker()
    picture = worker.png(CROCODILE, 20)
    assert worker.process.wait(30) == 0
    assert worker.png(CROCODILE, 20) == picture
    worker.process.kill()
    assert worker.png(CROCODILE, 20) == picture


def test_the_parent_never_loads_resvg_and_its_death_ends_the_worker():
    parent = f"""
import os, sys
from spytable_display.art import sources
sources.draw_sketch({str(CROCODILE)!r}, 20)
print("resvg_py" in sys.modules, flush=True)
os.kill(os.getpid(), 9)
"""
    # The worker shares its parent's standard error, so this returns only when both have ended.
    ended = subprocess.run([sys.executable, "-c", parent], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (-9, b"False\n", b"")


def test_a_sketch_that_is_being_drawn_is_shown_large_and_small_or_its_fault_is(tmp_path):
    path, out = tmp_path / "new-card.ink", tmp_path / "build" / "sketch.png"
    command = [sys.executable, SHOW_SKETCH, path, "--out", out]
    path.write_bytes(text := CROCODILE.read_bytes())
    subprocess.run(command, check=True)
    with Image.open(out) as page:
        assert not is_blank(page.convert("RGBA").crop((932, 16, 1042, 126)))
    path.write_bytes(text + b"k M1\n")
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"{path}:{len(text.splitlines()) + 1}: ")
