"""The moments that take the whole screen: the assassin, sudden death, and the end of a game."""

import math
from functools import partial
from random import Random
from typing import get_args

from spytable.protocol.commands import Skip
from spytable.protocol.game import TEAMS, Control, Identity, Team, View
from spytable_display.audio.sounds import Cue
from spytable_display.context import Context
from spytable_display.screens.game.card_grid import covered, ease
from spytable_display.screens.screen import GameScreen, Screen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.elements import CardFace, Emblem, Placed
from spytable_display.ui.geometry import Area
from spytable_display.ui.scene import Action, Scene, Target
from spytable_display.ui.theme import BLACK, CREAM, DANGER, GOLD, WHITE, Colour, mix

FLAKES = 24
CAST = 5  # figures in the last picture of a game


def announcements(before: View, view: View) -> list[Screen]:
    """What a move calls for, in order. The children's game has an ending of its own."""
    found = [before.find(identity) for identity in view.shown(before).values()]
    screens: list[Screen] = [Assassin()] if "assassin" in found else []
    if view.phase != before.phase and not view.kids:
        screens += [SuddenDeath()] if view.phase == "sudden_death" else []
        screens += [Ending()] if view.phase == "over" else []
    return screens


def skip_on_any_input(scene: Scene, skip: Action) -> None:
    """In place of all that could be pressed."""
    scene.targets = {"skip-ahead": Target("skip-ahead", scene.whole, skip, in_ring=False)}
    scene.controls = dict.fromkeys(get_args(Control), skip)
    scene.default = scene.typed = None
    scene.begins_word, scene.toast_shown = False, True


class Announcement(GameScreen):
    outlasts_moves = True
    seconds: float

    def __init__(self) -> None:
        self._began = math.inf

    def cue(self, view: View) -> Cue | None:
        raise NotImplementedError

    def show(self, scene: Scene, context: Context, view: View, began: float) -> None:
        raise NotImplementedError

    def update(self, context: Context, now: float) -> None:
        if self._began == math.inf:
            self._began = now
            if context.state.view and (cue := self.cue(context.state.view)):
                context.feedback.sound(cue)
        elif now >= self._began + self.seconds:
            self._end(context)

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        began = min(self._began, scene.now)
        self.show(scene, context, view, began)
        skip_on_any_input(scene, partial(self._end, context))
        scene.redraw_in(began + self.seconds - scene.now)

    def _end(self, context: Context) -> None:
        if self in context.board.announcements:
            context.board.announcements.remove(self)
        if context.board.guess:  # the assassin's card is not held up again
            context.board.guess = None
            context.engine.send(Skip())


def _draw_titles(
    scene: Scene, context: Context, title: str, text: str, colour: Colour = WHITE
) -> Area:
    """Returns the room for a picture. A flat screen has its titles on both sides."""
    flat = context.settings.flat
    height = (88 if flat else 116) * (1 if text else 0.7)
    room = scene.area.centred(scene.area.w, scene.area.w + height * (1 + flat))
    near, picture = room.cut_bottom(height)
    places = [near]
    if flat:
        far, picture = picture.cut_top(height)
        places.append(far)
    for area in places:
        with scene.turned_round(area, area is not near):
            first, second = area.cut_top(height * (0.7 if text else 1), 0)
            scene.text(title, first, 66, colour, weight=1000)
            scene.text(text, second, 26, WHITE, weight=800, top=True)
    return picture


def _figure(context: Context, identity: Identity, number: int = 0) -> CardFace:
    return covered(context, None, identity, context.state.game + number)


class Assassin(Announcement):
    name = "assassin"
    seconds = 2.8
    _OPENS, _SHUDDERS = 0.2, 0.9

    def cue(self, view: View) -> None:
        """It sounded as the card turned."""

    def show(self, scene: Scene, context: Context, view: View, began: float) -> None:
        scene.ground = BLACK
        area = _draw_titles(scene, context, _("The assassin!"), "").square()
        face = _figure(context, "assassin")

        def at(now: float) -> Placed:
            force = 16 * (1 - ease(now, began, self._SHUDDERS))
            shaken = area.moved(force * math.sin(now * 70), force / 2 * math.sin(now * 53))
            return scene.placed(face, shaken, squeeze=ease(now, began, self._OPENS))

        scene.animate_or_place(at, face, area)


