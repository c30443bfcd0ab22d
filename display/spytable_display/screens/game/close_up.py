"""Cards shown large: one that somebody asks for, or each in turn."""

from functools import partial

from spytable.protocol.game import View, shape
from spytable_display.context import Context
from spytable_display.screens.game.board_layout import BoardLayout
from spytable_display.screens.game.card_grid import (
    card_of,
    face_of,
    picture_angle,
    plain,
    with_identity,
)
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER
from spytable_display.ui.pages import help_button, page
from spytable_display.ui.scene import Scene, Target
from spytable_display.ui.theme import GOLD, MIST
from spytable_display.ui.widgets import button, icon_button

SECONDS_A_CARD = 2.0


def enlarge(context: Context, card: int) -> None:
    close_up = CloseUp(card)
    context.screens.open(close_up)
    close_up.read_aloud(context)


def enlarge_on_touch(scene: Scene, context: Context, layout: BoardLayout) -> None:
    """A panel that has another use for a card replaces its target."""
    for index, area in enumerate(layout.cards):
        scene.add(Target(f"card-{index}", area, partial(enlarge, context, index), in_ring=False))


class CloseUp(GameScreen):
    """Anyone may look, at any time."""

    name = "close-up"
    pauses = False
    outlasts_moves = True

    def __init__(self, card: int) -> None:
        self._card = card

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        area, card, close = scene.area.inset(4), view.cards[self._card], context.screens.close
        if scene.portrait:
            large, side = area.cut_top(FINGER)[1].cut_top(area.w, 12)
        else:
            large, side = area.cut_left(area.h, 16)
            side = side.cut_top(FINGER)[1]
        angle = picture_angle(context)
        face = with_identity(context, card_of(card), card.cover)
        scene.place(face, large.square(), angle=angle)
        scene.add(Target(f"card-{self._card}", large, close, in_ring=False))

        done, side = side.cut_bottom(56)
        arrows, side = side.cut_bottom(56)
        place, words = side.centred(side.w, 200).cut_top(min(110, side.h * 0.55), 0)
        scene.text(
            phrases.place_name(view.grid, self._card), place, 88, GOLD, weight=900, angle=angle
        )
        if context.state.options.read_aloud:
            scene.text(phrases.card_name(card), words, 22, MIST)
        elif "clue" in view.legal and not view.computer_to_play:
            scene.text(
                _("Give the clue's number first. Then the guessing begins."), words, 19, MIST
            )
        back, forth = (partial(self._step, context, view, step) for step in (-1, 1))
        left, right = arrows.cells(2, 1)
        icon_button(scene, "earlier", left, "previous", back, "plain")
        icon_button(scene, "later", right, "next", forth, "plain")
        button(scene, "back", done, _("Done"), close, "main")
        scene.controls.update({"previous": back, "next": forth, "confirm": close, "menu": close})
        hint = _(
            "Looking at a card is never a guess. The arrows show the other cards.\n\n"
            "Tip: everyone sees which card a spymaster enlarges. Study shows them all in turn."
        )
        help_button(scene, context, _("A closer look"), hint)

    def read_aloud(self, context: Context) -> None:
        if (view := context.state.view) and context.state.options.read_aloud:
            context.feedback.speak(phrases.card_spoken(view, self._card, context.state.options))

    def _step(self, context: Context, view: View, step: int) -> None:
        self._card = (self._card + step) % len(view.cards)
        self.read_aloud(context)


def turn_pictures(context: Context) -> None:
    """They face the spymasters until the next move."""
    context.board.facing_spymasters = not context.board.facing_spymasters


class Study(GameScreen):
    name = "study"
    pauses = False
    outlasts_moves = True

    def __init__(self, began: float) -> None:
        self._began = began

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        area = page(
            scene,
            context,
            _("Study the cards"),
            _(
                "Every uncovered card is shown large in turn, so that nobody can tell which ones "
                "a spymaster cares about."
            ),
        )
        large, side = area.cut_top(area.w - 60, 12) if scene.portrait else area.cut_left(area.h, 20)
        uncovered = [index for index, card in enumerate(view.cards) if card.cover is None]
        # A computer's last guess may cover the last card while the tour runs.
        toured = uncovered or range(len(view.cards))
        step, into = divmod(scene.now - self._began, SECONDS_A_CARD)
        shown, following = (toured[(int(step) + ahead) % len(toured)] for ahead in (0, 1))
        angle = picture_angle(context)
        scene.place(plain(view.cards[shown]), large.square(), angle=angle)
        scene.prepare(card_of(view.cards[following]), large.square())
        scene.redraw_in(SECONDS_A_CARD - into)

        turn, side = side.cut_bottom(54)
        label, side = side.cut_top(28)
        scene.text(phrases.caption(view, shown, context.state.options), label, 22, angle=angle)
        columns, rows = shape(view.grid)
        cell = min(side.w / columns, side.h / rows)
        cells = side.centred(cell * columns, cell * rows).cells(columns, rows, 5)
        for card, place in zip(view.cards, cells, strict=True):
            scene.place(face_of(context, card), place, angle=angle)
        scene.box(cells[shown].inset(-4), GOLD, 9, outline=4.5)
        turn, larger = turn.cells(2, 1)
        button(scene, "turn", turn, _("Turn the cards"), partial(turn_pictures, context))
        button(scene, "enlarge", larger, _("Enlarge"), partial(enlarge, context, shown))
        scene.default = "back"
