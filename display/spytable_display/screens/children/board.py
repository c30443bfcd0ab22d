"""The children's board: the cards, the clue, Foxy, and one thing at a time to touch."""

import math
from functools import lru_cache, partial

from spytable.computer.lexicon import lexicon
from spytable.decks.clue_pictures import CluePictures
from spytable.protocol.commands import Pick
from spytable.protocol.game import Clue, EndTurn, View, other
from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.screens.children.clue_picker import CluePicker
from spytable_display.screens.children.commentary import all_found, clue_lines, what_to_do
from spytable_display.screens.children.pages import (
    BUBBLE,
    CHILD,
    HOUSE,
    Button,
    Question,
    draw_button,
    draw_caption,
    name_cards_at_a_touch,
    say_again,
)
from spytable_display.screens.children.peek import YourPictures
from spytable_display.screens.game.board_layout import BoardLayout, board_layout
from spytable_display.screens.game.card_grid import draw_cards, plain
from spytable_display.screens.game.guessing import (
    confirm_guess,
    prepare_previews,
    preview_place,
    selectable_cards,
)
from spytable_display.screens.game.menu import Menu
from spytable_display.screens.game.picture_clues import draw_dots
from spytable_display.screens.game.status import draw_agent_shapes
from spytable_display.screens.phones import draw_phone_count
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.children import Say
from spytable_display.text.language import _
from spytable_display.text.writing import clue_word
from spytable_display.ui.elements import Icon
from spytable_display.ui.foxy import MEADOW, draw_foxy, prepare_moods
from spytable_display.ui.geometry import Area
from spytable_display.ui.scene import Scene, Target
from spytable_display.ui.theme import NIGHT
from spytable_display.ui.widgets import Style, icon_button, round_picture, tile

MENU_HOLD_SECONDS = 1.0  # a child's tap must not open pages that need reading
FOXY_WAITS_SECONDS = 15  # for a touch. Then he takes his turn without one
FOOT = 58  # of the body: for the tick, or for Foxy's words

_clue_pictures = lru_cache(maxsize=1)(CluePictures)


class ChildrensBoard(GameScreen):
    name = "board"
    pauses = False

    def prompt(self, context: Context) -> Prompt | None:
        return what_to_do(context, context.state.view) if context.state.view else None

    def update(self, context: Context, now: float) -> None:
        hold = context.hold
        if hold and hold.name == "menu" and now >= hold.since + MENU_HOLD_SECONDS:
            context.screens.open(Menu())
        board = context.board
        if not _foxy_waits(context):
            board.foxy_moves_at = math.inf
        elif now >= board.foxy_moves_at:
            _let_foxy_move(context)
        else:
            board.foxy_moves_at = min(board.foxy_moves_at, now + FOXY_WAITS_SECONDS)

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        layout = board_layout(scene, context, view)
        draw_cards(scene, context, view, layout)
        if view.phase == "clue" and not (view.computer_to_play or context.state.suspense):
            name_cards_at_a_touch(scene, context, view, layout.cards)
            _draw_clue_giving(scene, context, view, layout.body)
        elif view.phase == "guess" and not context.state.suspense:
            _draw_guessing(scene, context, view, layout)
        else:
            _draw_foxy_and_words(scene, context, layout.body)
        _draw_header(scene, context, view, layout.header)
        _draw_race(scene, context, view, layout.tallies)
        _draw_tools(scene, context, view, layout.tools)
        prepare_moods(scene, _foxys_place(layout.body))
        prepare_previews(scene, view, layout)


def _foxy_waits(context: Context) -> bool:
    view, busy = context.state.view, context.state.suspense
    return view is not None and view.phase == "cover" and not (view.computer_to_play or busy)


def _let_foxy_move(context: Context) -> None:
    """The pick's cursor begins on a random card, so confirming it lets him choose."""
    context.board.foxy_moves_at = math.inf
    context.engine.play(Pick("confirm"))


def _foxys_place(body: Area) -> Area:
    return body.cut_bottom(FOOT - 12, 0)[1].inset(4)


def _draw_foxy_and_words(
    scene: Scene, context: Context, body: Area, beside: Button | None = None
) -> None:
    """On his turn, he is a button."""
    words, place = body.cut_bottom(FOOT - 8)[0], _foxys_place(body)
    if _foxy_waits(context):
        tile(scene, "foxy", body, partial(_let_foxy_move, context), "main")
        scene.redraw_in(context.board.foxy_moves_at - scene.now)
        scene.default = "foxy"
    else:
        scene.box(body, MEADOW, 14)
        scene.add(Target("foxy", words, context.guide.repeat, in_ring=False))
    if beside:
        aside, place = place.inset(6).cut_right(place.w * 0.42, 0)
        draw_button(scene, aside.centred(aside.w, 140), beside, in_ring=beside.style == "main")
    draw_foxy(scene, place, context.guide.mood)
    draw_caption(scene, context, words.inset(8, 3).moved(0, -2), NIGHT, 16)


def _draw_clue_giving(scene: Scene, context: Context, view: View, body: Area) -> None:
    if view.needs_word:
        pick = partial(context.screens.open, CluePicker())
        _draw_foxy_and_words(
            scene, context, body, Button("picture-clue", (BUBBLE,), "", pick, "main")
        )
        scene.default = "picture-clue"
    else:
        with scene.turned_round(body, context.spymasters_opposite):
            dice = body.cells(2, 2)
            draw_dots(scene, view, dice, lambda number: context.engine.play(Clue(number)))


