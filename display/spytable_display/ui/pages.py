"""What pages have in common: a title and help, lists and rows, confirmations and toasts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from spytable.protocol.options import clock_face
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.ui.elements import Icon, Illustration
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.theme import BLACK, CREAM, GOLD, MIST, STONE, WHITE
from spytable_display.ui.widgets import (
    Style,
    button,
    icon_button,
    notice,
    picture_button,
    round_picture,
    tile,
)

Item = TypeVar("Item")


def page(
    scene: Scene,
    context: Context,
    title: str,
    hint: str | None,
    within: Area | None = None,
    leave: Action | None = None,
) -> Area:
    """A title, a way back and help. Returns the room under them. Only help has no `hint`."""
    bar, rest = (within or scene.area).inset(4).cut_top(FINGER, 12)
    back, bar = bar.cut_left(64)
    leave = leave or context.screens.close
    icon_button(scene, "back", back, "previous", leave, label=_("Back"), size=20)
    bar = bar.cut_right(64)[1]
    left = context.engine.seconds_left
    if left is not None and context.state.timer and context.state.timer.running:
        clock, bar = bar.cut_right(56, 0)
        scene.text(clock_face(math.ceil(left)), clock, 20, GOLD, weight=900)
    scene.text(title, bar, 27, weight=900)
    if hint:
        help_button(scene, context, title, hint)
    scene.controls["menu"] = leave
    return rest


def help_button(scene: Scene, context: Context, title: str, hint: str) -> None:
    """In the same corner of every screen."""
    corner = scene.area.inset(4).cut_top(FINGER)[0].cut_right(64)[0]
    ask = partial(explain, context, title, hint)
    icon_button(scene, "hint", corner, "help", ask, label=_("Help"), size=20)


def explain(context: Context, title: str, hint: str, more: Screen | None = None) -> None:
    if context.for_children and not context.with_owner:
        context.guide.say(hint)
    context.screens.open(Hint(title, hint, more))


def draw_footer(
    scene: Scene, area: Area, *buttons: tuple[str, str, Action], main: bool = True
) -> Area:
    """Names, labels and actions, of which the last leads on. Returns the room above them."""
    row, rest = area.cut_bottom(FINGER + 6, 10)
    cells = row.centred(300 * len(buttons) + 40, row.h).cells(len(buttons), 1, 12)
    for (name, label, action), cell in zip(buttons, cells, strict=True):
        button(scene, name, cell, label, action, "main" if main and cell is cells[-1] else "plain")
    scene.default = buttons[-1][0]
    return rest


class Hint(Screen):
    """What a screen is for, and what to do on it."""

    name = "hint"
    outlasts_moves = True

    def __init__(self, title: str, text: str, more: Screen | None) -> None:
        self._title, self._text, self._more = title, text, more

    def draw(self, scene: Scene, context: Context) -> None:
        done, area = page(scene, context, self._title, None).cut_bottom(56, 12)
        picture, text = area.cut_top(200, 20) if scene.portrait else area.cut_left(200, 4)
        round_picture(scene, picture.centred(170, 170), "\N{ELECTRIC LIGHT BULB}")
        text = text.inset(16, 0)
        scene.text(self._text, text, 23, CREAM, weight=600, align="left", top=scene.portrait)
        if self._more:
            more, done = done.centred(520, 56).cells(2, 1, 12)
            button(scene, "more", more, _("How to play"), partial(context.screens.open, self._more))
        button(scene, "done", done.centred(280, 56), _("Got it"), context.screens.close, "main")
        scene.default = "done"


class Pager:
    """Shows a long list a page at a time."""

    def __init__(self, *, leaps: bool = False) -> None:
        """With `leaps`, a long list also turns a tenth of its pages at a time."""
        self._page, self._leaps = 0, leaps

    def draw(self, scene: Scene, area: Area, count: int, per_page: int) -> range:
        """Draws its buttons if there is more than a page. Returns the items to show."""
        pages = max(1, -(-count // per_page))
        shown = self._page % pages
        if pages > 1:
            before, middle, after = area.centred(330, FINGER).cells(3, 1)
            back, forth = (partial(self._turn_to, (shown + step) % pages) for step in (-1, 1))
            icon_button(scene, "page-previous", before, "previous", back, "plain")
            scene.text(f"{shown + 1} / {pages}", middle, 17, MIST)
            icon_button(scene, "page-next", after, "next", forth, "plain")
            scene.default = "page-next"
        if self._leaps and pages > 10:
            ends, leap = area.centred(446, FINGER), max(5, pages // 10)
            for step, cell in (-leap, ends.cut_left(FINGER)[0]), (leap, ends.cut_right(FINGER)[0]):
                turn = partial(self._turn_to, (shown + step) % pages)
                button(scene, f"page{step:+}", cell, f"{step:+}", turn, size=16)
        return range(shown * per_page, min(count, (shown + 1) * per_page))

    def share(
        self, scene: Scene, area: Area, items: Sequence[Item], cells: Callable[[Area], list[Area]]
    ) -> list[tuple[Item, Area]]:
        """Gives each item a cell. If there are too few, it pages, with its buttons at the foot."""
        if len(items) <= len(cells(area)):
            return list(zip(items, cells(area), strict=False))
        footer, area = area.cut_bottom(FINGER)
        shown = self.draw(scene, footer, len(items), len(cells(area)))
        return list(zip(items[shown.start : shown.stop], cells(area), strict=False))

    def _turn_to(self, page: int) -> None:
        self._page = page


class Choice(NamedTuple):
    name: str
    emoji: str
    label: str
    action: Action


def draw_choices(scene: Scene, area: Area, choices: list[Choice], pager: Pager) -> None:
    """Picture buttons, sixteen to a page at most."""
    few, many = ((3, 4), (3, 6)) if scene.portrait else ((4, 3), (4, 4))
    columns, rows = few if len(choices) <= 12 else many
    for choice, cell in pager.share(scene, area, choices, lambda a: a.cells(columns, rows, 10)):
        picture_button(scene, choice.name, cell.centred(cell.w, 140), *choice[1:])


class LargeChoice(NamedTuple):
    name: str
    emoji: str
    title: str
    text: str
    action: Action


def draw_large_choices(scene: Scene, area: Area, ways: list[LargeChoice]) -> None:
    """A few large buttons, each with a picture and a sentence."""
    count = max(1, len(ways))
    cells = area.cells(1, count, 12) if scene.portrait else area.cells(count, 1, 12)
    for way, cell in zip(ways, cells, strict=False):
        face, ink = tile(scene, way.name, cell, way.action, "light")
        face = face.inset(12, 10).centred(face.w, 290)
        taller = 30 if face.w < 150 else 0  # the title may need two lines
        picture, face = (
            face.cut_left(110) if scene.portrait else face.cut_top(face.h - 128 - taller)
        )
        face = face.centred(face.w, 100 if scene.portrait else 124 + taller)
        heading, words = face.cut_top(36 + taller * 2 / 3, 0)
        scene.place(Illustration(way.emoji), picture.centred(110, 110).square())
        scene.text(way.title, heading, 21 if taller else 24, ink, weight=900)
        scene.text(way.text, words, 16, STONE, top=True)


class SettingRow(NamedTuple):
    name: str
    title: str
    value: str
    meaning: str
    action: Action


def draw_rows(scene: Scene, area: Area, rows: list[SettingRow], pager: Pager) -> None:
    """Ten fit. More than that go eight to a page."""

    def cells(room: Area) -> list[Area]:
        count = 10 if len(rows) <= 10 else 8
        return room.cells(1, count, 6) if scene.portrait else room.cells(2, count // 2)

    for row, cell in pager.share(scene, area, rows, cells):
        draw_row(scene, cell, row)


def draw_row(scene: Scene, area: Area, row: SettingRow) -> None:
    face = tile(scene, row.name, area, row.action, "quiet")[0].inset(12, 3)
    top, meaning = face.centred(face.w, 58).cut_top(26, 0)
    title, value = top.cut_left(top.w * 0.5, 4)
    scene.text(row.title, title, 18, WHITE, weight=800, align="left")
    scene.text(row.value[:40], value, 18, GOLD, weight=900, align="right")
    scene.text(row.meaning, meaning, 13, MIST, weight=600, align="left", top=True)


@dataclass
class Confirmation(Screen):
    name: str
    emoji: str
    question: str
    warning: str
    hint: str
    yes: str
    action: Action

    def draw(self, scene: Scene, context: Context) -> None:
        answers, area = scene.area.inset(12).centred(560, 400).cut_bottom(64, 12)
        notice(scene, area, self.emoji, self.question, self.warning)
        no, yes = answers.cells(2, 1, 16)
        _answer(scene, "no", no, "close", _("Go back"), context.screens.close, "plain")
        _answer(scene, "yes", yes, "tick", self.yes, self.action, "main")
        help_button(scene, context, self.question, self.hint)
        scene.default = "no"
        scene.commits.add("yes")
        scene.controls["menu"] = context.screens.close


def _answer(
    scene: Scene, name: str, area: Area, icon: str, label: str, action: Action, style: Style
) -> None:
    face, ink = tile(scene, name, area, action, style)
    mark, words = face.inset(16, 4).cut_left(26)
    scene.place(Icon(icon, ink), mark.square())
    scene.text(label, words, 19, ink, weight=800)


def current_toast(scene: Scene, context: Context) -> str:
    """For a screen that has its own place to say it."""
    scene.toast_shown = True
    if context.feedback.toast is None or scene.now >= context.feedback.toast.until:
        return ""
    scene.redraw_in(context.feedback.toast.until - scene.now)
    return context.feedback.toast.text


def draw_toast(scene: Scene, context: Context, area: Area | None = None) -> None:
    """In this area, or along the bottom of the screen."""
    text = current_toast(scene, context)
    if not text or context.feedback.toast is None:
        return
    area = area or scene.area.cut_bottom(44)[0].centred(80 + 8.6 * len(text), 44)
    identity = context.feedback.toast.identity
    scene.box(area, BLACK, 14)
    scene.box(area, context.paints[identity].bright if identity else GOLD, 14, outline=2.5)
    angle = 180 if context.feedback.toast.for_spymasters and context.spymasters_opposite else 0
    scene.text(text, area.inset(9, 3), 17, WHITE, weight=800, angle=angle)
