"""The rules, a picture to a page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from spytable.protocol.game import Identity
from spytable_display.context import Context
from spytable_display.screens.help.diagrams import draw_light_colours, draw_seats, draw_token
from spytable_display.screens.phones import phones_allowed, phones_button
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Pager, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, MIST, SLATE, WHITE
from spytable_display.ui.widgets import button, round_picture


class HelpPage(NamedTuple):
    title: str
    text: str
    picture: Callable[[Scene, Context, Area], None]

    def draw(self, scene: Scene, context: Context, area: Area) -> None:
        picture, words = area.cut_top(300, 16) if scene.portrait else area.cut_left(340, 28)
        title, text = words.centred(words.w, 320).cut_top(44, 6)
        self.picture(scene, context, picture)
        scene.text(self.title, title, 30, CREAM, weight=900, align="left")
        scene.text(self.text, text, 21, MIST, weight=600, align="left", top=True)


class Help(Screen):
    name = "help"

    def __init__(self) -> None:
        self._pager = Pager()

    def draw(self, scene: Scene, context: Context) -> None:
        pages = _pages(context.for_children)
        footer, area = page(scene, context, _("How to play"), None).cut_bottom(FINGER, 12)
        pages[self._pager.draw(scene, footer, len(pages), 1)[0]].draw(scene, context, area)


class WhereIsTheKey(Screen):
    """For the Key button of a table that keeps the key off its screen."""

    name = "key-is-on-the-panel"

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "The key says who hides behind each card. This table never shows it on the screen."
        )
        done, area = page(scene, context, _("The key"), hint).cut_bottom(56, 12)
        text = _(
            "The key is the small panel of lights on the spymasters' side of the table. Only they "
            "may look.\n\n"
            "Each light is one card. The gold corner marks the same card on the panel and the "
            "screen."
        )
        if context.key_missing:
            text = _("The key panel is out. Please tell the owner.")
        HelpPage(_("Look at the key panel"), text, draw_light_colours).draw(scene, context, area)
        if phones_allowed(context):
            phones, done = done.centred(520, 56).cells(2, 1, 12)
            phones_button(scene, context, phones, _("Use a phone"))
        button(scene, "done", done.centred(280, 56), _("Got it"), context.screens.close, "main")
        scene.default = "done"


def _pages(for_children: bool) -> list[HelpPage]:
    key = _(
        "Someone hides behind every card: an agent, a bystander or the assassin.\n\n"
        "The key panel has one light for each card. Agents glow in their team's colour, "
        "bystanders are dim, and the assassin blinks green. A covered card goes dark."
    )
    if for_children:
        key = _(
            "Someone hides behind every picture. Find the ones in your team's colour.\n\n"
            "The key panel has one light for each picture. Only the clue giver may look."
        )
    return [
        HelpPage(
            _("Take your seats"),
            _(
                "Make two teams. Each team picks one spymaster; everyone else is an operative.\n\n"
                "The spymasters sit together, where only they can see the key. "
                "The operatives sit opposite."
            ),
            draw_seats,
        ),
        HelpPage(_("Spymasters know the key"), key, draw_light_colours),
        HelpPage(
            _("One word, one number"),
            _(
                "Spymaster: find a word that links some of your agents' cards. Say it, "
                "then choose how many it fits.\n\n"
                "Zero warns that none of yours fit. Zero and No limit both let your team "
                "guess on for as long as they are right."
            ),
            _clue,
        ),
        HelpPage(
            _("Operatives guess"),
            _(
                "Choose a card, then Guess this. Guess at least once, and at most one more time "
                "than the clue's number.\n\n"
                "The first team to find all its agents wins."
            ),
            _outcomes,
        ),
        HelpPage(
            _("Keep a straight face"),
            _(
                "A clue is about what the cards mean, never where they lie or how they are "
                "spelt. It may not be a word on the table.\n\n"
                "Spymasters give nothing else away: no remarks, no faces, no pointing. "
                "If a clue breaks these rules, the other spymaster calls it invalid from the menu."
            ),
            partial(_drawing, "\N{ZIPPER-MOUTH FACE}"),
        ),
        HelpPage(
            _("With a keyboard"),
            _(
                "The arrows choose, and Enter confirms. Esc opens the menu, or goes back.\n\n"
                "A digit gives a clue, and letters begin its word. E ends the turn. Hold K to see "
                "the key. F1 explains any screen."
            ),
            partial(_drawing, "\N{KEYBOARD}"),
        ),
        HelpPage(
            _("About Spytable"),
            _(
                "An unofficial fan project that plays by the rules of Codenames: Pictures. "
                "It has none of the publisher's art or words.\n\n"
                "The ink cards and the translations are model-made. The colour drawings are by "
                "OpenMoji, under CC BY-SA 4.0. The type is Nunito, under the SIL Open Font License."
            ),
            partial(_drawing, "\N{SLEUTH OR SPY}"),
        ),
    ]


def _drawing(emoji: str, scene: Scene, context: Context, area: Area) -> None:
    round_picture(scene, area.centred(250, 250), emoji)


def _clue(scene: Scene, context: Context, area: Area) -> None:
    scene.box(area, SLATE, 16)
    cards, said = area.centred(300, 230).cut_top(140, 20)
    for emoji, cell in zip(("\N{SNAIL}", "\N{TURTLE}"), cards.cells(2, 1, 16), strict=True):
        round_picture(scene, cell, emoji)
    paint = context.paints["red"]
    scene.box(said, paint.fill, 16, lip=3)
    scene.text(_("SLOW · 2"), said, 38, paint.ink, weight=900)


def _outcomes(scene: Scene, context: Context, area: Area) -> None:
    scene.box(area, SLATE, 16)
    outcomes: dict[Identity, str] = {
        "red": _("Your agent: guess on"),
        "blue": _("Their agent: your turn ends"),
        "bystander": _("A bystander: your turn ends"),
        "assassin": _("A sleepyhead: your turn ends")
        if context.for_children
        else _("The assassin: you lose"),
    }
    rows = area.inset(18).centred(area.w, 264).cells(1, 4, 12)
    for (identity, text), row in zip(outcomes.items(), rows, strict=True):
        token, row = row.cut_left(row.h, 14)
        draw_token(scene, context, token, identity)
        scene.text(text, row, 18, WHITE, align="left")
