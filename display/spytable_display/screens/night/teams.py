"""The teams for the next game, and the ways to change them."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from spytable.protocol.game import TEAMS, Mode, Team, View, other
from spytable.protocol.night import Player, SetPlayers
from spytable_display.context import Context
from spytable_display.screens.lobby.options import modes_on_offer
from spytable_display.screens.night.people import WhoIsHere, draw_portrait, leaving, night_of
from spytable_display.screens.night.result import EveningResult
from spytable_display.screens.screen import Screen
from spytable_display.text import phrases
from spytable_display.text.language import _, ngettext
from spytable_display.ui.elements import Emblem
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import Choice, page
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.theme import GOLD, MIST
from spytable_display.ui.widgets import Style, button, notice, picture_button, tile

_ROWS = 5  # of people on a team
_MODE_FOR: dict[int, Mode] = {2: "partners", 3: "three"}


class GameNight(Screen):
    name = "game-night"

    def __init__(self, deal: Callable[[Mode], object]) -> None:
        self._deal = deal
        self._teams: dict[str, Team | None] = {}  # by name, as they were last shown
        self._moved: Player | None = None  # by the table, when somebody came or went

    def update(self, context: Context, now: float) -> None:
        players, before = night_of(context).players, self._teams
        self._teams = {player.name: player.team for player in players}
        if self._teams != before:
            moved = (each for each in players if before.get(each.name, each.team) != each.team)
            self._moved = next(moved, None) if self._teams.keys() != before.keys() else None

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "The table makes even teams, and names new spymasters after each game, so that all get "
            "a turn. Wins follow the person, whatever their team.\n\n"
            "Choose your name to swap, to be the spymaster or to leave."
        )
        area, players = page(scene, context, _("Game night"), hint), night_of(context).players
        bar, area = area.cut_bottom(124 if scene.portrait else 58)
        add = partial(context.screens.open, WhoIsHere())
        if not players:
            text = _("The table makes the teams, names the spymasters and counts who wins.")
            notice(scene, area, "\N{PARTY POPPER}", "", text)
            if last := night_of(context).last:
                again, bar = bar.centred(640, 58).cells(2, 1, 12)
                play_on = partial(context.engine.send, SetPlayers(last, play_on=True))
                note = _("With the last night's standings")
                button(scene, "play-on", again, _("Play on"), play_on, note=note)
            button(scene, "who", bar.centred(320, 58), _("Add the players"), add, "main")
            scene.default = "who"
            return
        foot, area = area.cut_bottom(40 if scene.portrait else 18, 4)
        self._draw_note(scene, context, foot.moved(0, 2))
        _draw_teams(scene, context, area, lambda player: context.screens.open(OnePlayer(player)))
        who, mix, standings, deal = bar.cells(2, 2) if scene.portrait else bar.cells(4, 1)
        button(scene, "who", who, _("Join or leave"), add, size=18)
        anew = SetPlayers(tuple(Player(each.name, badge=each.badge) for each in players), even=True)
        button(scene, "mix", mix, _("Mix the teams"), partial(context.engine.send, anew), size=18)
        result = partial(context.screens.open, EveningResult(so_far=True))
        button(scene, "standings", standings, _("Standings"), result, size=18)
        self._deal_button(scene, context, deal)

    def _draw_note(self, scene: Scene, context: Context, area: Area) -> None:
        mode, players = _mode(context), night_of(context).players
        guessers = [player.name for player in players if not player.spymaster]
        if self._moved and self._moved.team and mode == "teams":
            team = phrases.team_name(self._moved.team, context.state.options.colours)
            text = _("{name} moves to {team}, to keep the teams even.")
            scene.text(text.format(name=self._moved.name, team=team), area, 16, GOLD)
        elif mode == "three":
            text = _("A spymaster duel, in which {name} guesses for both. Choose a name to swap.")
            scene.text(text.format(name=guessers[0]), area, 16, GOLD)
        elif mode == "teams":
            scene.text(_("Two teams. Choose a name to swap."), area, 16, MIST)
        else:
            scene.text(_("You play together, and win or lose together."), area, 16, GOLD)

    def _deal_button(self, scene: Scene, context: Context, area: Area) -> None:
        mode = _mode(context)
        fewest = min(len(_members(context, team)) for team in TEAMS)
        if fewest < (2 if mode == "teams" else 1):
            why = _("Each team needs a spymaster, and somebody to guess.")
            button(scene, "deal", area, _("Deal"), partial(context.feedback.show, why), "off")
        else:
            button(scene, "deal", area, _("Deal"), partial(self._deal, mode), "main", size=25)
        scene.default = "deal"
        scene.commits.add("deal")


def _mode(context: Context) -> Mode:
    """The game for this many people, or else co-op, which suits any number."""
    mode, offered = _MODE_FOR.get(len(night_of(context).players), "teams"), modes_on_offer(context)
    if mode in offered:
        return mode
    return "coop" if "coop" in offered or context.state.options.kids else "teams"


def needs_another_game(context: Context, view: View) -> bool:
    """So many have come or gone that the last game's seats no longer suit them."""
    night = night_of(context)
    any_number = view.mode == "coop" or view.computers or not night.players
    return (
        not any_number and len(night.players) != len(night.playing) and _mode(context) != view.mode
    )


