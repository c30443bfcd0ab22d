"""Looking back: the earlier clues, and the recap of a finished game."""

from functools import partial

import msgspec

from spytable.protocol.game import Turn, View
from spytable_display.context import Context
from spytable_display.render.cards import KEY_BAND
from spytable_display.screens.game.board_layout import board_layout, without_tallies
from spytable_display.screens.game.card_grid import (
    card_of,
    draw_places,
    face_of,
    ring,
    with_identity,
)
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.elements import Emblem
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Pager, explain, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import GOLD, MIST, NIGHT, SLATE
from spytable_display.ui.widgets import banner, button, icon_button

CLUE_ROW = 78


class Clues(GameScreen):
    name = "clues"
    pauses = False
    outlasts_moves = True

    def __init__(self) -> None:
        self._pager = Pager()

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        area = page(
            scene,
            context,
            _("Earlier clues"),
            _(
                "Each clue is shown with the cards that were guessed on it.\n\n"
                "Tip: a clue with fewer agents found than its number still points at cards on the "
                "table."
            ),
        )
        scene.default = "back"
        turns = [turn for turn in reversed(view.turns) if turn.number is not None]
        if not turns:
            scene.text(_("No clue has been given yet."), area, 20, MIST)
            return
        footer, area = area.cut_bottom(FINGER)
        per_page = int((area.h + 6) // (CLUE_ROW + 6))
        for index in self._pager.draw(scene, footer, len(turns), per_page):
            row, area = area.cut_top(CLUE_ROW, 6)
            _draw_turn(scene, context, view, turns[index], row)


def _draw_turn(scene: Scene, context: Context, view: View, turn: Turn, area: Area) -> None:
    paint = context.paints[turn.team]
    scene.box(area, SLATE)
    words, area = area.inset(10, 5).cut_left(max(200, area.w * 0.36))
    mark, words = words.cut_left(26)
    clue, end = words.cut_top(36, 0)
    why = phrases.turn_end(turn, view, context.state.options.colours)
    scene.place(Emblem(turn.team, paint.bright), mark.square())
    clue_area = clue if why else words
    scene.text(phrases.clue_text(turn), clue_area, 22, paint.bright, weight=900, align="left")
    scene.text(why, end, 13, MIST, align="left", top=True)
    _draw_guessed(scene, context, view, turn, area)


def _draw_guessed(scene: Scene, context: Context, view: View, turn: Turn, area: Area) -> None:
    """The turn's cards in a row, framed by who they were."""
    step = min(area.h + 4, area.w / max(1, len(turn.cards)))
    for order, index in enumerate(turn.cards):
        card = view.cards[index]
        face = with_identity(context, card_of(card), view.met(turn, index))
        scene.place(face, Area(area.x + order * step, area.y, step - 4, area.h).square())


class Recap(GameScreen):
    name = "recap"

    def __init__(self) -> None:
        self._step = 0

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        layout = without_tallies(board_layout(scene, context, view))
        colours = context.state.options.colours
        steps = _steps(view)
        turn = view.turns[steps[self._step]]
        draw_places(scene, layout, view.grid)
        later = {card for turn in view.turns[steps[self._step] + 1 :] for card in turn.cards}
        for index, (card, area) in enumerate(zip(view.cards, layout.cards, strict=True)):
            if index in turn.cards:
                scene.place(with_identity(context, card_of(card), view.met(turn, index)), area)
            elif index in turn.meant:
                scene.place(with_identity(context, card_of(card), turn.team), area)
            else:
                then = msgspec.structs.replace(card, cover=None) if index in later else card
                scene.place(face_of(context, then), area, alpha=0.55)
        for order, index in enumerate(turn.cards, 1):
            ring(scene, layout.cards[index])
            badge = _band(layout.cards[index]).cut_right(19)[0]
            scene.box(badge, GOLD, 7)
            scene.text(str(order), badge, 14, NIGHT, weight=900)
        for index in turn.meant:
            tag = _band(layout.cards[index]).cut_right(19 * (index in turn.cards), 1)[1]
            scene.box(tag, NIGHT, 7)
            scene.text(_("Meant"), tag, 13, GOLD, weight=800)

        last = self._step == len(steps) - 1
        lines = (
            _("Turn {turn} of {turns}").format(turn=self._step + 1, turns=len(steps)),
            phrases.clue_text(turn, view.kids),
            phrases.outcome(view, colours) if last else phrases.turn_end(turn, view, colours),
        )
        hint = _(
            "The arrows step through the turns. Gold numbers show the cards that were guessed, "
            "in order. If the computer gave the clue, the cards that it meant are marked.\n\n"
            "Tip: now spymasters may say what they had in mind."
        )
        ask = partial(explain, context, _("Recap"), hint)
        banner(scene, layout.header, context.paints[turn.team], turn.team, lines, ask)

        arrows, listing = layout.body.cut_bottom(60)
        scene.box(listing, SLATE, 14)
        _draw_card_names(scene, view, turn, listing.inset(10, 6))
        back, forth = partial(self._go, view, -1), partial(self._go, view, 1)
        left, right = arrows.cells(2, 1)
        icon_button(scene, "earlier", left, "previous", back, "plain" if self._step else "off")
        icon_button(scene, "later", right, "next", forth, "off" if last else "main")
        button(scene, "back", layout.tools, _("Done"), context.screens.close)
        scene.controls.update(
            {
                "previous": back,
                "next": forth,
                "confirm": context.screens.close,
                "menu": context.screens.close,
            }
        )

    def _go(self, view: View, step: int) -> None:
        self._step = min(len(_steps(view)) - 1, max(0, self._step + step))


def _steps(view: View) -> list[int]:
    """The turns to step through. A spymaster's pick only shows as one more cover."""
    return [at for at, turn in enumerate(view.turns) if turn.end != "covered"]


def _band(card: Area) -> Area:
    """Under a framed card's picture."""
    return card.cut_bottom(min(card.w, card.h) * KEY_BAND)[0].inset(3, 0.5)


def _draw_card_names(scene: Scene, view: View, turn: Turn, area: Area) -> None:
    if not turn.cards:
        scene.text(_("No card was guessed."), area, 16, MIST)
        return
    listed = turn.cards[: int(area.h // 36)]  # the rest are numbered on the board
    rows = area.centred(area.w, 48 * len(listed)).cells(1, len(listed), 8)
    for order, (card, row) in enumerate(zip(listed, rows, strict=True), 1):
        number, label = row.cut_left(20, 6)
        scene.text(str(order), number, 17, GOLD, weight=900)
        scene.text(phrases.card_name(view.cards[card]), label, 15, align="left")