def _draw_guessing(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    if view.computer_to_play:
        if (card := context.engine.selection) is None:
            _draw_foxy_and_words(scene, context, layout.body)
        else:
            scene.place(plain(view.cards[card]), preview_place(view, layout))
        return
    scene.controls["end_turn"] = stop = partial(context.engine.play, EndTurn())
    if selectable_cards(scene, context, view, layout) is not None:
        cross, tick = layout.body.cut_bottom(FOOT)[0].cut_left(FOOT)
        drop, confirm = partial(context.engine.select, None), partial(confirm_guess, context)
        icon_button(scene, "deselect", cross, "close", drop, in_ring=False)
        icon_button(scene, "guess", tick, "tick", confirm, "main", size=40, in_ring=False)
    elif "end_turn" in view.legal:
        style: Style = "main" if all_found(view) else "light"
        hand = Button("end-turn", ("\N{RAISED HAND}",), _("Stop"), stop, style)
        _draw_foxy_and_words(scene, context, layout.body, hand)
        scene.default = "end-turn" if all_found(view) else None
    else:
        _draw_foxy_and_words(scene, context, layout.body)


def _draw_header(scene: Scene, context: Context, view: View, area: Area) -> None:
    """Whose turn it is, by its colour, and the clue. A touch says the clue again."""
    paint, turn = context.paints[view.turn], view.turns[-1] if view.phase == "guess" else None
    scene.box(area, paint.fill, 14, lip=3)
    scene.add(Target("repeat", area, partial(_say_clue, context, view), in_ring=False))
    inside = area.inset(8).moved(0, -1)
    picture, words = inside.cut_left(min(inside.h, inside.w * 0.42), 4)
    dots, words = words.cut_bottom(26, 0)
    speaker, dots = dots.cut_right(26, 2)
    scene.place(Icon("sound" if context.state.options.sound else "mute", paint.ink), speaker)
    dots = draw_phone_count(scene, context, dots)
    meanings = lexicon(view.language).meanings(turn.word) if turn and turn.word else []
    if emoji := _clue_pictures(view.cards).of(*meanings):
        round_picture(scene, picture, emoji)
    elif turn or "foxy" in scene.targets:  # in a clue's place, he would be taken for it
        words = inside.cut_bottom(26, 0)[1]
        dots = dots.moved(words.centre[0] - dots.centre[0], 0)
    else:
        scene.box(picture.square(), MEADOW, picture.square().h / 2)
        draw_foxy(scene, picture.square().inset(6), context.guide.mood)
    scene.text(_headline(context, view), words, 30, paint.ink, weight=900)
    if turn and isinstance(count := turn.number, int) and count:
        for at, dot in enumerate(dots.centred(26 * count, 26).cells(count, 1, 0)):
            mark = "tick" if at < len(turn.cards) else "dot"
            scene.place(Icon(mark, paint.ink), dot.square().inset(2))


def _headline(context: Context, view: View) -> str:
    if view.phase == "over":
        return _("Hooray!")
    if view.phase == "cover":
        return _("Foxy's turn")
    if view.phase == "guess":
        return clue_word(view.turns[-1].word or "") or _("Find it!")
    return phrases.headline(view, context.state.options.colours)


def _say_clue(context: Context, view: View) -> None:
    prompt = context.guide.prompt
    if prompt and not set(clue_lines(view)) & set(prompt.lines):
        context.guide.announce(*clue_lines(view))
    say_again(context)


def _draw_race(scene: Scene, context: Context, view: View, area: Area) -> None:
    """A row for each side, with a shape for each of its pictures, filled once found."""
    rows = area.centred(area.w, 110).cells(1, 2, 2)
    for team, row in zip((view.starts, other(view.starts)), rows, strict=True):
        if view.mode == "coop":
            face, row = row.cut_left(min(40, row.h), 4)
            round_picture(scene, face.inset(-1), CHILD if team == view.starts else phrases.MASCOT)
        draw_agent_shapes(scene, context, view, team, row)


def _ask_to_leave(context: Context) -> None:
    """A child touches the tick by habit, so it must not end the game."""
    stay = Button("no", ("tick",), _("Play on"), context.screens.close, "main")
    leave = Button("home", (HOUSE,), _("Finish"), context.engine.finish)
    context.screens.open(Question("kids-leave", (Say.PLAY_ON(), Say.HOME()), stay, leave))


def _draw_tools(scene: Scene, context: Context, view: View, area: Area) -> None:
    """They have plain icons, since a drawing of a house or a key may also be a card or the clue."""
    out, key, menu = area.cells(3, 1, 6)
    in_ring = view.phase != "guess"  # Previous and Next then keep to the cards
    ask = partial(_ask_to_leave, context)
    icon_button(scene, "leave", out, "previous", ask, label=_("Finish"), size=21, in_ring=in_ring)
    if context.state.offer.peek and view.phase == "clue" and not context.key_stays:
        peek = partial(context.screens.open, YourPictures(context))
        icon_button(scene, "key", key, "key", peek, "plain", label=_("Key"), size=21)
        if not context.panel_lit:
            scene.controls["key"] = peek
    scene.controls["menu"] = partial(context.screens.open, Menu())
    warn = partial(context.guide.announce, Say.HOLD_FOR_MENU())
    icon_button(scene, "menu", menu, "menu", warn, label=_("Hold"), size=21, in_ring=False)
    if scene.hold and scene.hold.name == "menu":
        scene.redraw_in(scene.hold.since + MENU_HOLD_SECONDS - scene.now)
