"""What the evening has come to: the standings, the games won and the best clue."""

from functools import partial

from spytable.protocol.commands import EndSitting
from spytable.protocol.game import TEAMS
from spytable.protocol.night import BestClue, Player, PlayerScore
from spytable_display.context import Context
from spytable_display.screens.night.people import draw_portrait, night_of
from spytable_display.screens.screen import Screen
from spytable_display.text import phrases
from spytable_display.text.language import _, ngettext
from spytable_display.text.writing import clue_word
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import Pager, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, GOLD, MIST, NIGHT, SLATE, WHITE, Colour
from spytable_display.ui.widgets import button, round_picture


class EveningResult(Screen):
    """Nothing is cleared until they say so here."""

    name = "evening"

    def __init__(self, *, so_far: bool = False) -> None:
        """With `so_far`, they have only asked who leads."""
        self._pager, self._so_far = Pager(), so_far

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "Play on takes the evening up again, with the score as it is.\n\n"
            "Finish clears the score and goes to the start screen. An unfinished game can be "
            "resumed from there."
        )
        title = _("Standings") if self._so_far else _("The evening's result")
        bar, area = page(scene, context, title, hint).cut_bottom(58)
        standings = context.state.sitting_so_far.standings
        summary = area.centred(440, area.h)
        if standings:
            summary, area = area.cut_top(250) if scene.portrait else area.cut_left(280)
            for score, row in self._pager.share(scene, area, standings, _rows):
                _draw_score(scene, context, score, row)
        _draw_summary(scene, context, summary, _headline(context, self._so_far))

        again, finish = bar.centred(600, bar.h).cells(2, 1, 12)
        button(scene, "no", again, _("Play on"), context.screens.close, "main")
        erases = context.state.night is not None and not context.table.keeps_names
        note = _("Clears the score and the names") if erases else _("Clears the score")
        end = partial(context.engine.once_accepted, EndSitting(), context.screens.close_all)
        button(scene, "yes", finish, _("Finish"), end, note=note)
        scene.default = "no"
        scene.commits.add("yes")


def _rows(area: Area) -> list[Area]:
    return area.cells(1, int((area.h + 4) // 41), 4)


def _place(context: Context, score: PlayerScore) -> int:
    """Those with as many wins share it."""
    return 1 + sum(each.wins > score.wins for each in context.state.sitting_so_far.standings)


def _draw_score(scene: Scene, context: Context, score: PlayerScore, row: Area) -> None:
    night, place = night_of(context), _place(context, score)
    leads = place == 1 and score.wins > 0
    ink = NIGHT if leads else WHITE
    scene.box(row, GOLD if leads else SLATE, 10)
    number, row = row.inset(8, 3).cut_left(26, 4)
    portrait, row = row.cut_left(row.h, 8)
    games, row = row.cut_right(80, 4)
    wins, row = row.cut_right(96, 4)
    players = (each for each in (*night.players, *night.away) if each.name == score.name)
    scene.text(str(place), number, 19, ink, weight=900)
    draw_portrait(scene, next(players, Player(score.name)), portrait)
    scene.text(score.name, row, 21, ink, weight=900, align="left")
    won = ngettext("{count} win", "{count} wins", score.wins)
    scene.text(won, wins, 19, ink, weight=900, align="right")
    played = ngettext("{count} game", "{count} games", score.games)
    scene.text(played, games, 15, ink if leads else MIST, align="right")


def _draw_summary(scene: Scene, context: Context, area: Area, headline: str) -> None:
    sitting, best_clue = context.state.sitting_so_far, night_of(context).best_clue
    scene.box(area, SLATE, 14)
    area = area.inset(12)
    if best_clue:
        clue, area = area.cut_bottom(104)
        _draw_best_clue(scene, best_clue, clue)
    elif not sitting.standings and (any(sitting.wins.values()) or sitting.against_computer):
        tally, area = area.cut_bottom(110)
        draw_sitting(scene, context, tally)
    played, area = area.cut_bottom(22, 2)
    games = max([sitting.games, *(score.games for score in sitting.standings)])
    scene.text(ngettext("{count} game", "{count} games", games), played, 17, MIST)
    words, picture = area.cut_bottom(56 if sitting.standings else 40, 2)
    round_picture(scene, picture.centred(130, 130), "\N{TROPHY}")
    scene.text(headline, words, 26, GOLD, weight=900)


def _headline(context: Context, so_far: bool) -> str:
    sitting = context.state.sitting_so_far
    if sitting.standings:
        leaders = [s.name for s in sitting.standings if s.wins and _place(context, s) == 1]
    else:
        most, colours = max(sitting.wins.values()), context.state.options.colours
        leaders = [phrases.team_name(t, colours) for t in TEAMS if 0 < sitting.wins[t] == most]
    if len(leaders) == 1:
        text = _("{name} is in the lead") if so_far else _("{name} wins the evening!")
        return text.format(name=leaders[0])
    if so_far:
        return _("The lead is shared") if leaders else _("Nobody has won yet")
    return _("The honours are shared!") if leaders else _("Thanks for playing!")


def _draw_best_clue(scene: Scene, clue: BestClue, area: Area) -> None:
    scene.box(area, NIGHT, 12)
    title, area = area.inset(8, 5).cut_top(20, 0)
    by, word = area.cut_bottom(34, 0)
    found = ngettext("{count} agent found", "{count} agents found", clue.found)
    scene.text(_("Best clue"), title, 15, MIST)
    scene.text(clue_word(clue.word) if clue.word else found, word, 28, CREAM, weight=900)
    giver = clue.by and _("by {name}").format(name=clue.by)
    scene.text("  ·  ".join(filter(None, (giver, clue.word and found))), by, 16, MIST)


def _tally(context: Context) -> list[tuple[str, int, Colour]]:
    """Games against the computer are counted apart from those between two teams of people."""
    sitting, tally = context.state.sitting_so_far, []
    against = sitting.against_computer
    if any(sitting.wins.values()) or not against:
        for team in TEAMS:
            name = phrases.team_name(team, context.state.options.colours)
            tally.append((name, sitting.wins[team], context.paints[team].bright))
    if against:
        tally.append((_("You"), against.get("people", 0), GOLD))
        tally.append((_("Computer"), against.get("computer", 0), MIST))
    return tally


def draw_sitting(scene: Scene, context: Context, area: Area) -> None:
    """The games won, with this finished one even if it is not final yet."""
    tally = _tally(context)
    for (name, wins, colour), cell in zip(tally, area.cells(len(tally), 1, 2), strict=True):
        label, figure = cell.cut_bottom(24, 0)
        scene.text(str(wins), figure, 56, colour, weight=900)
        scene.text(name, label, 17, colour)
