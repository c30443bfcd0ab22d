"""Giving a clue: the panel of numbers beside the cards, and the keyboard for its word."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

from spytable.protocol.game import (
    HIGHEST_NUMBER,
    LONGEST_WORD,
    Clue,
    ClueNumber,
    ClueWord,
    Undo,
    View,
)
from spytable_display.context import Context
from spytable_display.screens.game.board_layout import BoardLayout
from spytable_display.screens.game.card_grid import BOARD_WIDTH, draw_small_board
from spytable_display.screens.game.picture_clues import PictureClue
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.text.writing import words_of
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import current_toast, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.text_field import TextField
from spytable_display.ui.theme import GOLD, MIST
from spytable_display.ui.widgets import button, icon_button, picture_button


def _draw_numbers(
    scene: Scene, cells: Sequence[Area], give: Callable[[ClueNumber], object]
) -> None:
    """Fills eleven cells."""
    for number, cell in zip(range(1, HIGHEST_NUMBER + 1), cells, strict=False):
        button(scene, f"clue-{number}", cell, str(number), partial(give, number), "light", size=27)
    zero, unlimited = cells[HIGHEST_NUMBER : HIGHEST_NUMBER + 2]
    button(scene, "clue-0", zero, "0", partial(give, 0), size=20, note=_("None fit"))
    no_limit = partial(give, "unlimited")
    icon_button(
        scene, "clue-unlimited", unlimited, "unlimited", no_limit, "plain", label=_("No limit")
    )


def _number_cells(area: Area, columns: int) -> list[Area]:
    """Eleven in the room of twelve: the last two have words on them, and are wider."""
    *digits, first, _between, last = area.cells(columns, 12 // columns, 6)
    return [*digits, *Area(first.x, first.y, last.x + last.w - first.x, first.h).cells(2, 1, 6)]


def _number_typed(character: str) -> ClueNumber | None:
    if character.isdecimal():
        return int(character)
    return "unlimited" if character in ("*", "+") else None


def _let_letters_begin_the_word(
    scene: Scene, context: Context, give: Callable[[ClueNumber], object] | None = None
) -> None:
    """With `give`, a typed number is a clue with no word."""

    def typed(character: str) -> None:
        if give and (number := _number_typed(character)) is not None:
            give(number)
        elif character.isalnum():
            context.screens.open(Keyboard(character))

    scene.typed, scene.begins_word = typed, True


class Keyboard(GameScreen):
    name = "keyboard"
    pauses = False
    for_spymasters = True

    def __init__(self, word: str = "") -> None:
        self._field = TextField(word, LONGEST_WORD)
        self._finished: str | None = None  # the word, once Enter or Space has ended it

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        title, hint = (
            _("The clue's word"),
            _(
                "Typing the word is for the table to remember it, and for a computer to guess on "
                "it. It may not be a word that lies on the table."
            ),
        )
        extra, words = " -" if view.rules.compounds else "", words_of(view)
        keys_height = self._field.keys_height(scene, extra, words)
        if scene.portrait:
            field, area = page(scene, context, title, hint).cut_top(54)
            finish, area = area.cut_bottom(140, 4)
            keys, board = area.cut_bottom(keys_height)
        else:
            keys, area = scene.area.cut_bottom(keys_height)
            board, beside = area.cut_left(max(BOARD_WIDTH, area.w - 460), 6)
            field, finish = page(scene, context, title, hint, beside).cut_top(54, 4)
        draw_small_board(scene, context, view, board)
        self._field.draw(scene, field, extra, board=words, prompt=_("Type the word"), keys=keys)

        finish, note = finish.cut_bottom(110, 2)
        warning = current_toast(scene, context) or phrases.form_warning(self._field.text, view)
        if view.phase == "clue":
            advice = _("Then choose how many cards it fits")
            if scene.last_input == "keyboard":  # where a digit is part of the word
                advice = _("Then press Enter, and type how many cards it fits")
            if self._finished == self._field.text:
                warning = warning or _("How many cards does it fit? Type or choose the number.")
            _draw_numbers(scene, _number_cells(finish, 6), partial(self._give, context))
            scene.typed, scene.nothing_chosen = partial(self._type, context, view), self._finish
        else:
            advice = _("Written clues are kept under Clues")
            done = finish.centred(280, 60)
            if view.undoes and view.undoes.type == "clue" and "undo" in view.legal:
                undo, done = finish.centred(400, 60).cells(2, 1)
                take_back = partial(context.engine.play, Undo())
                button(scene, "undo", undo, _("Take the clue back"), take_back, size=17)
            button(scene, "done", done, _("Done"), partial(self._add, context), "main")
            scene.typed, scene.default = self._field.type, "done"
        scene.text(warning or advice, note, 16, GOLD if warning else MIST)

    def _type(self, context: Context, view: View, character: str) -> None:
        number = _number_typed(character)
        if number is not None and self._finished == self._field.text:
            self._give(context, number)
        elif character == " " and not view.rules.compounds:
            self._finish()
        else:
            self._finished = None
            self._field.type(character)

    def _finish(self) -> None:
        self._finished = self._field.text

    def _give(self, context: Context, number: ClueNumber) -> None:
        context.engine.play(Clue(number, self._field.text or None))

    def _add(self, context: Context) -> None:
        if self._field.text.strip():
            context.engine.play(ClueWord(self._field.text))
        else:
            context.screens.close()


def draw_clue_pad(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    give = partial(_give_clue, context)
    with _for_the_clue_giver(scene, context, layout):
        # Word, which commits nothing, lies where the last guess was confirmed.
        cut = layout.body.cut_top if context.spymasters_opposite else layout.body.cut_bottom
        word, numbers = cut(max(FINGER, min(58, layout.body.h - 3 * (FINGER + 6))), 6)
        _draw_numbers(scene, _number_cells(numbers, 4), give)
        write = partial(context.screens.open, Keyboard())
        icon_button(scene, "word", word, "write", write, "plain", label=_("Word"))
    _let_letters_begin_the_word(scene, context, give)


def draw_word_entry(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    """A computer guesses, so it needs the clue's word."""
    with _for_the_clue_giver(scene, context, layout):
        typed, picked = layout.body.cells(1, 2)
        write = partial(context.screens.open, Keyboard())
        picture_button(scene, "word", typed, "\N{KEYBOARD}", _("Type the clue"), write)
        pick, label = partial(context.screens.open, PictureClue()), _("Pick it from pictures")
        picture_button(scene, "picture-clue", picked, "\N{FRAME WITH PICTURE}", label, pick)
    scene.default = "word"
    _let_letters_begin_the_word(scene, context)


def _for_the_clue_giver(
    scene: Scene, context: Context, layout: BoardLayout
) -> AbstractContextManager[None]:
    """The panel faces them across a flat screen."""
    return scene.turned_round(layout.body, context.spymasters_opposite)


def _give_clue(context: Context, number: ClueNumber) -> None:
    context.engine.play(Clue(number))
