"""The attract screen, from which every sitting starts."""

import math
from functools import partial

from spytable.logo import LogoFile
from spytable.protocol.commands import Choose
from spytable.protocol.game import Identity
from spytable_display.art import figures
from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.screens.children.alone_or_together import AloneOrTogether
from spytable_display.screens.game.card_grid import covered
from spytable_display.screens.help.how_to_play import Help
from spytable_display.screens.help.tutorial import Tutorial
from spytable_display.screens.lobby.dealing import prepare_deal
from spytable_display.screens.lobby.new_game import Players
from spytable_display.screens.lobby.options import TableOptions, language_button
from spytable_display.screens.owner.menu import OwnerMenu
from spytable_display.screens.owner.pin import as_owner
from spytable_display.screens.owner.update import outcome_line
from spytable_display.screens.screen import Screen
from spytable_display.text.children import Say
from spytable_display.text.language import _
from spytable_display.ui.elements import CardFace, Illustration
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import draw_toast
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, GOLD, MIST
from spytable_display.ui.widgets import Style, button, icon_button, picture_button

DRIFT = 16  # points a second
# Each drifting card's tilt in degrees, and whose cast it is from, if it is not a picture.
_DRIFTING: tuple[tuple[int, Identity | None], ...] = (
    (-6, None), (4, "red"), (-3, None), (7, None), (-5, "blue"), (3, None), (-7, "assassin"),
    (5, None),
)  # fmt: skip


class Start(Screen):
    name = "start"

    def prompt(self, context: Context) -> Prompt | None:
        return Prompt((Say.START(),), only_if_stuck=True) if context.child_nearby else None

    def draw(self, scene: Scene, context: Context) -> None:
        credit, area = scene.area.cut_bottom(30 if scene.portrait else 16, 6)
        bar, area = area.cut_top(FINGER, 0)
        buttons, area = area.cut_bottom(280 if scene.portrait else 108, 10)
        words, drifting = area.cut_bottom(150 if scene.portrait else 108, 0)
        _draw_drifting_cards(scene, context, drifting)
        _draw_names(scene, context, words)
        _draw_buttons(scene, context, buttons)
        _draw_bar(scene, context, bar)
        draw_toast(scene, context, drifting.centred(560, 56))  # where it hides no button
        # Someone who cannot see the screen presses Menu and Confirm, and it is read aloud.
        scene.controls["menu"] = partial(context.screens.open, TableOptions(first="read_aloud"))
        prepare_deal(scene, context)
        line = _(
            "Ink cards are model-drawn. Colour drawings: OpenMoji, CC BY-SA 4.0. Type: Nunito. "
            "An unofficial fan project."
        )
        scene.text(line, credit, 11, MIST, weight=600)


def _draw_drifting_cards(scene: Scene, context: Context, area: Area) -> None:
    """Some of the next deal's cards, drifting by. The cast goes between them, and covers none."""
    side = min(170, area.h * 0.76)
    step = max(side * 1.16, (scene.whole.w + 2 * side) / len(_DRIFTING))
    now = 0 if scene.calm else scene.now
    pictures, number = map(CardFace, context.state.upcoming), context.state.game
    for index, (tilt, identity) in enumerate(_DRIFTING):
        face = covered(context, None, identity, number) if identity else next(pictures, None)
        x = (index * step - now * DRIFT) % (step * len(_DRIFTING)) - side * 1.3
        y = area.centre[1] - side / 2 + 7 * math.sin(x / 90)
        if face and x < scene.whole.w + side / 4:
            scene.place(face, Area(x, y, side, side), angle=tilt)
    if not scene.calm:
        scene.redraw_in(1 / 30)


def _draw_names(scene: Scene, context: Context, area: Area) -> None:
    table = context.table
    if table.logo:
        logo, area = area.centred(600, 108).cut_left(96, 14)
        scene.box(logo.square(), CREAM, 16)
        scene.place(Illustration(LogoFile.at(table.logo)), logo.square().inset(8))
    title, line = area.cut_top(76, 0)
    scene.text("Spytable", title, 62, CREAM, weight=1000)
    if table.name:
        scene.text(table.name, line, 24, GOLD, weight=800, top=True)
    else:
        scene.text(_("One word, many pictures. Find your agents first."), line, 19, MIST, top=True)


def _draw_buttons(scene: Scene, context: Context, area: Area) -> None:
    if scene.portrait:
        main, others = area.centred(400, area.h).cut_top(100, 14)
        left, right = others.cut_top(140)[0].cells(2, 1, 14)
    else:
        left, rest = area.centred(720, area.h).cut_left(190, 16)
        right, main = rest.cut_right(190, 16)
    view = context.state.view
    if view is not None and view.phase != "over" and (view.kids or not context.for_children):
        resume, main = main.cut_right(main.w * 0.42, 10)
        icon_button(
            scene,
            "resume",
            resume,
            "play",
            context.engine.resume,
            "plain",
            label=_("Resume"),
            size=34,
        )
    button(
        scene,
        "play",
        main,
        _("Play"),
        partial(context.screens.open, Players()),
        "main",
        size=min(44, main.w / 4.6),
    )
    children = partial(context.screens.open, AloneOrTogether())
    picture_button(scene, "kids", right, figures.foxy("hello"), _("Children's game"), children)
    learn = partial(context.screens.open, Tutorial())
    picture_button(scene, "learn", left, "\N{GRADUATION CAP}", _("Learn in a minute"), learn)
    scene.default = "resume" if "resume" in scene.targets else "play"


def _draw_bar(scene: Scene, context: Context, area: Area) -> None:
    language, area = area.cut_left(76)
    rules, area = area.cut_left(76)
    language_button(scene, context, language)
    icon_button(
        scene,
        "help",
        rules,
        "help",
        partial(context.screens.open, Help()),
        label=_("Rules"),
        size=20,
    )
    if context.settings.quit and context.settings.fullscreen and context.table.profile == "home":
        corner, area = area.cut_right(66)
        icon_button(scene, "quit", corner, "close", context.quit, label=_("Quit"), size=20)
    owner, area = area.cut_right(76)
    on = context.state.options.sound
    toggle = partial(context.engine.send, Choose({"sound": not on}))
    sound = area.cut_right(76)[0]
    icon_button(scene, "sound", sound, "sound" if on else "mute", toggle, label=_("Sound"), size=20)
    enter = partial(as_owner, context, OwnerMenu(context))
    news = outcome_line(context.state.errand)
    if context.state.notices:
        news = _("There is a message for the owner.")
    style: Style = "main" if news else "quiet"
    icon_button(scene, "owner", owner, "lock", enter, style, label=_("Owner"), size=20)
    scene.text(news, area.cut_right(76)[1].inset(6, 0), 15, GOLD, align="right")
