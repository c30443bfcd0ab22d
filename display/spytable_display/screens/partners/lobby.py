"""Before a game of Partners: how this table shows each side its key, and the level."""

from collections.abc import Callable
from functools import partial

from spytable.protocol.commands import Choose, NewGame
from spytable.protocol.game import PARTNER_TURNS, Seat
from spytable_display.context import Context
from spytable_display.screens.help.diagrams import draw_seating
from spytable_display.screens.partners.keys import how_keys_are_seen, way_to_see
from spytable_display.screens.partners.lesson import PartnersLesson, rules_in_short
from spytable_display.screens.partners.marks import draw_record
from spytable_display.screens.screen import Screen
from spytable_display.text import phrases
from spytable_display.text.language import _, ngettext
from spytable_display.text.phrases import ROBOT
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, GOLD, SLATE
from spytable_display.ui.widgets import Style, button, picture_button, round_picture


class PartnersLobby(Screen):
    name = "partners"

    def __init__(self, deal: Callable[[NewGame], object], computers: tuple[Seat, ...] = ()) -> None:
        self._deal, self._computers = deal, computers

    def draw(self, scene: Scene, context: Context) -> None:
        options, alone = context.state.options, bool(self._computers)
        grid = options.grid if options.grid in PARTNER_TURNS else "5x4"
        buttons, area = page(scene, context, _("Partners"), rules_in_short()).cut_bottom(76, 12)
        pair, area = area.cut_top(280, 12) if scene.portrait else area.cut_left(280, 16)
        scene.box(pair, SLATE, 16)
        record, picture = pair.inset(12).cut_bottom(84)
        if alone:
            round_picture(scene, picture.centred(150, 150), ROBOT)
        else:
            draw_seating(scene, context, picture, "partners")
        draw_record(scene, context, record, grid, self._computers)

        level, words = area.cut_bottom(66)
        goal, keys = words.cells(1, 2, 0)
        text = _("Give each other clues, and find all your agents in {count} turns.")
        turns = PARTNER_TURNS[grid] + options.extra_turns
        scene.text(text.format(count=turns), goal, 26, CREAM, weight=900)
        if not alone:
            sides, keys = keys.cut_top(28, 0)
            names = phrases.side_names("red", options.colours)
            scene.text(
                _("One of you is {side}, the other {other}.").format(**names), sides, 20, GOLD
            )
        scene.text(how_keys_are_seen(context, alone), keys.inset(8, 0), 20, GOLD, top=True)
        _draw_levels(scene, context, level, PARTNER_TURNS[grid])

        learn, play = buttons.cut_left(pair.w if not scene.portrait else buttons.w / 2, 16)
        lesson = partial(context.screens.open, PartnersLesson())
        picture_button(scene, "learn", learn, "\N{GRADUATION CAP}", _("Learn in a minute"), lesson)
        if way_to_see(context, "red" if alone else "blue"):
            game = NewGame(grid, "partners", kids=False, computers=self._computers)
            button(scene, "deal", play, _("Play"), partial(self._deal, game), "main", size=30)
        else:
            button(scene, "deal", play, _("Back"), context.screens.close)
        scene.default = "deal"


def _draw_levels(scene: Scene, context: Context, area: Area, fewest_turns: int) -> None:
    levels = {2: _("Easy"), 1: _("Medium"), 0: _("Hard")}
    for (extra, name), cell in zip(levels.items(), area.cells(3, 1), strict=True):
        style: Style = "light" if extra == context.state.options.extra_turns else "quiet"
        turns = ngettext("{count} turn", "{count} turns", fewest_turns + extra)
        choose = partial(context.engine.send, Choose({"extra_turns": extra}))
        button(scene, f"extra-turns-{extra}", cell, name, choose, style, note=turns)
