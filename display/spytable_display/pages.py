"""The furniture of a page that opens over the game: its title, its help and its lists."""

import math
from functools import partial
from typing import NamedTuple

from spytable_display.geometry import FINGER, Area
from spytable_display.language import _
from spytable_display.paint.pieces import Drawing
from spytable_display.phrases import clock_face
from spytable_display.scene import Action, Scene
from spytable_display.stage import Screen, Stage
from spytable_display.theme import CREAM, GOLD, MIST, STONE
from spytable_display.widgets import button, icon_button, medallion, picture_button, tile


def page(scene: Scene, stage: Stage, title: str, hint: str | None) -> Area:
    """A title, a way back and help. Returns the room under them. Only help has no `hint`."""
    bar, rest = scene.area.inset(4).cut_top(FINGER, 12)
    back, bar = bar.cut_left(64)
    icon_button(scene, "back", back, "previous", stage.close, label=_("Back"), size=20)
    bar = bar.cut_right(64)[1]
    left = stage.seconds_left
    if left is not None and stage.state.timer and stage.state.timer.running:
        clock, bar = bar.cut_right(56, 0)
        scene.text(clock_face(math.ceil(left)), clock, 20, GOLD, weight=900)
    scene.text(title, bar, 27, weight=900)
    if hint:
        help_button(scene, stage, title, hint)
    scene.controls["menu"] = stage.close
    return rest


def help_button(scene: Scene, stage: Stage, title: str, hint: str) -> None:
    """In the same corner of every screen."""
    corner = scene.area.inset(4).cut_top(FINGER)[0].cut_right(64)[0]
    ask = partial(explain, stage, title, hint)
    icon_button(scene, "hint", corner, "help", ask, label=_("Help"), size=20)


def explain(stage: Stage, title: str, hint: str, more: Screen | None = None) -> None:
    if stage.for_children and not stage.with_owner:
        stage.speak(hint)
    stage.open(Hint(title, hint, more))


class Hint(Screen):
    """What a screen is for, and what to do on it."""

    name = "hint"
    outlasts_moves = True

    def __init__(self, title: str, text: str, more: Screen | None) -> None:
        self._title, self._text, self._more = title, text, more

    def draw(self, scene: Scene, stage: Stage) -> None:
        done, area = page(scene, stage, self._title, None).cut_bottom(56, 12)
        picture, text = area.cut_top(200, 20) if scene.portrait else area.cut_left(200, 4)
        medallion(scene, picture.centred(170, 170), "\N{ELECTRIC LIGHT BULB}")
        text = text.inset(16, 0)
        scene.text(self._text, text, 23, CREAM, weight=600, align="left", top=scene.portrait)
        if self._more:
            more, done = done.centred(520, 56).cells(2, 1, 12)
            button(scene, "more", more, _("How to play"), partial(stage.open, self._more))
        button(scene, "done", done.centred(280, 56), _("Got it"), stage.close, "main")
        scene.default = "done"


class Choice(NamedTuple):
    name: str
    emoji: str
    label: str
    action: Action


def draw_choices(scene: Scene, area: Area, choices: list[Choice]) -> None:
    """Up to twelve picture buttons."""
    cells = area.cells(3, 4, 10) if scene.portrait else area.cells(4, 3, 10)
    for choice, cell in zip(choices, cells, strict=False):
        picture_button(scene, choice.name, cell.centred(cell.w, 140), *choice[1:])


class Way(NamedTuple):
    name: str
    emoji: str
    title: str
    text: str
    action: Action


def draw_ways(scene: Scene, area: Area, ways: list[Way]) -> None:
    """A few large buttons, each with a picture and a sentence."""
    count = max(1, len(ways))
    cells = area.cells(1, count, 12) if scene.portrait else area.cells(count, 1, 12)
    for way, cell in zip(ways, cells, strict=False):
        face, ink = tile(scene, way.name, cell, way.action, "light")
        face = face.inset(12, 10).centred(face.w, 290)
        picture, face = face.cut_left(110) if scene.portrait else face.cut_top(face.h - 128)
        heading, words = face.centred(face.w, 100 if scene.portrait else 124).cut_top(36, 0)
        scene.place(Drawing(way.emoji), picture.centred(110, 110).square())
        scene.text(way.title, heading, 24, ink, weight=900)
        scene.text(way.text, words, 16, STONE, top=True)


class Pager:
    """Shows a long list a page at a time."""

    def __init__(self) -> None:
        self.page = 0

    def draw(self, scene: Scene, area: Area, count: int, per_page: int) -> range:
        """Draws its buttons if there is more than a page. Returns the items to show."""
        pages = max(1, -(-count // per_page))
        self.page %= pages
        if pages > 1:
            before, middle, after = area.centred(330, FINGER).cells(3, 1)
            icon_button(scene, "page-previous", before, "previous", lambda: self._turn(-1), "plain")
            scene.text(f"{self.page + 1} / {pages}", middle, 17, MIST)
            icon_button(scene, "page-next", after, "next", lambda: self._turn(1), "plain")
            scene.default = "page-next"
        return range(self.page * per_page, min(count, (self.page + 1) * per_page))

    def _turn(self, step: int) -> None:
        self.page += step
