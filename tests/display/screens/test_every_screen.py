"""Every screen holds its words and can be pressed, at every size."""

from itertools import combinations

import pygame
import pytest

from spytable.decks.catalogue import open_deck
from spytable.protocol.options import LANGUAGES
from spytable_display.render.text import fit
from spytable_display.render.word_breaks import fit_word
from spytable_display.ui.elements import Box, TextBlock
from spytable_display.ui.geometry import FINGER
from support.eyesight import contrast
from support.gallery import scene_at
from support.sampling import one_in
from support.tour import every_screen, screen_classes, screens_showing

SIZES = ("800x480", "720x1280", "1920x1080", "480x800", "1024x768", "1200x1920")
SELF_EXPLAINING = ("hint", "help", "away", "starting", "start")  # the last has Rules


def faults(scene, toast):
    window = pygame.Rect(0, 0, *scene.viewport.upright)
    yield from (f"cut short: {text}" for text in scene.cut_short)
    texts = [
        (
            " ".join(placed.element.lines),
            pygame.Rect(placed.box).inflate(-4, -placed.element.size / 4),
        )
        for placed in scene.elements
        if isinstance(placed.element, TextBlock)
    ]
    yield from (f"off the screen: {text}" for text, box in texts if not window.contains(box))
    for (one, here), (another, there) in combinations(texts, 2):
        if here.colliderect(there) and toast not in (one, another):
            yield f"overlap: {one} and {another}"
    for target in scene.targets.values():
        if min(target.area.w, target.area.h) < FINGER - 0.01:
            yield f"smaller than a finger: {target.name}"
        if not window.contains(scene.pixels(target.area)):
            yield f"off the screen: {target.name}"
        if scene.target_at(*target.area.centre) is not target:
            yield f"hidden: {target.name}"


def faint(scene):
    """Text with a contrast under 4.5 against whatever lies beneath it."""
    for at, placed in enumerate(scene.elements):
        if isinstance(placed.element, TextBlock):
            centre = pygame.Rect(placed.box).center
            grounds = [
                under.element.colour
                for under in scene.elements[:at]
                if isinstance(under.element, Box)
                and not under.element.outline
                and pygame.Rect(under.box).collidepoint(centre)
            ]
            if contrast(placed.element.colour, [scene.ground, *grounds][-1]) < 4.5:
                yield f"faint: {' '.join(placed.element.lines)}"


@pytest.mark.parametrize(
    ("language", "flat", "sizes"),
    one_in(2, [("en", "true", SIZES), ("en", "false", SIZES[:3])])
    + [(language, "false", SIZES[:3]) for language in LANGUAGES if language != "en"],
)
def test_every_screen_has_help_with_no_text_clipped_or_faint_and_no_target_too_small(
    set_table, language, flat, sizes
):
    # Scenes are judged here. One tour paints them too, to find any that cannot be painted.
    table = set_table(f'flat = {flat}\n[game]\nlanguage = "{language}"', paints=flat == "true")
    found, unvisited = [], set(screen_classes())
    for name in every_screen(table):
        unvisited -= screens_showing(table)
        toast = table.display.navigation and table.display.navigation.context.feedback.toast
        # A glance lasts while one finger holds it, and has its help before the hold.
        exempt = (
            table.screen in SELF_EXPLAINING or name == "key-glance" or "skip-ahead" in table.targets
        )
        if not exempt and not {"hint", "repeat"} & table.targets.keys():
            found.append(f"{name}: no help")
        for size in sizes:
            scene = scene_at(table, size)
            wrong = [*faults(scene, toast and toast.text), *faint(scene)]
            found += [f"{name} {size}: {fault}" for fault in wrong]
    assert found == []
    assert unvisited == set()


def test_text_that_cannot_fit_is_reported_and_stays_inside():
    fitted = fit("Donaudampfschifffahrt " * 9, 80, 30, 20, 12, 700)
    assert not fitted.whole
    assert fitted.width <= 80
    assert fitted.height <= 31


@pytest.mark.parametrize("word", ["Donaudampfschifffahrt", "W" * 40, "rock and roll music"])
def test_a_long_word_fits_the_smallest_card(word):
    fitted = fit_word(word, 87, 76)
    assert fitted.whole
    assert "".join(fitted.lines).replace("-", "").replace(" ", "") == word.upper().replace(" ", "")


def test_every_built_in_word_fits_the_smallest_card_on_one_line():
    words = [entry.card.label for entry in open_deck("words").cards]
    assert [word for word in words if len(fit_word(word, 87, 76).lines) > 1] == []