class SuddenDeath(Announcement):
    name = "sudden-death"
    seconds = 3.0

    def cue(self, view: View) -> Cue:
        return "sudden_death"

    def show(self, scene: Scene, context: Context, view: View, began: float) -> None:
        scene.ground = DANGER
        advice = phrases.advice(view, context.state.options.colours)
        area = _draw_titles(scene, context, _("Sudden death"), advice, GOLD)
        # The assassin looms over a mark for each agent who is still out there.
        lost: list[Team] = [view.turn] * view.remaining[view.turn]
        if view.agents_left is not None:  # partners seek both sides' agents
            lost = [TEAMS[number % 2] for number in range(view.agents_left)]
        row, area = area.cut_bottom(46, 4)
        marks = row.centred(50 * len(lost), row.h).cells(max(1, len(lost)), 1, 4)
        for team, mark in zip(lost, marks, strict=False):
            scene.place(Emblem(team, context.paints[team].bright, hollow=True), mark.square())
        face, area = _figure(context, "assassin"), area.square()

        def beating(now: float) -> Placed:
            moment = (now - began) % 1
            beat = max(0, 1 - abs(moment - 0.1) / 0.1, 0.7 * (1 - abs(moment - 0.36) / 0.1))
            return scene.placed(face, area.moved(0, -10 * beat))

        scene.animate_or_place(beating, face, area)


class Ending(Announcement):
    name = "ending"
    seconds = 4.5

    def cue(self, view: View) -> Cue:
        return "lose" if view.all_lost else "win"

    def show(self, scene: Scene, context: Context, view: View, began: float) -> None:
        colours, team = context.state.options.colours, view.winner or view.turn
        teams: tuple[Identity, ...] = TEAMS if view.mode == "partners" else (team,)
        if view.all_lost:
            teams = (team,) if team == view.computer_team else ("bystander",)
        else:
            scene.ground = mix(context.paints[team].fill, BLACK, 0.5)
            if not scene.calm:  # first, so that it falls behind the faces and the words
                draw_confetti(scene, context, team, began, scene.whole)
        title, text = phrases.headline(view, colours), phrases.outcome(view, colours)
        area = _draw_titles(scene, context, title, text, WHITE if view.all_lost else GOLD)

        def entering(face: CardFace, place: Area, order: int, now: float) -> Placed:
            since = began + 0.12 * order
            hop = abs(math.sin((now - since) * 5)) * (1 - ease(now, since, 3, power=1))
            hopped = place.moved(0, 0 if view.all_lost else -26 * hop)
            return scene.placed(face, hopped, squeeze=ease(now, since, 0.25))

        places = _line_up(area, scene.portrait)[: 3 if teams == ("bystander",) else CAST]
        for order, place in reversed(list(enumerate(places))):
            face = _figure(context, teams[order % len(teams)], order)
            scene.animate_or_place(partial(entering, face, place, order), face, place)


def _line_up(area: Area, portrait: bool) -> list[Area]:
    """The leader's place, then pairs of smaller ones on either side."""
    leader = area.inset(0, 12).centred(area.w * (0.5 if portrait else 0.32), area.h).square()
    side = (area.w - leader.w) / (2 if portrait else 4) - 6
    small, near = leader.centred(side, side), (leader.w + side) / 2 + 6
    if portrait:
        shifts = [(way * near, row * (side / 2 + 4)) for row in (-1, 1) for way in (-1, 1)]
    else:
        shifts = [(way * (near + out * (side + 6)), 20) for out in (0, 1) for way in (-1, 1)]
    return [leader, *(small.moved(*shift) for shift in shifts)]


def draw_confetti(scene: Scene, context: Context, team: Team, began: float, over: Area) -> None:
    scatter = Random(context.state.game)
    colours = GOLD, context.paints[team].bright, CREAM

    def falling(flake: int, delay: float, pace: float, now: float) -> Placed:
        down, size = max(0, now - began - delay) * pace % 1, 16 + 7 * (flake % 3)
        x = over.x + (flake + 0.2) / FLAKES * over.w + 14 * math.sin(down * 9 + flake)
        place = Area(x, over.y + down * (over.h + size) - size, size, size)
        return scene.placed(Emblem(team, colours[flake % 3]), place)

    for flake in range(FLAKES):
        delay, pace = scatter.random() * 1.5, 0.35 + 0.3 * scatter.random()
        scene.animate(partial(falling, flake, delay, pace), math.inf)
