"""Which seats the computer takes: the usual choices, or any that the players like."""

from functools import partial

from spytable.protocol.commands import NewGame
from spytable.protocol.game import OPERATIVES, SPYMASTERS, Mode, Role, Seat, Team
from spytable_display.context import Context
from spytable_display.screens.lobby.dealing import deal, start_action
from spytable_display.screens.lobby.options import modes_on_offer, setting_rows
from spytable_display.screens.screen import Screen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.text.phrases import ROBOT
from spytable_display.ui.elements import Emblem, Illustration
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import LargeChoice, draw_large_choices, draw_row, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import MIST, STONE
from spytable_display.ui.widgets import button, notice, tile

_SEATS: dict[Seat, tuple[Team, Role]] = {
    "red_spymaster": ("red", "spymaster"),
    "blue_spymaster": ("blue", "spymaster"),
    "red_operative": ("red", "operative"),
    "blue_operative": ("blue", "operative"),
}
_BLUE: tuple[Seat, ...] = ("blue_spymaster", "blue_operative")


class ComputerSeats(Screen):
    name = "computer"

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("The computer gives clues or guesses. It needs no network, and never cheats.")
        area = page(scene, context, _("With the computer"), hint)
        if not context.state.offer.computers:
            why = _("The computer cannot see these cards until the owner describes them.")
            if unknown := context.state.offer.unknown_words:
                why = _(
                    "The computer does not know these words: {words}. It reads English and the "
                    "table's language. Choose another deck or language."
                ).format(words="\u200e, ".join(unknown))
            notice(scene, area, "\N{SEE-NO-EVIL MONKEY}", "", why)
            return
        level, area = area.cut_bottom(66, 12)
        ways: list[tuple[str, Mode, tuple[Seat, ...], str, str, str]] = [
            (
                "guess",
                "coop",
                SPYMASTERS,
                "\N{WHITE UP POINTING BACKHAND INDEX}",
                _("You guess"),
                _("The computer gives the clues. Play alone, or all guess together."),
            ),
            (
                "give",
                "coop",
                OPERATIVES,
                "\N{SPEECH BALLOON}",
                _("You give clues"),
                _("The computer guesses what you mean."),
            ),
            (
                "partners",
                "partners",
                _BLUE,
                "\N{HANDSHAKE}",
                _("Partners"),
                _("You and the computer give each other clues."),
            ),
            (
                "against",
                "teams",
                _BLUE,
                ROBOT,
                _("Against it"),
                _("Two or more of you take on a computer team."),
            ),
        ]
        offered = [
            LargeChoice(name, emoji, title, text, start_action(context, mode, seats))
            for name, mode, seats, emoji, title, text in ways
            if mode in modes_on_offer(context)
        ]
        if "teams" in modes_on_offer(context):
            text = _("Two of you, each with a computer partner. Or choose any seats.")
            pick = partial(context.screens.open, SeatPicker())
            offered.append(LargeChoice("duel", "\N{CROSSED SWORDS}", _("Duel"), text, pick))
        draw_large_choices(scene, area, offered)
        rows = setting_rows(context, "computer")
        cells = level.centred(460 * len(rows), 66).cells(len(rows), 1)
        for row, cell in zip(rows, cells, strict=True):
            draw_row(scene, cell, row)
        scene.default = offered[0].name if offered else None


class SeatPicker(Screen):
    """It starts as a duel: two people give clues, each to a computer partner."""

    name = "seats"

    def __init__(self) -> None:
        self._computers: set[Seat] = set(OPERATIVES)

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "Two teams race to find their agents, and the computer takes any seat that you "
            "give it.\n\n"
            "For a fair duel, give it the same seat in both teams."
        )
        play, area = page(scene, context, _("Who sits where?"), hint).cut_bottom(68, 12)
        note, area = area.cut_top(28)
        scene.text(_("Choose a seat to swap a person and the computer."), note, 17, MIST)
        for seat, cell in zip(_SEATS, area.centred(720, 400).cells(2, 2, 12), strict=True):
            self._draw_seat(scene, context, seat, cell)
        game = NewGame(mode="teams", computers=tuple(sorted(self._computers)))
        start = partial(deal, context, game)
        button(scene, "deal", play.centred(320, 68), _("Play"), start, "main", size=28)
        scene.default = "deal"

    def _draw_seat(self, scene: Scene, context: Context, seat: Seat, area: Area) -> None:
        (team, role), computer = _SEATS[seat], seat in self._computers
        face, ink = tile(scene, seat, area, partial(self._swap, context, seat), "light")
        face = face.inset(12, 8)
        picture, words = face.cut_top(face.h - 70) if scene.portrait else face.cut_left(96)
        picture = picture.centred(90, 90).square()
        if computer:
            scene.place(Illustration(ROBOT), picture)
        else:
            scene.place(Emblem(team, context.paints[team].fill, features=ink), picture.inset(8))
        who, what = words.centred(words.w, 62).cut_top(34, 0)
        scene.text(_("The computer") if computer else _("A person"), who, 24, ink, weight=900)
        job = _("gives {team}'s clues") if role == "spymaster" else _("guesses for {team}")
        name = phrases.team_name(team, context.state.options.colours)
        scene.text(job.format(team=name), what, 17, STONE)

    def _swap(self, context: Context, seat: Seat) -> None:
        if self._computers ^ {seat} == set(_SEATS):
            context.feedback.show(_("Keep one seat for a person."))
        else:
            self._computers ^= {seat}
