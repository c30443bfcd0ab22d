"""The showing of a guess: its card grows, is held up, turns, and is laid down again.

The engine sets the pace. Until the card turns, `context.state` is the state from before the guess,
so nothing that is drawn from it can give the result away.
"""

import math
from copy import copy
from functools import partial

from msgspec.structs import replace

from spytable.protocol.commands import Skip
from spytable.protocol.game import Identity, View
from spytable.protocol.state import Suspense
from spytable_display.board_state import ShownGuess
from spytable_display.context import Context
from spytable_display.screens.game.announcements import announcements, skip_on_any_input
from spytable_display.screens.game.board_layout import BoardLayout, board_layout, held_up
from spytable_display.screens.game.card_grid import (
    card_of,
    cover_in_game,
    ease,
    face_of,
    plain,
)
from spytable_display.screens.screen import GameScreen, Screen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.elements import Emblem, Placed
from spytable_display.ui.geometry import Area
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import BLACK, CREAM, GOLD, Paint

GROW_SECONDS = 0.35  # and as long to be laid down
STILL_SECONDS = 0.6  # then it trembles, for as long as the hold lasts
HALF_TURN_SECONDS = 0.2
BURST_SECONDS = 0.55
SPARKS = 12
DIM = 0.2
_PLACE = Paint(BLACK, GOLD, GOLD)


def showing(context: Context, board: Screen) -> Screen:
    """The board, or whatever must be seen before it."""
    guess, waiting = context.board.guess, context.board.announcements
    if guess and not (waiting and guess.find == "assassin"):
        return GuessShown(board, guess)
    return waiting[0] if waiting else board


class GuessShown(GameScreen):
    """Drawn over a board, which leaves the cards to it."""

    name = "reveal"
    outlasts_moves = True

    def __init__(self, board: Screen, guess: ShownGuess) -> None:
        self._board, self._guess = board, guess

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        suspense, layout = context.state.suspense, board_layout(scene, context, view)
        assert suspense is not None
        self._board.draw(scene, context)
        skip_on_any_input(scene, partial(context.engine.send, Skip()))
        scene.likely.clear()
        stage = self._turned if suspense.turned else self._held
        stage(scene, context, view, layout, suspense)

    def _held(
        self, scene: Scene, context: Context, view: View, layout: BoardLayout, suspense: Suspense
    ) -> None:
        began, face = self._guess.stage_began, plain(view.cards[suspense.card])
        trembles, ends = began + GROW_SECONDS + STILL_SECONDS, began + suspense.seconds
        _draw_other_cards(scene, context, view, layout, suspense.card, began, (1, DIM))
        place = "?" if view.kids else phrases.place_name(view.grid, suspense.card)
        left = view.remaining[view.turn] if view.agents_left is None else view.agents_left
        if left == 1 and not view.kids:
            place = _("{place} · The last agent?").format(place=place)

        def at(now: float) -> Placed:
            force = 2 * suspense.seconds * ease(now, trembles, ends - trembles, power=1)
            shake = force * math.sin(now * 61), force / 2 * math.sin(now * 47)
            area, zoom = _place_and_zoom(layout, suspense.card, ease(now, began, GROW_SECONDS))
            # It stays edge on until the engine turns it.
            squeeze = 1 - ease(now, ends - HALF_TURN_SECONDS, HALF_TURN_SECONDS, power=0.5)
            return replace(scene.placed(face, area.moved(*shake), squeeze=squeeze), zoom=zoom)

        scene.animate_or_place(at, face, held_up(layout))
        _draw_caption(scene, layout, place, _PLACE)

    def _turned(
        self, scene: Scene, context: Context, view: View, layout: BoardLayout, suspense: Suspense
    ) -> None:
        guess, began = self._guess, self._guess.stage_began
        face = cover_in_game(context, card_of(view.cards[suspense.card]), guess.identity)
        leaves = began + suspense.seconds - GROW_SECONDS
        _draw_other_cards(scene, context, view, layout, suspense.card, leaves, (DIM, 1))
        if guess.find == "agent" and not scene.calm:
            _draw_sparks(scene, context, guess.identity, layout, began)
        verdict = phrases.verdict(guess.before, guess.identity, context.state.options.colours)

        def at(now: float) -> Placed:
            area, zoom = _place_and_zoom(layout, suspense.card, 1 - ease(now, leaves, GROW_SECONDS))
            squeeze = ease(now, began, HALF_TURN_SECONDS)
            return replace(scene.placed(face, area, squeeze=squeeze), zoom=zoom)

        scene.animate_or_place(at, face, held_up(layout))
        _draw_caption(scene, layout, verdict, context.paints[context.appearance(guess.identity)])


