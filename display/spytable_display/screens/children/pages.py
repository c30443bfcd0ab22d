"""What the children's pages have in common: Foxy, his words, and a few large pictures."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from spytable.protocol.commands import Choose
from spytable.protocol.game import View
from spytable_display.child_prompts import Line, Prompt
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.mixed_languages import plain_text
from spytable_display.text.phrases import card_words
from spytable_display.ui.elements import Icon, Illustration
from spytable_display.ui.foxy import MEADOW, draw_foxy
from spytable_display.ui.geometry import Area
from spytable_display.ui.scene import Action, Scene, Target
from spytable_display.ui.theme import CREAM, Colour
from spytable_display.ui.widgets import Style, icon_button, tile

HOUSE = "\N{HOUSE BUILDING}"
BOOK = "\N{OPEN BOOK}"
BUBBLE = "\N{LEFT SPEECH BUBBLE}"
CHILD = "\N{CHILD}"
BAR = 60


class Button(NamedTuple):
    """Each picture is an emoji, or the name of an icon."""

    name: str
    pictures: tuple[str, ...]
    label: str
    action: Action
    style: Style = "light"


def back_button(context: Context) -> Button:
    return Button("back", ("close",), "", context.screens.close, "plain")


def draw_button(scene: Scene, area: Area, button: Button, *, in_ring: bool = True) -> None:
    """The label is for grown-ups, and gives way where there is no room."""
    face, ink = tile(scene, button.name, area, button.action, button.style, in_ring=in_ring)
    face = face.inset(6, 4)
    if button.label and face.h > 90:
        words, face = face.centred(face.w, 190).cut_bottom(36, 0)
        scene.text(button.label, words, 18, ink, weight=800)
    side = min(130, face.h, face.w / len(button.pictures))
    cells = face.centred(side * len(button.pictures), side).cells(len(button.pictures), 1, 0)
    for picture, cell in zip(button.pictures, cells, strict=True):
        if picture.isascii():
            scene.place(Icon(picture, ink), cell.inset(side * 0.12))
        else:
            scene.place(Illustration(picture), cell.inset(side * 0.05))


def say_again(context: Context) -> None:
    if context.state.options.sound:
        context.guide.repeat()
    else:  # whoever touches a crossed-out speaker wants to hear
        context.engine.once_accepted(Choose({"sound": True}), context.guide.repeat)


def name_cards_at_a_touch(
    scene: Scene, context: Context, view: View, places: Sequence[Area]
) -> None:
    """A child who is thinking of a clue may not know what a picture is."""
    for index, (card, place) in enumerate(zip(view.cards, places, strict=True)):
        if card.cover is None:
            name = partial(context.guide.announce, Line(card_words(card)))
            scene.add(Target(f"name-{index}", place, name, in_ring=False))


def draw_caption(scene: Scene, context: Context, area: Area, colour: Colour, size: float) -> None:
    """What Foxy is saying, for those who cannot hear him. Then what he asked for first."""
    named = context.guide.named
    if line := next((line for line in named if line.points_at not in ((), ("repeat",))), None):
        named = (line,)
    scene.text(plain_text(named[0].text) if named else "", area, size, colour, weight=800)


def draw_bar(scene: Scene, context: Context, way_out: Button | None) -> Area:
    """A way out, Foxy's words and a speaker that repeats them. Returns the room below."""
    bar, rest = scene.area.inset(4).cut_top(BAR, 14)
    corner, bar = bar.cut_left(76)
    if way_out:
        draw_button(scene, corner, way_out)
    speaker, words = bar.cut_right(76)
    icon, again = "sound" if context.state.options.sound else "mute", partial(say_again, context)
    style: Style = "plain" if context.state.options.sound else "main"
    icon_button(scene, "repeat", speaker, icon, again, style, size=30)
    draw_caption(scene, context, words, CREAM, 21)
    return rest


def draw_page(
    scene: Scene, context: Context, buttons: Sequence[Button], way_out: Button | None
) -> Area:
    """Returns Foxy's place."""
    area = draw_bar(scene, context, way_out)
    foxy, area = area.cut_top(290, 16) if scene.portrait else area.cut_left(330, 18)
    scene.box(foxy, MEADOW, 24)
    draw_foxy(scene, foxy.inset(8).centred(330, 330), context.guide.mood)
    cells = area.cells(2 if len(buttons) > 2 else 1, 2, 16)
    if len(buttons) == 3:  # the first takes a whole row
        cells[:2] = [area.cut_top(cells[0].h)[0]]
    for button, cell in zip(buttons, cells, strict=False):
        draw_button(scene, cell, button)
    scene.default = buttons[0].name
    return foxy


class Question(Screen):
    """Two answers, of which the first changes nothing."""

    outlasts_moves = True

    def __init__(self, name: str, lines: Sequence[Line], no: Button, yes: Button) -> None:
        self.name, self._lines, self._no, self._yes = name, tuple(lines), no, yes

    def prompt(self, context: Context) -> Prompt:
        return Prompt(self._lines, "thinking")

    def draw(self, scene: Scene, context: Context) -> None:
        draw_page(scene, context, [self._no, self._yes], None)
        scene.commits.add(self._yes.name)
        scene.controls["menu"] = context.screens.close
