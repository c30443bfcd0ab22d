"""The stickers that the children have won."""

from functools import partial

from spytable.decks.pictures import find_recipe
from spytable.protocol.game import CardView
from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.screens.children.pages import BOOK, Button, back_button, draw_bar
from spytable_display.screens.screen import Screen
from spytable_display.text.children import Say
from spytable_display.text.language import _
from spytable_display.text.phrases import card_words
from spytable_display.ui.elements import Illustration
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Pager
from spytable_display.ui.scene import Scene, Target
from spytable_display.ui.theme import BLACK, CREAM, WHITE, Colour, mix

# In the order in which they are won, so never reorder them. After the last they come round again,
# in other colours. Each is a card of the children's deck, and so has a name in every language.
STICKERS = (
    "unicorn", "rocket", "dinosaur", "rainbow", "panda", "icecream", "crown", "dolphin", "robot",
    "butterfly", "fireengine", "lion", "balloon", "penguin", "castle", "strawberry", "octopus",
    "star", "giraffe", "train", "cupcake", "owl", "guitar", "turtle", "snowman", "koala",
    "helicopter", "parrot", "teddy", "whale", "kite", "tiger", "sun", "hedgehog", "bee", "heart",
)  # fmt: skip
COLOURS: tuple[Colour, ...] = (
    (255, 170, 196), (140, 208, 255), (255, 214, 92), (160, 226, 140), (200, 170, 255),
)  # fmt: skip
PER_PAGE = 18


def album_button(context: Context) -> Button:
    return Button("album", (BOOK,), _("Stickers"), partial(context.screens.open, Album()))


def draw_sticker(scene: Scene, area: Area, number: int) -> None:
    """The first is number 0."""
    disc, colour = area.square(), COLOURS[number % len(COLOURS)]
    scene.box(disc, mix(colour, BLACK, 0.35), disc.w / 2)
    scene.box(disc.inset(2), WHITE, disc.w / 2 - 2)
    scene.box(disc.inset(disc.w * 0.07), colour, disc.w * 0.43)
    emoji, tilt = _sticker(number)[1], (-8, 6, -3, 9)[number % 4]
    scene.place(Illustration(emoji), disc.inset(disc.w * 0.19), angle=tilt)


def _sticker(number: int) -> tuple[CardView, str]:
    card_id = f"kids-{STICKERS[number % len(STICKERS)]}"
    recipe = find_recipe(card_id)
    assert recipe is not None
    card = recipe.card(card_id).card
    return CardView(card.id, None, card.kind, card.label), recipe.drawings[0].emoji


class Album(Screen):
    name = "album"

    def __init__(self) -> None:
        self._pager = Pager()

    def prompt(self, context: Context) -> Prompt:
        return Prompt((Say.STICKERS(), Say.GO_BACK()))

    def draw(self, scene: Scene, context: Context) -> None:
        area = draw_bar(scene, context, back_button(context))
        won = context.state.album.stickers
        footer, above = area.cut_bottom(FINGER)
        latest = max(0, won - 1) // PER_PAGE * PER_PAGE  # the book opens at that page
        first = latest - self._pager.draw(scene, footer, won, PER_PAGE).start
        sheet = above if won > PER_PAGE else area
        scene.box(sheet, CREAM, 18)
        cells = sheet.inset(12).cells(*((3, 6) if scene.portrait else (6, 3)))
        for number, cell in enumerate(cells, first):
            if number < won:
                draw_sticker(scene, cell, number)
                name = partial(context.guide.say, card_words(_sticker(number)[0]))
                scene.add(Target(f"sticker-{number}", cell, name, in_ring=False))
            else:
                empty = cell.square().inset(6)
                scene.box(empty, mix(CREAM, BLACK, 0.15), empty.w / 2, outline=3)
        scene.default = "back"
        scene.controls["menu"] = context.screens.close
