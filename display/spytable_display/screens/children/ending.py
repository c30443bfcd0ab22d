"""After a children's game: Foxy cheers, a win earns a sticker, and another game is on offer."""

from functools import partial

from msgspec.structs import replace

from spytable.protocol.children_steps import children_won, step_of
from spytable.protocol.commands import NewGame
from spytable.protocol.game import OPERATIVES, SPYMASTERS, View
from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.screens.children.album import album_button, draw_sticker
from spytable_display.screens.children.pages import BUBBLE, HOUSE, Button, draw_page
from spytable_display.screens.game.announcements import draw_confetti
from spytable_display.screens.game.menu import Menu
from spytable_display.screens.screen import GameScreen
from spytable_display.text.children import Say
from spytable_display.text.language import _
from spytable_display.ui.geometry import Area
from spytable_display.ui.scene import Scene, Target
from spytable_display.ui.theme import GOLD, NIGHT

STICKER = 112
CONFETTI_SECONDS = 5
_SAYS = {
    "harder": Say.HARDER,
    "easier": Say.EASIER,
    "again": Say.AGAIN,
    "swap": Say.SWAP_ROLES,
    "album": Say.ALBUM,
}


class ChildrensEnding(GameScreen):
    name = "kids-ending"
    pauses = False

    def prompt(self, context: Context) -> Prompt | None:
        if (view := context.state.view) is None:
            return None
        lines = *(_SAYS[button.name]() for button in _buttons(context, view)), Say.HOME()
        return Prompt(lines, "cheering" if children_won(view) else "hello")

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        home = Button("home", (HOUSE,), "", context.engine.finish)
        foxy = draw_page(scene, context, _buttons(context, view), home)
        _draw_steps(scene, context, view, foxy.inset(14).cut_bottom(44)[0].cut_left(84)[0])
        if children_won(view):
            corner = foxy.inset(6).cut_bottom(STICKER)[0].cut_right(STICKER)[0]
            draw_sticker(scene, corner, context.state.album.stickers - 1)
            scene.add(Target("sticker", corner, album_button(context).action, in_ring=False))
            left = context.board.ended_at + CONFETTI_SECONDS - scene.now
            if left > 0 and not scene.calm:
                team = view.winner or view.turn
                draw_confetti(scene, context, team, context.board.ended_at, foxy)  # on no label
                scene.redraw_in(left)
        scene.controls["menu"] = partial(context.screens.open, Menu())


def _buttons(context: Context, view: View) -> list[Button]:
    step, play = step_of(view), context.engine.play
    again = on_ladder = NewGame(mode=view.mode, computers=view.computers, step=view.step)
    if view.step is None:
        again = replace(again, grid=view.grid, kids=True)
    buttons = [Button("again", ("turn",), _("Again"), partial(play, again))]
    if children_won(view) and step < context.state.offer.steps:
        harder = partial(play, replace(on_ladder, step=step + 1))
        buttons.insert(0, Button("harder", ("\N{LADDER}",), _("Harder"), harder))
    elif not children_won(view) and step > 1:
        easier = partial(play, replace(on_ladder, step=step - 1))
        buttons.append(Button("easier", ("\N{PLAYGROUND SLIDE}",), _("Easier"), easier))
    if not context.key_missing:
        buttons.append(Button("swap", (BUBBLE,), _("Swap roles"), partial(_swap, context, again)))
    return [*buttons, album_button(context)] if context.state.album.stickers else buttons


def _swap(context: Context, again: NewGame) -> None:
    swapped = {SPYMASTERS: OPERATIVES, OPERATIVES: SPYMASTERS}
    if again.computers in swapped:
        context.engine.play(replace(again, computers=swapped[again.computers]))
    else:
        context.engine.once_accepted(again, partial(context.guide.announce, Say.SWAP()))


def _draw_steps(scene: Scene, context: Context, view: View, area: Area) -> None:
    """A staircase, gold as far as this game."""
    steps = context.state.offer.steps
    for number, column in enumerate(area.cells(steps, 1, 2), 1):
        stair = column.cut_bottom(column.h * number / steps)[0]
        if number <= step_of(view):
            scene.box(stair, GOLD, 3)
        scene.box(stair, NIGHT, 3, outline=1.5)
