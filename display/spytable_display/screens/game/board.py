"""The game itself: the cards, the status, and whatever there is to do now."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from spytable.protocol.game import EndTurn, View
from spytable_display.context import Context
from spytable_display.screens.game.board_layout import BoardLayout, board_layout
from spytable_display.screens.game.card_grid import draw_cards, plain
from spytable_display.screens.game.close_up import Study, enlarge_on_touch
from spytable_display.screens.game.clue_entry import Keyboard, draw_clue_pad, draw_word_entry
from spytable_display.screens.game.covering import draw_picking
from spytable_display.screens.game.guessing import draw_guessing, prepare_previews
from spytable_display.screens.game.menu import Menu, ask_to_undo, open_key
from spytable_display.screens.game.result_panel import draw_result
from spytable_display.screens.game.review import Clues, Recap
from spytable_display.screens.game.status import draw_status, draw_tallies
from spytable_display.screens.lobby.dealing import prepare_deal
from spytable_display.screens.night.people import spymaster_to_play
from spytable_display.screens.partners.keys import sides_without_a_panel
from spytable_display.screens.partners.marks import draw_marks
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.text.phrases import ROBOT
from spytable_display.ui.geometry import Area
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.theme import DANGER, MIST, SLATE
from spytable_display.ui.widgets import Style, button, icon_button, round_picture

Task = Literal["clue", "word_clue", "guess", "cover", "free_cover", "wait", "over"]
Panel = Callable[[Scene, Context, View, BoardLayout], None]


class Panels(NamedTuple):
    header: Panel
    body: Panel
    tools: Panel  # the left half of the tool bar


class BoardScreen(GameScreen):
    """`PANELS`, at the end of this file, says what it shows for each task."""

    name = "board"
    pauses = False

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        layout = board_layout(scene, context, view)
        panels = PANELS[_task(context, view)]
        if view.phase == "sudden_death":
            scene.ground = DANGER
        scene.controls["menu"] = partial(context.screens.open, Menu())
        if not view.computer_to_play:
            scene.controls["end_turn"] = partial(context.engine.play, EndTurn())
        if (
            context.state.offer.peek
            and _lacks_a_panel(context, view)
            and view.phase != "over"
            and not context.key_stays
        ):
            scene.controls["key"] = partial(open_key, context)

        draw_cards(scene, context, view, layout)
        if view.mode == "partners" and not context.board.guess:
            draw_marks(scene, context, view, layout.cards)
        panels.header(scene, context, view, layout)
        draw_tallies(scene, context, view, layout.tallies)
        if context.board.guess:
            _draw_skip_note(scene, layout.body)
            return
        enlarge_on_touch(scene, context, layout)
        panels.body(scene, context, view, layout)
        panels.tools(scene, context, view, layout)
        # While guessing, Previous and Next keep to the cards.
        in_ring = _task(context, view) != "guess"
        clues = partial(context.screens.open, Clues())
        _draw_tool(scene, layout, 2, "clues", _("Clues"), clues, in_ring=in_ring)
        _draw_tool(scene, layout, 3, "menu", _("Menu"), scene.controls["menu"], in_ring=in_ring)
        prepare_previews(scene, view, layout)
        prepare_deal(scene, context)


def _lacks_a_panel(context: Context, view: View) -> bool:
    """Then the Key control opens the peek, unless it is needed to light the other side's panel."""
    if view.mode == "partners" and context.state.panel == "lit":
        return bool(sides_without_a_panel(context, view))
    return not context.panel_lit


def _task(context: Context, view: View) -> Task:
    if view.phase == "over":
        return "over"
    if view.computer_to_play:
        return "wait"
    if "guess" in view.legal:
        return "guess"
    if view.phase == "cover":
        return "cover"
    if context.may_cover:
        return "free_cover"
    return "word_clue" if view.needs_word else "clue"


def _header(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    write = None
    if "clue_word" in view.legal:
        write = partial(context.screens.open, Keyboard(view.turns[-1].word or ""))
    lines = phrases.header(view, context.state.options.colours)
    if name := spymaster_to_play(context, view):
        lines = name, *lines[1:]
    draw_status(scene, context, view, layout, lines, write)


def _free_cover_header(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    who = phrases.whose_move(view, context.state.options.colours)
    offer = who, _("A free agent"), _("Cover one first, if you like")
    draw_status(scene, context, view, layout, offer)


def _draw_skip_note(scene: Scene, area: Area) -> None:
    scene.box(area, SLATE, 14)
    scene.text(_("Touch or press to skip"), area.inset(12), 17, MIST)


def _draw_tool(
    scene: Scene,
    layout: BoardLayout,
    place: int,
    name: str,
    label: str,
    action: Action,
    icon: str = "",
    *,
    in_ring: bool = True,
) -> None:
    cell = layout.tools.cells(4, 1, 6)[place]
    icon_button(scene, name, cell, icon or name, action, label=label, size=21, in_ring=in_ring)


def _wide_tool(layout: BoardLayout) -> Area:
    return layout.tools.cut_left(2 * layout.tools.cells(4, 1, 6)[0].w + 6)[0]


def _key_and_study(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    if view.human_spymaster and not context.key_stays:
        _draw_tool(scene, layout, 0, "key", _("Key"), partial(open_key, context))
    _draw_tool(
        scene, layout, 1, "study", _("Study"), partial(context.screens.open, Study(scene.now))
    )


def _end_turn(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    if view.phase == "guess":
        style: Style = "plain" if "end_turn" in view.legal else "off"
        area, end = _wide_tool(layout), scene.controls["end_turn"]
        button(scene, "end-turn", area, _("End turn"), end, style, size=18, in_ring=False)


def _undo_and_recap(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    if "undo" in view.legal:
        _draw_tool(scene, layout, 0, "undo", _("Oops"), partial(ask_to_undo, context))
    _draw_tool(
        scene, layout, 1, "recap", _("Recap"), partial(context.screens.open, Recap()), "study"
    )


def _draw_computers_turn(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    area = layout.body
    scene.box(area, SLATE, 14)
    words, picture = area.inset(10).cut_bottom(44, 4)
    if view.computer_to_play == "operative" and context.engine.selection is not None:
        card = context.engine.selection
        scene.place(plain(view.cards[card]), picture.square())
        scene.text(phrases.caption(view, card, context.state.options), words, 24, weight=800)
        return
    round_picture(scene, picture.centred(140, 140), ROBOT)
    if view.computer_to_play == "operative":
        text = _("The computer is guessing")
    elif view.phase == "cover":
        text = _("The computer is choosing a card")
    else:
        text = _("The computer is looking for a clue")
    scene.text(text, words, 16, MIST)


PANELS: dict[Task, Panels] = {
    "clue": Panels(_header, draw_clue_pad, _key_and_study),
    "word_clue": Panels(_header, draw_word_entry, _key_and_study),
    "guess": Panels(_header, draw_guessing, _end_turn),
    "cover": Panels(_header, draw_picking, _key_and_study),
    "free_cover": Panels(_free_cover_header, draw_picking, _key_and_study),
    "wait": Panels(_header, _draw_computers_turn, _key_and_study),
    "over": Panels(_header, draw_result, _undo_and_recap),
}