def _members(context: Context, team: Team) -> list[Player]:
    """The spymaster first."""
    members = (player for player in night_of(context).players if player.team == team)
    return sorted(members, key=lambda player: not player.spymaster)


def _draw_teams(
    scene: Scene, context: Context, area: Area, touched: Callable[[Player], object]
) -> None:
    wins = {score.name: score.wins for score in context.state.sitting_so_far.standings}
    for team, side in zip(
        TEAMS, area.cells(1, 2) if scene.portrait else area.cells(2, 1), strict=True
    ):
        paint, members = context.paints[team], _members(context, team)
        scene.box(side, paint.fill, 14)
        heading, side = side.inset(6, 4).cut_top(26, 2)
        emblem, heading = heading.inset(4, 0).cut_left(20, 6)
        scene.place(Emblem(team, paint.ink), emblem.square())
        name = phrases.team_name(team, context.state.options.colours)
        scene.text(name, heading, 21, paint.ink, weight=900, align="left")
        rows = min(_ROWS, int((side.h + 3) // 53))
        cells = side.cells(max(1, math.ceil(len(members) / rows)), rows, 3)
        for player, cell in zip(members, cells, strict=False):
            _draw_player(scene, player, wins.get(player.name, 0), cell, partial(touched, player))


def _draw_player(
    scene: Scene, player: Player, wins: int, area: Area, touched: Callable[[], object]
) -> None:
    style: Style = "main" if player.spymaster else "light"
    face, ink = tile(scene, f"player-{player.name}", area, touched, style)
    face, notes = face.inset(6, 2), []
    if face.w > 150:
        portrait, face = face.cut_left(40, 8)
        draw_portrait(scene, player, portrait)
    if player.spymaster:
        notes.append(_("Spymaster"))
    if wins and (face.w > 200 or not notes):
        notes.append(ngettext("{count} win", "{count} wins", wins))
    if notes:
        note, face = face.cut_right(150) if face.w > 280 else face.cut_bottom(16, 0)
        scene.text("  ·  ".join(notes), note, 15, ink, align="right" if note.h > 16 else "left")
    scene.text(player.name, face, 22, ink, weight=900, align="left")


class OnePlayer(Screen):
    name = "player"

    def __init__(self, player: Player) -> None:
        self._player = player

    def draw(self, scene: Scene, context: Context) -> None:
        me, players = self._player, night_of(context).players
        hint = _("These choices are for the next game. Whoever leaves keeps their wins.")
        area = page(scene, context, me.name, hint)
        rivals = other(me.team or "red")
        leading = (replace(p, spymaster=p == me) if p.team == me.team else p for p in players)
        moved = (replace(p, team=rivals, spymaster=False) if p == me else p for p in players)
        move = _("Move to {team}").format(
            team=phrases.team_name(rivals, context.state.options.colours)
        )

        def send(command: SetPlayers) -> Action:
            return partial(context.engine.once_accepted, command, context.screens.close)

        swap = partial(context.screens.open, Swap(me))
        choices = [
            Choice(
                "lead", "\N{SLEUTH OR SPY}", _("Be the spymaster"), send(SetPlayers(tuple(leading)))
            ),
            Choice("swap", "\N{HANDSHAKE}", _("Swap with somebody"), swap),
            Choice("move", "\N{RUNNER}", move, send(SetPlayers(tuple(moved)))),
            Choice("leave", "\N{WAVING HAND SIGN}", _("Leave"), send(leaving(context, me))),
        ]
        for choice, cell in zip(choices, area.centred(600, 380).cells(2, 2, 12), strict=True):
            picture_button(scene, choice.name, cell, *choice[1:])


class Swap(Screen):
    name = "swap"

    def __init__(self, player: Player) -> None:
        self._player = player

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("The two change places. Swap with a spymaster, and you are the spymaster.")
        area = page(
            scene, context, _("Swap {name} with whom?").format(name=self._player.name), hint
        )
        _draw_teams(scene, context, area, partial(self._swap, context))

    def _swap(self, context: Context, partner: Player) -> None:
        places = {self._player: partner, partner: self._player}
        players = tuple(
            replace(each, team=places[each].team, spymaster=places[each].spymaster)
            if each in places
            else each
            for each in night_of(context).players
        )
        teams = next(screen for screen in context.screens if isinstance(screen, GameNight))
        context.engine.once_accepted(
            SetPlayers(players), partial(context.screens.close_above, teams)
        )
