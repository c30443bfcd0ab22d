"""The first question of a game: how many are playing?"""

from functools import partial

from spytable.protocol.game import Mode
from spytable.protocol.options import Options
from spytable_display.art import figures
from spytable_display.context import Context
from spytable_display.screens.children.alone_or_together import AloneOrTogether
from spytable_display.screens.help.diagrams import draw_seating
from spytable_display.screens.lobby.dealing import (
    open_game_night,
    prepare_deal,
    start_action,
)
from spytable_display.screens.lobby.options import GameOptions, modes_on_offer
from spytable_display.screens.lobby.seats import ComputerSeats
from spytable_display.screens.night.people import night_of
from spytable_display.screens.partners.keys import way_to_see
from spytable_display.screens.screen import Screen
from spytable_display.text import phrases
from spytable_display.text.language import _, ngettext
from spytable_display.text.phrases import ROBOT
from spytable_display.ui.elements import Illustration
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import page
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.theme import GOLD, STONE
from spytable_display.ui.widgets import button, picture_button, tile


class Players(Screen):
    name = "players"

    def draw(self, scene: Scene, context: Context) -> None:
        more, area = page(
            scene,
            context,
            _("How many are playing?"),
            _(
                "Choose the number at your table, and the cards are dealt.\n\n"
                "A spymaster knows which cards are whose, and gives clues. Operatives do not "
                "know, and guess."
            ),
        ).cut_bottom(56, 12)
        if context.panel_lit:
            seats, area = area.cut_top(40 if scene.portrait else 22, 8)
            text = _("Sit down first: spymasters by the key panel, everyone else opposite.")
            scene.text(text, seats, 17, GOLD)
        ways: dict[Mode, tuple[str, str, str]] = {
            "partners": ("2", _("Partners"), _("You both give clues, and you both guess.")),
            "coop": (
                "2",
                _("Together"),
                _("One gives clues, the rest guess, and you race the table. Any number can."),
            ),
            "three": (
                "3",
                _("Spymaster duel"),
                _("Two spymasters compete. One operative guesses for both."),
            ),
            "teams": (
                "4+",
                _("Two teams"),
                _("Each team picks a spymaster. The two sit together, facing the rest."),
            ),
        }
        offered = [mode for mode in ways if mode in modes_on_offer(context)]
        computer = context.table.computers and offered != ["three"]
        # Both games for two share a column. Partners leads, if each side can be shown its key.
        second_choice: Mode | None = None
        if {"partners", "coop"} <= set(offered):
            second_choice = "coop" if way_to_see(context, "blue") else "partners"
            offered.remove(second_choice)
        count = len(offered) + computer
        cells = area.cells(1, count, 10) if scene.portrait else area.cells(count, 1, 10)
        if computer:
            alone = "1", _("With the computer"), _("It takes any seat that you cannot fill.")
            seat_it = partial(context.screens.open, ComputerSeats())
            plan = _mode_tile(scene, "computer", cells.pop(0), seat_it, *alone)
            scene.place(Illustration(ROBOT), plan.centred(96, 96).square())
        for mode, cell in zip(offered, cells, strict=True):
            shared = second_choice and mode in ("partners", "coop")
            under, above = cell.cut_right(130, 6) if scene.portrait else cell.cut_bottom(FINGER, 6)
            plan = _mode_tile(
                scene, mode, above if shared else cell, start_action(context, mode), *ways[mode]
            )
            draw_seating(scene, context, plan, mode)
            if second_choice and shared:
                label, note = (
                    _("Or: {game}").format(game=ways[second_choice][1]),
                    _("One gives all the clues"),
                )
                note = note if second_choice == "coop" else ""
                start = start_action(context, second_choice)
                button(scene, second_choice, under, label, start, "light", size=17, note=note)
        options, note = (
            partial(context.screens.open, GameOptions()),
            _summary(context.state.options),
        )
        more, night = _draw_way_to_foxy(scene, context, more.centred(776, 56)).cells(2, 1, 10)
        button(scene, "more", more, _("More options"), options, note=note, size=18)
        night_button(scene, context, night)
        scene.default = offered[-1]
        counts = {"1": "computer"} | {ways[mode][0][0]: mode for mode in offered}
        scene.typed = partial(_choose_by_number, scene, counts)
        prepare_deal(scene, context)


def _draw_way_to_foxy(scene: Scene, context: Context, bar: Area) -> Area:
    """For a child who touched Play, the largest button. Returns the rest of the bar."""
    if context.state.attention != "attract":
        return bar
    place, rest = bar.cut_right(64 if scene.portrait else 186, 10)
    label, children = _("Children's game"), partial(context.screens.open, AloneOrTogether())
    picture_button(
        scene, "kids", place, figures.foxy("hello"), "" if scene.portrait else label, children
    )
    return rest


def _choose_by_number(scene: Scene, tiles: dict[str, str], typed: str) -> None:
    """Any digit from 4 up means two teams."""
    if typed.isdecimal() and (target := scene.targets.get(tiles.get(min(typed, "4"), ""))):
        target.action()


def night_button(scene: Scene, context: Context, area: Area) -> None:
    note = _("Names, teams and standings")
    if players := night_of(context).players:
        note = ngettext("{count} player", "{count} players", len(players))
    teams = partial(open_game_night, context)
    button(scene, "game-night", area, _("Game night"), teams, note=note, size=18)


def _mode_tile(
    scene: Scene, name: str, area: Area, action: Action, count: str, title: str, text: str
) -> Area:
    """Returns the room for its picture."""
    face, ink = tile(scene, name, area, action, "light")
    face = face.inset(9, 8)
    if scene.portrait:
        plan, face = face.cut_left(120, 10)
        number, face = face.centred(face.w, 150).cut_top(46, 0)
    else:
        number, face = face.centred(face.w, 330).cut_top(54, 0)
        plan, face = face.cut_top(face.h - (72 if name == "partners" else 118), 4)
    heading, face = face.cut_top(30, 0)
    scene.text(count, number, 48, ink, weight=1000)
    scene.text(title, heading, 21, ink, weight=900)
    scene.text(text, face, 15, STONE, top=True)
    return plan


def _summary(options: Options) -> str:
    if options.kids:
        grid = options.kids_grid.replace("x", "\N{MULTIPLICATION SIGN}")
        return "  ·  ".join([_("Children's game"), grid])
    words = [phrases.deck_name(options.deck), options.grid.replace("x", "\N{MULTIPLICATION SIGN}")]
    if options.assassin_ending:
        words.append(_("Assassin ending"))
    if options.timer != "off":
        words.append(_("Timer"))
    return "  ·  ".join(words)
