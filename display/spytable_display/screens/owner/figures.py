"""How much is played, day by day."""

from spytable.protocol.owner import AskFigures, Period
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text import owner_phrases
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Pager, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import GOLD, MIST, SLATE, WHITE, Colour

PERIOD_ROW = 52


class FiguresPage(Screen):
    name = "figures"

    def __init__(self) -> None:
        self._pager = Pager()
        self._asked = False

    def update(self, context: Context, now: float) -> None:
        if not self._asked:
            self._asked = True
            context.engine.send(AskFigures())

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("A game counts once its players leave it. The owner's page has a chart.")
        footer, area = page(scene, context, _("Figures"), hint).cut_bottom(FINGER)
        periods = context.engine.figures.periods if context.engine.figures else ()
        if not periods:
            scene.text(_("No game has been played yet."), area, 20, MIST)
            return
        heading, area = area.cut_top(22, 4)
        _columns(scene, heading, ["", _("Finished"), _("Abandoned"), _("Minutes each")], 13, MIST)
        for index in self._pager.draw(
            scene, footer, len(periods), int((area.h + 4) // (PERIOD_ROW + 4))
        ):
            row, area = area.cut_top(PERIOD_ROW, 4)
            _period(scene, row, periods[index])


def _period(scene: Scene, area: Area, period: Period) -> None:
    scene.box(area, SLATE, 10)
    figures, kinds = area.inset(0, 3).cut_top(26, 0)
    when = owner_phrases.period_name(period)
    minutes = f"{period.minutes:.0f}" if period.finished else "\N{EN DASH}"
    _columns(
        scene, figures, [when, str(period.finished), str(period.abandoned), minutes], 18, WHITE
    )
    names = owner_phrases.games_to_offer() | {"kids": _("Children's game")}
    ranked = sorted(period.modes.items(), key=lambda kind: -kind[1])[: 3 if scene.portrait else 5]
    text = "  ·  ".join(f"{names.get(kind, kind)} {count}" for kind, count in ranked)
    scene.text(text, kinds.inset(12, 0), 13, GOLD, align="left")


def _columns(scene: Scene, area: Area, texts: list[str], size: float, colour: Colour) -> None:
    for text, cell in zip(texts, area.inset(12, 0).cells(4, 1, 4), strict=True):
        scene.text(text, cell, size, colour, align="left" if text is texts[0] else "right")
