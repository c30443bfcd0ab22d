import io
import os
import signal
import subprocess

import pillow_heif
import pytest
from PIL import ExifTags, Image

from spytable.decks.importing import photo_workers
from spytable.decks.importing.find_photos import in_folder
from spytable.decks.importing.photo_workers import LEAST_CAP, Converted, convert_all, memory_cap
from support.photos import corners, folder_of, plain_photos, quarters, saved


def test_a_worker_that_dies_costs_one_photo(tmp_path, monkeypatch):
    started, popen = [], subprocess.Popen

    def watched(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", watched)
    results = convert_all(in_folder(folder_of(tmp_path, plain_photos(3))), 200_000_000)
    next(results)
    os.kill(started[0].pid, signal.SIGKILL)  # as the kernel does when memory runs out
    (_, lost), (_, last) = results
    assert lost.reason == "undecoded"
    assert isinstance(last, Converted)
    assert None not in [worker.poll() for worker in started]


def test_a_phones_heics_of_12_megapixels_fit_in_the_least_memory(tmp_path):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    as_a_phone_does = {"tile_size": 512, "exif": exif.tobytes()}
    quickly = {"enc_params": {"preset": "ultrafast"}}
    heic = saved(quarters((4032, 3024)), "HEIF", **as_a_phone_does, **quickly)
    photos = in_folder(folder_of(tmp_path, {f"{number}.heic": heic for number in range(3)}))
    made = [card for _, card in convert_all(photos, LEAST_CAP)]
    assert [getattr(card, "size", card) for card in made] == [(3024, 4032)] * 3
    upright = quarters().rotate(-90, expand=True)
    assert corners(Image.open(io.BytesIO(made[-1].jpeg))) == pytest.approx(corners(upright), abs=8)


def test_an_import_takes_its_share_of_the_room_that_is_left_in_a_control_group(
    tmp_path, monkeypatch
):
    files = {
        "own": b"0::/table.slice/engine.service\n",
        "table.slice/memory.max": b"400000000\n",
        "table.slice/memory.stat": b"anon 200000000\nfile 150000000\n",
        "table.slice/engine.service/memory.max": b"max\n",
    }
    monkeypatch.setattr(photo_workers, "GROUPS", folder_of(tmp_path, files))
    monkeypatch.setattr(photo_workers, "OWN_GROUP", tmp_path / "own")
    assert memory_cap() == 120_000_000
