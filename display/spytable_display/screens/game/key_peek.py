"""A peek at the key. Only this and `key_on_board` ever fetch it.

The display connects to `peek.sock` after a deliberate hold, and hangs up as the key is hidden.
"""

import math
from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict, replace

from spytable.bus.client import Link
from spytable.protocol.commands import PeekAt
from spytable.protocol.game import View, other
from spytable.protocol.state import KeyMessage, KeyState, Refused
from spytable_display.context import Context
from spytable_display.screens.game.board_layout import BoardLayout, board_layout, without_tallies
from spytable_display.screens.game.card_grid import (
    card_of,
    draw_places,
    face_of,
)
from spytable_display.screens.help.diagrams import draw_legend
from spytable_display.screens.phones import phones_allowed, phones_button
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import explain
from spytable_display.ui.scene import KEY_CONTROL, Action, Hold, Scene, Target
from spytable_display.ui.theme import GOLD, SLATE, WHITE, Paint
from spytable_display.ui.widgets import banner, button, notice, picture_button

HOLD_SECONDS = 0.7


class PeekText(NamedTuple):
    who: str
    look_away: str
    how: str
    way_out: str
    hint: str
    hold: str = ""  # the button's label, if not the usual one


class Peek(GameScreen):
    name = "look-away"
    outlasts_moves = True
    for_spymasters = True
    stays_seconds = 30
    only_while_held = False

    def __init__(self) -> None:
        self.link: Link[KeyMessage] | None = None
        self._key: str | None = None
        self._until = math.inf
        self._asked = False  # for this side's key
        self._tried = False  # the button has been pressed

    @property
    def shows_key(self) -> bool:
        return self._key is not None

    def words(self) -> PeekText:
        raise NotImplementedError

    def show(
        self, scene: Scene, context: Context, view: View, layout: BoardLayout, key: str
    ) -> None:
        raise NotImplementedError

    def prepare(self, scene: Scene, layout: BoardLayout) -> None:
        """Has the pictures that `show` will need fetched while the others look away."""
        for card in scene.secret_cards:
            scene.prepare(card, layout.cards[0])

    def leave(self) -> None:
        if self.link:
            self.link.close()
        self.link = self._key = None
        self._tried = False

    def update(self, context: Context, now: float) -> None:
        held = self.seconds_held(context.hold, now)
        if self.link is None and held >= HOLD_SECONDS:
            self.link = Link(context.places.peek_socket, KeyMessage, context.clock)
            self._until, self._asked = now + self.stays_seconds, False
        self.private = self.link is not None
        self._tried |= context.hold is not None and context.hold.name == "hold"
        let_go = self.only_while_held and not held
        if self.link and (now >= self._until or let_go or not context.state.offer.peek):
            context.screens.close()
        self._listen(context)
        if self._key is not None and not self.only_while_held:  # a new name would break the hold
            self.name = "key"

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        layout = without_tallies(board_layout(scene, context, view))
        if context.spymasters_opposite:
            layout = _opposite(layout, scene.whole)
        scene.secret_cards = tuple(card_of(card) for card in view.cards)
        scene.controls["menu"] = context.screens.close
        self.prepare(scene, layout)
        if self._key is None:
            self.ask_for_hold(scene, context, view, layout)
        else:
            self.show(scene, context, view, layout, self._key)
        if scene.hold or self.link:
            scene.redraw_in(0.2 if self._key else 0.02)

    def seconds_held(self, hold: Hold | None, now: float) -> float:
        return now - hold.since if hold and hold.name in ("hold", KEY_CONTROL) else 0

    def draw_ways_out(self, scene: Scene, context: Context, view: View, area: Area) -> None:
        button(scene, "back", area, self.words().way_out, context.screens.close)

    def draw_banner(
        self, scene: Scene, context: Context, layout: BoardLayout, what: str, advice: str
    ) -> None:
        lines = self.words().who, what, advice
        banner(scene, layout.header, Paint(SLATE, GOLD, GOLD), None, lines, self.help(context))

    def help(self, context: Context) -> Action | None:
        """None while a finger is keeping the key up: another touch would hide it."""
        return None if self.only_while_held and self._key else partial(self._explain, context)

    def time_left(self, scene: Scene) -> str:
        return _("It hides in {count} s").format(count=math.ceil(self._until - scene.now))

    def draw_while_held(
        self, scene: Scene, context: Context, layout: BoardLayout, title: str
    ) -> None:
        self.draw_banner(scene, context, layout, title, _("Let go to hide it"))
        scene.add(Target("hold", layout.body, lambda: None))

    def draw_until_hidden(
        self, scene: Scene, context: Context, layout: BoardLayout, title: str
    ) -> None:
        self.draw_banner(scene, context, layout, title, self.time_left(scene))
        button(scene, "hide", layout.tools, _("Hide the key"), context.screens.close, "main")
        scene.default = "hide"

    def _listen(self, context: Context) -> None:
        for message in self.link.receive() if self.link else ():
            if isinstance(message, KeyState) and message.game == context.state.game:
                self._key = message.key
            elif isinstance(message, Refused):
                context.complain(message)
        if self.link and self.side and not self._asked:
            self._asked = self.link.send(PeekAt(self.side)) is not None

    def _explain(self, context: Context) -> None:
        """Anybody may read along, so the key needs a new hold afterwards."""
        self.leave()
        self.name = Peek.name
        explain(context, _("The key"), self.words().hint)

    def ask_for_hold(self, scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
        words = self.words()
        # It faces those who must look away. In Partners, they are always across the table.
        across = context.spymasters_opposite or (context.settings.flat and self.side == "blue")
        with scene.turned_round(layout.grid, across):
            notice(scene, layout.grid, "\N{SEE-NO-EVIL MONKEY}", words.look_away, words.how)
        self.draw_banner(
            scene, context, layout, _("The key"), _("It shows who is behind each card")
        )
        body = layout.body
        if phones_allowed(context) and view.mode != "partners":  # which asks side by side
            phones, body = body.cut_bottom(FINGER)
            phones_button(scene, context, phones, _("Use a phone"))
        too_brief = self._tried and scene.hold is None
        self.draw_hold_button(
            scene, body, _("Hold it for a whole second") if too_brief else words.hold
        )
        self.draw_ways_out(scene, context, view, layout.tools)

    def draw_hold_button(self, scene: Scene, area: Area, label: str = "") -> None:
        label = label or _("Hold to see the key")
        picture_button(scene, "hold", area, "\N{KEY}", label, lambda: None, "main")
        scene.default = "hold"
        if held := self.seconds_held(scene.hold, scene.now):
            bar = area.inset(20, 10).cut_bottom(12)[0]
            scene.box(bar, SLATE, 6)
            done = round(min(1, held / HOLD_SECONDS) * 20) / 20
            scene.box(bar.inset(3).cut_left(6 + done * (bar.w - 12))[0], WHITE, 3)


def _opposite(layout: BoardLayout, screen: Area) -> BoardLayout:
    """Once the screen is turned to the spymasters, each part lies where it did on the board."""

    def across(area: Area) -> Area:
        return Area(screen.w - area.x - area.w, screen.h - area.y - area.h, area.w, area.h)

    parts = {name: across(part) for name, part in asdict(layout).items() if isinstance(part, Area)}
    return replace(layout, cards=tuple(map(across, layout.cards)), **parts)


def spymasters_text(how: str) -> PeekText:
    hint = _(
        "The key shows who hides behind each card, so only spymasters may see it. Once the "
        "others have looked away, keep a finger on the gold button.\n\n"
        "Tip: find the assassin first, then your own agents."
    )
    return PeekText(_("Spymasters only"), _("Operatives, look away!"), how, _("Back"), hint)


def draw_key(scene: Scene, context: Context, view: View, layout: BoardLayout, key: str) -> None:
    for card, letter, area in zip(view.cards, key, layout.cards, strict=True):
        scene.place(face_of(context, card, letter), area, alpha=0.22 if card.cover else 1)
    draw_places(scene, layout, view.grid)


class KeyWhileHeld(Peek):
    only_while_held = True
    pauses = False

    def words(self) -> PeekText:
        return spymasters_text(_("Spymasters: the key shows for as long as you hold the button."))

    def show(
        self, scene: Scene, context: Context, view: View, layout: BoardLayout, key: str
    ) -> None:
        draw_key(scene, context, view, layout, key)
        draw_legend(scene, context, layout.body)
        self.draw_while_held(scene, context, layout, _("The key"))


class KeyAtDeal(Peek):
    """At the deal. It stays, to free the hands."""

    def words(self) -> PeekText:
        how = _(
            "Spymasters: hold the button, and take a photo of the key. "
            "You can peek again whenever you like."
        )
        return spymasters_text(how)._replace(way_out=_("We have the key"))

    def show(
        self, scene: Scene, context: Context, view: View, layout: BoardLayout, key: str
    ) -> None:
        team = phrases.team_name(view.turn, context.state.options.colours)
        news = _("{team} starts").format(team=team)
        if rival := view.computer_team:
            team = phrases.team_name(other(rival), context.state.options.colours)
            news = _("{team}: you").format(team=team)
        draw_key(scene, context, view, layout, key)
        draw_legend(scene, context, layout.body)
        self.draw_until_hidden(scene, context, layout, news)