def prepare_what_follows(scene: Scene, context: Context, board: Screen) -> None:
    """Has the next stage drawn ahead while this one shows, so that no frame of it is late."""
    view, selected = context.state.view, context.engine.selection is not None
    about_to_guess = selected and view is not None and "guess" in view.legal
    if about_to_guess and not context.engine.selection_settled:
        # So large a card would hold up the cursor's next step.
        scene.redraw_in(context.engine.selection_settles_in)
    elif about_to_guess or context.board.guess or context.board.announcements:
        scene.following = partial(_draw_what_follows, context, board)


def _draw_what_follows(context: Context, board: Screen, scene: Scene) -> None:
    state, guess, later = context.state, context.board.guess, copy(context)
    later.engine, later.board = copy(context.engine), copy(context.board)
    if guess and guess.result.view and state.suspense and not state.suspense.turned:
        later.engine.state = replace(guess.result, suspense=replace(state.suspense, turned=True))
        later.board.announcements = announcements(guess.before, guess.result.view)
    elif guess or context.board.announcements:
        later.board.guess = None
        if not isinstance(showing(context, board), GuessShown):
            later.board.announcements = context.board.announcements[1:]
    elif state.view and (card := context.engine.selection) is not None:
        later.engine.state = replace(state, suspense=Suspense(card, False, 2, 2))
        later.board.guess = ShownGuess(state.view, state, "bystander", scene.now)  # never turned
    showing(later, board).draw(scene, later)


def _draw_other_cards(
    scene: Scene,
    context: Context,
    view: View,
    layout: BoardLayout,
    guessed: int,
    since: float,
    alphas: tuple[float, float],
) -> None:
    """They go from one alpha to the other, in a ripple from the guessed card."""
    origin, reach = layout.cards[guessed].centre, math.hypot(layout.grid.w, layout.grid.h)
    for index, (card, area) in enumerate(zip(view.cards, layout.cards, strict=True)):
        if index == guessed:
            scene.box(area, GOLD, area.h * 0.1, outline=3)
            continue
        was = scene.placed(face_of(context, card), area, alpha=alphas[0])
        will_be = replace(was, alpha=round(255 * alphas[1]))
        at = since + GROW_SECONDS * math.dist(origin, area.centre) / reach
        scene.animate_or_place(partial(_switch, was, at, will_be), was.element, area, DIM)


def _switch(was: Placed, at: float, will_be: Placed, now: float) -> Placed:
    return was if now < at else will_be


def _place_and_zoom(layout: BoardLayout, card: int, share: float) -> tuple[Area, float]:
    """Where a card is and its zoom, between its place, at a share of 0, and held up, at 1."""
    small, large, rest = layout.cards[card], held_up(layout), 1 - share
    (x, y), (to_x, to_y) = small.centre, large.centre
    return large.moved((x - to_x) * rest, (y - to_y) * rest), 1 - (1 - small.h / large.h) * rest


def _draw_caption(scene: Scene, layout: BoardLayout, text: str, paint: Paint) -> None:
    """Under the card, and above it too for the far side of a flat screen."""
    large = held_up(layout)
    height = min(72, (layout.grid.h - large.h) / (2 if layout.far_side else 1) - 10)
    row = Area(layout.grid.x, large.y + large.h + 6, layout.grid.w, height)
    row = row.centred(max(large.w, 22 * len(text)), height)
    far_row = row.moved(0, -large.h - height - 12)
    for area, angle in [(row, 0), (far_row, 180)] if layout.far_side else [(row, 0)]:
        scene.box(area, paint.fill, 16)
        scene.box(area, paint.bright, 16, outline=3)
        scene.text(text, area.inset(10, 2), 46, paint.ink, weight=900, angle=angle)


def _draw_sparks(
    scene: Scene, context: Context, identity: Identity, layout: BoardLayout, since: float
) -> None:
    """A team's shapes fly out from behind its agent."""
    large, colours = held_up(layout), (context.paints[identity].bright, GOLD, CREAM)

    def spark(number: int, now: float) -> Placed:
        flown, heading = ease(now, since, BURST_SECONDS), math.tau * (number + 0.5) / SPARKS
        reach = 0.28 + flown * (0.18 - 0.04 * (number % 2))
        across, down = math.cos(heading) * layout.grid.w, math.sin(heading) * layout.grid.h
        place = large.centred(34, 34).moved(across * reach, down * reach)
        return scene.placed(Emblem(identity, colours[number % 3]), place, alpha=1 - flown**12)

    for number in range(SPARKS):
        scene.animate(partial(spark, number), math.inf)
