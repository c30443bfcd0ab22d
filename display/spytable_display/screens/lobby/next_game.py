"""After a game: the score, the next spymasters, and new cards or the same ones."""

from functools import partial

from spytable.protocol.game import TEAMS, View
from spytable_display.context import Context
from spytable_display.screens.lobby.dealing import deal_again
from spytable_display.screens.lobby.new_game import Players, night_button
from spytable_display.screens.night.people import night_of, spymaster_of
from spytable_display.screens.night.result import EveningResult, draw_sitting
from spytable_display.screens.partners.marks import draw_record
from spytable_display.screens.screen import GameScreen
from spytable_display.text.language import _
from spytable_display.ui.pages import page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import MIST
from spytable_display.ui.widgets import button, round_picture


class NextGame(GameScreen):
    name = "next-game"

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        area = page(
            scene,
            context,
            _("Next game"),
            _(
                "The next game has a new key, with new cards or the same ones. The score runs "
                "until you finish."
            ),
        ).centred(700, 560)
        choices, area = area.cut_bottom(164, 16)
        picture, area = area.centred(area.w, 290).cut_top(min(170, area.h - 104))
        title, text = area.cut_top(40, 2)
        if view.mode == "coop":
            round_picture(scene, picture, "\N{SLEUTH OR SPY}")
        elif view.mode == "partners":
            draw_record(scene, context, picture, view.grid, view.computers)
        else:
            draw_sitting(scene, context, picture.centred(360, 110))
        same_seats = view.computers or view.mode == "partners"
        heading = _("Once more?") if same_seats else _("Time for new spymasters")
        red, blue = (spymaster_of(night_of(context).players, team) for team in TEAMS)
        if named := red and blue and not same_seats and view.mode != "coop":
            heading = _("Next spymasters: {red} and {blue}").format(red=red, blue=blue)
        scene.text(heading, title, 28, weight=900)
        advice = {
            "teams": _("Each team passes the spymaster's seat to someone else."),
            "coop": _("Pass the spymaster's seat to someone else."),
            "three": _("The operative changes places with a spymaster."),
        }
        scene.text("" if same_seats or named else advice[view.mode], text, 17, MIST, top=True)

        deal = partial(deal_again, context, view)
        top, bottom = choices.cut_top(98, 10)
        new, same = top.cells(2, 1, 10)
        button(scene, "new-cards", new, _("New cards"), partial(deal, False), "main", size=25)
        again, note = partial(deal, True), _("with a new key")
        button(scene, "same-cards", same, _("Same cards"), again, "light", size=25, note=note)
        change, night, finish = bottom.cells(3, 1, 10)
        night_button(scene, context, night)
        button(
            scene, "change", change, _("Change the game"), partial(context.screens.open, Players())
        )
        button(
            scene,
            "finish",
            finish,
            _("We're finished"),
            partial(context.screens.open, EveningResult()),
        )
        scene.default = "new-cards"
