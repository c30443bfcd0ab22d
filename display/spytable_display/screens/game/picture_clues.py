"""Giving a clue with no typing: its word from pictures, and its number from dice."""

from collections.abc import Callable, Sequence
from functools import partial

from spytable.protocol.game import Clue, View
from spytable_display.context import Context
from spytable_display.screens.game.card_grid import BOARD_WIDTH, draw_small_board
from spytable_display.screens.screen import GameScreen
from spytable_display.text.language import _
from spytable_display.ui.elements import Icon
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import Choice, Pager, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.widgets import picture_button, round_picture, tile

_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8)}


def picture_clues() -> dict[str, tuple[str, str]]:
    """By the English for the word that is given: a drawing, and a label."""
    return {
        "animal": ("\N{PAW PRINTS}", _("Animal")),
        "bird": ("\N{BIRD}", _("Bird")),
        "fish": ("\N{FISH}", _("Fish")),
        "bug": ("\N{LADY BEETLE}", _("Bug")),
        "pet": ("\N{DOG FACE}", _("Pet")),
        "farm": ("\N{TRACTOR}", _("Farm")),
        "food": ("\N{FORK AND KNIFE WITH PLATE}", _("Food")),
        "fruit": ("\N{RED APPLE}", _("Fruit")),
        "vegetable": ("\N{CARROT}", _("Vegetable")),
        "sweet": ("\N{CANDY}", _("Sweet")),
        "drink": ("\N{CUP WITH STRAW}", _("Drink")),
        "kitchen": ("\N{COOKING}", _("Kitchen")),
        "water": ("\N{DROPLET}", _("Water")),
        "sea": ("\N{WATER WAVE}", _("Sea")),
        "sky": ("\N{CLOUD}", _("Sky")),
        "fly": ("\N{AIRPLANE}", _("Fly")),
        "night": ("\N{CRESCENT MOON}", _("Night")),
        "space": ("\N{ROCKET}", _("Outer space")),
        "hot": ("\N{FIRE}", _("Hot")),
        "cold": ("\N{SNOWFLAKE}", _("Cold")),
        "plant": ("\N{SEEDLING}", _("Plant")),
        "forest": ("\N{EVERGREEN TREE}", _("Forest")),
        "jungle": ("\N{PALM TREE}", _("Jungle")),
        "beach": ("\N{BEACH WITH UMBRELLA}", _("Beach")),
        "house": ("\N{HOUSE BUILDING}", _("House")),
        "school": ("\N{SCHOOL}", _("School")),
        "clothes": ("\N{T-SHIRT}", _("Clothes")),
        "toy": ("\N{TEDDY BEAR}", _("Toy")),
        "music": ("\N{MULTIPLE MUSICAL NOTES}", _("Music")),
        "sport": ("\N{SOCCER BALL}", _("Sport")),
        "tool": ("\N{HAMMER}", _("Tool")),
        "drive": ("\N{AUTOMOBILE}", _("Drive")),
        "light": ("\N{ELECTRIC LIGHT BULB}", _("Light")),
        "party": ("\N{PARTY POPPER}", _("Party")),
        "magic": ("\N{MAGIC WAND}", _("Magic")),
        "sleep": ("\N{SLEEPING FACE}", _("Sleep")),
    }


class PictureClue(GameScreen):
    name = "picture-clue"
    pauses = False
    for_spymasters = True

    def __init__(self) -> None:
        self._pager = Pager()

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        hint = _("Choose the picture that is most like some of your cards.")
        area = _page_with_board(scene, context, view, _("Pick a clue"), hint)
        clues = picture_clues().items()
        choices = [Choice(word, *clue, partial(_picked, context, word)) for word, clue in clues]
        for choice, cell in self._pager.share(scene, area, choices, lambda a: a.cells(4, 3, 6)):
            picture_button(scene, choice.name, cell.centred(cell.w, 140), *choice[1:])


def _picked(context: Context, word: str) -> None:
    context.feedback.speak(f"{picture_clues()[word][1]}. " + _("How many cards?"))
    context.screens.open(HowMany(word))


class HowMany(GameScreen):
    name = "how-many"
    pauses = False

    def __init__(self, word: str) -> None:
        self._word = word

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        hint = _("Choose as many dots as the clue has cards.")
        area = _page_with_board(scene, context, view, _("How many cards?"), hint)
        draw_picked_clue(scene, context, view, area, self._word)


def _page_with_board(scene: Scene, context: Context, view: View, title: str, hint: str) -> Area:
    if scene.portrait:
        board, area = page(scene, context, title, hint).cut_top(270)
    else:
        board, beside = scene.area.cut_left(BOARD_WIDTH, 6)
        area = page(scene, context, title, hint, beside)
    draw_small_board(scene, context, view, board)
    return area


def draw_picked_clue(scene: Scene, context: Context, view: View, area: Area, word: str) -> None:
    """One of the `picture_clues`, over the dice that give it."""
    from spytable.computer.lexicon import lexicon  # most games never need SQLite

    clue, dots = area.centred(380, area.h).cut_top(96, 12)
    picture, beside = clue.cut_left(96, 12)
    emoji, label = picture_clues()[word]
    round_picture(scene, picture, emoji)
    scene.text(label.upper(), beside, 34, weight=900, align="left")
    cells = dots.centred(380, 340).cells(2, 2, 12)
    scene.commits.update(f"clue-{number}" for number in _PIPS)
    said = lexicon(view.language).clue_for(word)
    draw_dots(scene, view, cells, lambda number: context.engine.play(Clue(number, said)))


def draw_dots(
    scene: Scene, view: View, cells: Sequence[Area], give: Callable[[int], object]
) -> None:
    """For those who count before they read: a die's face to each cell, up to the cards left."""
    cells = cells[: max(1, view.remaining[view.turn])]  # the assassin may be all that is left
    for number, cell in enumerate(cells, 1):
        face, ink = tile(scene, f"clue-{number}", cell, partial(give, number), "light")
        places = face.square().inset(min(face.w, face.h) * 0.14).cells(3, 3, 0)
        for place in _PIPS[number]:
            scene.place(Icon("dot", ink), places[place])
    digits = {str(number): number for number in range(1, len(cells) + 1)}
    scene.typed = lambda character: character in digits and give(digits[character])
