"""The first question of a children's game: alone, or with someone?"""

from functools import partial

from spytable.protocol.children_steps import first_step_with
from spytable.protocol.commands import NewGame
from spytable.protocol.game import SPYMASTERS, Seat
from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.screens.children.album import album_button
from spytable_display.screens.children.pages import CHILD, HOUSE, Button, Question, draw_page
from spytable_display.screens.screen import Screen
from spytable_display.text.children import Say
from spytable_display.text.language import _
from spytable_display.ui.scene import Scene


class AloneOrTogether(Screen):
    name = "company"

    def prompt(self, context: Context) -> Prompt:
        says = {"alone": Say.ALONE, "together": Say.TOGETHER, "album": Say.ALBUM}
        return Prompt(
            (Say.HELLO(), *(says[button.name]() for button in _buttons(context))), "hello"
        )

    def draw(self, scene: Scene, context: Context) -> None:
        draw_page(
            scene, context, _buttons(context), Button("back", (HOUSE,), "", context.screens.close)
        )
        scene.controls["menu"] = context.screens.close


def _buttons(context: Context) -> list[Button]:
    buttons = []
    if context.table.computers:
        buttons.append(Button("alone", (CHILD,), _("Alone"), partial(_deal, context, SPYMASTERS)))
    if not (context.key_missing and buttons):
        together, two = partial(_deal, context, ()), (CHILD, "\N{OLDER WOMAN}")
        buttons.append(Button("together", two, _("With someone"), together))
    return [*buttons, album_button(context)] if context.state.album.stickers else buttons


def _deal(context: Context, computers: tuple[Seat, ...]) -> None:
    """It begins where the last sticker was won. A grown-ups' game is not lost without a word."""
    state, view = context.state, context.state.view
    step = min(state.offer.steps, max(state.album.step, first_step_with(state.options.kids_grid)))
    deal = partial(context.engine.play, NewGame(mode="coop", computers=computers, step=step))
    if view and view.phase != "over" and not view.kids and context.table.remember:
        lines = Say.UNFINISHED(), Say.NEW_GAME(), Say.GO_BACK()
        no = Button("no", ("close",), _("Go back"), context.screens.close, "plain")
        yes = Button("yes", ("tick",), _("New game"), deal, "main")
        context.screens.open(Question("kids-discard", lines, no, yes))
    else:
        deal()
