"""A child's clue for Foxy: a picture, and then how many cards go with it."""

from functools import partial

from spytable.protocol.game import View
from spytable_display.child_prompts import Line, Prompt
from spytable_display.context import Context
from spytable_display.screens.children.pages import (
    Button,
    back_button,
    draw_bar,
    draw_button,
    name_cards_at_a_touch,
)
from spytable_display.screens.game.card_grid import BOARD_WIDTH, draw_small_board
from spytable_display.screens.game.picture_clues import draw_picked_clue, picture_clues
from spytable_display.screens.screen import GameScreen
from spytable_display.text.children import Say
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.scene import Scene
from spytable_display.ui.widgets import picture_button

COLUMNS, ROWS = 4, 3


class CluePicker(GameScreen):
    name = "kids-clues"
    pauses = False
    for_spymasters = True

    def __init__(self) -> None:
        self._first = 0

    def prompt(self, context: Context) -> Prompt:
        pick = Say.PICK_CLUE()._replace(points_at=("|".join(picture_clues()),))
        return Prompt((pick, Say.MORE_CLUES()))

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        more, area = _page(scene, context, view).cut_bottom(FINGER, 14)
        clues, cells = list(picture_clues().items()), area.cells(COLUMNS, ROWS, 6)
        for (word, clue), cell in zip(clues[self._first :], cells, strict=False):
            pick = partial(context.screens.open, ClueCount(word))
            picture_button(scene, word, cell.centred(cell.w, 140), *clue, pick)
        draw_button(
            scene, more.centred(200, FINGER), Button("more", ("turn",), "", self._turn, "main")
        )
        scene.default = "more"

    def _turn(self) -> None:
        self._first += COLUMNS * ROWS
        if self._first >= len(picture_clues()):
            self._first = 0


class ClueCount(GameScreen):
    name = "kids-how-many"
    pauses = False

    def __init__(self, word: str) -> None:
        self._word = word

    def prompt(self, context: Context) -> Prompt:
        return Prompt((Line(f"{picture_clues()[self._word][1]}."), Say.HOW_MANY()))

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        draw_picked_clue(scene, context, view, _page(scene, context, view), self._word)


def _page(scene: Scene, context: Context, view: View) -> Area:
    """Returns the room beside the board."""
    area = draw_bar(scene, context, back_button(context))
    board, area = area.cut_top(270, 14) if scene.portrait else area.cut_left(BOARD_WIDTH, 14)
    name_cards_at_a_touch(scene, context, view, draw_small_board(scene, context, view, board))
    scene.controls["menu"] = context.screens.close
    return area
