"""A line of text, and the keys that type it."""

from collections.abc import Callable
from functools import partial
from unicodedata import normalize

from spytable_display.geometry import Area
from spytable_display.language import _
from spytable_display.scene import ERASE, Scene
from spytable_display.theme import CREAM, NIGHT, STONE
from spytable_display.widgets import button, icon_button


class Field:
    def __init__(self, text: str, longest: int) -> None:
        self.text, self._longest = text, longest

    def type(self, text: str) -> None:
        if text == ERASE:
            self.text = self.text[:-1]
        elif text.isprintable():
            self.text = (self.text + text)[: self._longest]

    def draw(
        self, scene: Scene, area: Area, extra: str, *, capitals: bool = False, prompt: str = ""
    ) -> None:
        """`extra` is the keys besides the letters. `prompt` shows while it is empty."""
        field, keys = area.cut_top(54)
        erase, field = field.cut_right(84)
        scene.box(field, CREAM)
        if self.text:
            shown = self.text.upper() if capitals else self.text
            scene.text(shown, field.inset(10, 2), 32, NIGHT, weight=900)
        else:
            scene.text(prompt, field, 20, STONE)
        _draw_keys(scene, keys, extra, self.type if capitals else self._type_in_title_case)
        icon_button(scene, "erase", erase, "erase", partial(self.type, ERASE), "plain", size=30)
        scene.writing = True

    def _type_in_title_case(self, letter: str) -> None:
        """The screen's keys have no shift."""
        self.type(letter if self.text[-1:] in ("", " ") else letter.lower())


def _draw_keys(scene: Scene, area: Area, extra: str, typed: Callable[[str], object]) -> None:
    # Translators: the keyboard's rows, with any letters that your language adds.
    rows = _("QWERTYUIOP ASDFGHJKL ZXCVBNM").split()
    rows[-1] += extra
    if scene.portrait:  # ten keys abreast would each be narrower than a finger
        letters = "".join(
            sorted("".join(rows), key=lambda key: (not key.isalpha(), normalize("NFD", key)))
        )
        rows = [letters[start : start + 7] for start in range(0, len(letters), 7)]
    step = (area.w + 6) / max(map(len, rows))
    lines = area.centred(area.w, 76 * len(rows)).cells(1, len(rows), 6)
    for row, line in zip(rows, lines, strict=True):
        cells = line.centred(step * len(row) - 6, line.h).cells(len(row), 1, 6)
        for letter, cell in zip(row, cells, strict=True):
            label, size = (_("Space"), 13) if letter == " " else (letter, 24)
            press = partial(typed, letter)
            button(scene, f"letter-{letter}", cell, label, press, "quiet", size=size)
