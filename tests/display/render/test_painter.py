"""The pixels."""

import pygame
import pytest

from spytable.decks.catalogue import open_deck
from spytable.protocol.game import Card
from spytable_display.audio.sounds import synthesise
from spytable_display.render.art_cache import ArtCache
from spytable_display.ui.geometry import Area
from spytable_display.ui.theme import CREAM, PALETTES
from support.gallery import painted
from support.processes import eventually

pytestmark = pytest.mark.paints


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def card_colour(table, target):
    """Just inside the card's top edge, clear of its picture."""
    scene = table.display.scene
    area = scene.targets[target].area if isinstance(target, str) else target
    x, y = scene.viewport.touch_at(area.centre[0], area.y + 4)
    window = pygame.display.get_surface()
    return tuple(window.get_at((int(x * window.width), int(y * window.height))))[:3]


def test_painting_only_what_changed_gives_the_same_picture_as_painting_it_all(table):
    table.impatient = False
    for target in "clue-2", "card-3", "card-9", "maybe", "guess", "skip-ahead", "menu", "back":
        table.wait_for(target)
        table.tap(target)
        for seconds in 0, 0.02, 0.2, 0.3:
            table.wait(seconds)
            table.finish_painting()
            shown = pixels(pygame.display.get_surface())
            assert shown == pixels(painted(table, table.display.scene)), target


def test_pictures_that_are_fetched_ahead_cost_no_new_scene(table):
    table.touch("clue-2", "card-3")
    eventually(lambda: table.settle() or table.display.rested)
    table.display.images.large.clear()
    table.display.painter.look_ahead(scene := table.display.scene)
    eventually(lambda: table.settle() or table.display.rested)
    assert list(table.display.images.large)
    assert table.display.scene is scene


def test_two_strips_that_meet_are_painted_without_all_that_lies_between_them(table):
    table.touch("clue-2")
    table.finish_painting()
    painter, scene, window = (
        table.display.painter,
        table.display.scene,
        pygame.display.get_surface(),
    )
    for strip in Area(0, 0, 800, 20), Area(0, 0, 20, 480):
        scene.box(strip, CREAM)
    assert sum(patch.w * patch.h for patch in painter.paint(scene, window)) == 20 * (800 + 480)


def test_a_large_card_is_let_go_once_the_board_is_back(table):
    table.touch("clue-2", "card-3", "enlarge")
    table.finish_painting()
    assert list(table.display.images.large)
    table.touch("back", "guess")
    eventually(lambda: table.settle() or table.display.rested)
    assert (table.screen, list(table.display.images.large)) == ("board", [])


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_picture_and_touch_turn_together(set_table, rotation):
    table = set_table(f"rotation = {rotation}\n[game]\ndeck = 'words'")
    table.touch("play", "teams", "clue-2")
    team = table.view.turn
    target = f"card-{table.cards(team)[0]}"
    area = table.display.scene.targets[target].area
    x, y = table.targets["card-0"]
    corner = {0: (False, False), 90: (True, False), 180: (True, True), 270: (False, True)}
    assert (x > 0.5, y > 0.5) == corner[rotation]
    table.finish_painting()
    assert card_colour(table, area) == CREAM
    table.touch(target, "guess")
    table.finish_painting()
    assert card_colour(table, area) == PALETTES["red-blue"][team].fill


def test_art_is_kept_on_disk_and_a_damaged_file_is_drawn_again(tmp_path):
    card, store = open_deck("pictures").cards[0].card, ArtCache(tmp_path)
    drawn = store.fetch(card, 90).tobytes()
    (kept,) = tmp_path.iterdir()
    written = kept.stat().st_mtime_ns
    assert (store.fetch(card, 90).tobytes(), kept.stat().st_mtime_ns) == (drawn, written)
    kept.write_bytes(kept.read_bytes()[:200])
    assert store.fetch(card, 90).tobytes() == drawn


def test_the_art_cache_keeps_to_its_limit(tmp_path):
    store = ArtCache(tmp_path, most_bytes=100_000)
    for entry in open_deck("pictures").cards[:40]:
        store.fetch(entry.card, 90)
    assert 0 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 100_000


def test_art_needs_no_cache_and_an_unknown_card_has_none(tmp_path):
    (tmp_path / "file").touch()
    store = ArtCache(tmp_path / "file" / "art")
    assert store.fetch(open_deck("pictures").cards[0].card, 90).size == (90, 90)
    assert store.fetch(Card("withdrawn"), 90) is None


def test_each_kind_of_cover_has_a_sound_of_its_own():
    sounds = [synthesise(cue) for cue in ("agent", "rival", "bystander", "assassin")]
    assert len({sound.tobytes() for sound in sounds}) == 4
    assert all(4000 < max(sound) < 32767 for sound in sounds)
