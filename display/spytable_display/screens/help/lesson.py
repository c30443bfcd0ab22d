"""What the lessons have in common. Each is a script on the screen alone, and deals nothing."""

from functools import partial

from spytable.protocol.game import Team
from spytable_display.context import Context
from spytable_display.screens.game.board_layout import BoardLayout
from spytable_display.screens.game.card_grid import ring
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import draw_toast
from spytable_display.ui.scene import Action, Scene, Target
from spytable_display.ui.widgets import banner, button

CLUE_NUMBER = 2  # of the clue that every lesson asks for


class Lesson(Screen):
    def __init__(self, name: str) -> None:
        self._name, self.name = name, f"{name}-0"
        self.step = 0
        self.selected: int | None = None
        self.turned_at: dict[int, float] = {}  # when each covered card began to turn over

    def guess(self, context: Context, card: int) -> bool:
        """True if it is a card that this step asks for."""
        raise NotImplementedError

    def advance(self, context: Context) -> None:
        self.step += 1
        self.selected, self.name = None, f"{self._name}-{self.step}"
        context.feedback.clear_toast()

    def draw_header(
        self,
        scene: Scene,
        context: Context,
        area: Area,
        team: Team,
        title: str,
        steps: int,
        explain: Action,
    ) -> None:
        count = _("Step {step} of {steps}").format(step=self.step + 1, steps=steps)
        banner(scene, area, context.paints[team], team, (count, title, ""), explain)
        draw_toast(scene, context, area.cut_top(FINGER)[0])
        scene.controls["menu"] = context.screens.close

    def draw_action(
        self, scene: Scene, context: Context, area: Area, *, gives_clue: bool, takes_card: bool
    ) -> None:
        """The buttons that lead to the next step."""
        if gives_clue:
            for number, cell in enumerate(area.cells(4, 1, 6), 1):
                give = partial(self._give_clue, context, number)
                button(scene, f"clue-{number}", cell, str(number), give, "light", size=27)
        elif not takes_card:
            button(scene, "next", area, _("Next"), partial(self.advance, context), "main")
            scene.default = "next"
        elif self.selected is not None:
            confirm = partial(self._confirm, context)
            button(scene, "guess", area, _("Guess this"), confirm, "main", in_ring=False)

    def offer_card(self, scene: Scene, context: Context, card: int, area: Area) -> None:
        select = partial(setattr, self, "selected", card)
        scene.add(Target(f"card-{card}", area, select, partial(self._confirm, context)))

    def draw_selection(self, scene: Scene, layout: BoardLayout) -> None:
        if self.selected is not None:
            ring(scene, layout.cards[self.selected])
            scene.default = f"card-{self.selected}"

    def _give_clue(self, context: Context, number: int) -> None:
        if number == CLUE_NUMBER:
            self.advance(context)
        else:
            context.feedback.warn(_("The clue fits two cards."))

    def _confirm(self, context: Context) -> None:
        if self.selected is not None and self.guess(context, self.selected):
            self.advance(context)
        else:
            context.feedback.warn(_("Try another card."))
