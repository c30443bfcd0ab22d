"""Guessing: a card is selected, shown large beside the others, and confirmed."""

from functools import partial

from spytable.protocol.commands import Mark
from spytable.protocol.game import TEAMS, Guess, Team, View, other
from spytable_display.context import Context
from spytable_display.screens.game.board_layout import BoardLayout
from spytable_display.screens.game.card_grid import card_of, plain
from spytable_display.screens.game.close_up import enlarge
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.text.partner_phrases import either_side_guesses
from spytable_display.ui.elements import Emblem
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import page
from spytable_display.ui.scene import Scene, Target
from spytable_display.ui.theme import MIST, SLATE, STONE, WHITE
from spytable_display.ui.widgets import Style, button, icon_button, tile


def draw_guessing(scene: Scene, context: Context, view: View, layout: BoardLayout) -> None:
    confirm_area, above = layout.body.cut_bottom(58)
    beside = above.cut_right(FINGER, 6)[0]
    selected = selectable_cards(scene, context, view, layout)
    if selected is None:
        _draw_advice(scene, context, view, layout.body)
        return
    drop, mark = beside.cells(1, 2, 6)
    deselect = partial(_select, context, None)
    icon_button(scene, "deselect", drop, "close", deselect, label=_("Cancel"), in_ring=False)
    style: Style = "light" if selected in context.state.maybe else "quiet"
    toggle = partial(toggle_maybe, context)
    icon_button(scene, "maybe", mark, "maybe", toggle, style, label=_("Maybe"), in_ring=False)
    label = " · ".join((_("Guess this"), phrases.place_name(view.grid, selected)))
    name = phrases.card_name(view.cards[selected]) if context.state.options.read_aloud else ""
    confirm = partial(confirm_guess, context)
    button(scene, "guess", confirm_area, label, confirm, "main", size=22, note=name, in_ring=False)


def selectable_cards(scene: Scene, context: Context, view: View, layout: BoardLayout) -> int | None:
    """Returns the selected card, which it shows large."""
    confirm, selected = partial(confirm_guess, context), context.engine.selection
    for index, card in enumerate(view.cards):
        if card.cover is None:
            select = partial(_select, context, index)
            scene.add(Target(f"card-{index}", layout.cards[index], select, confirm))
    if selected is not None:
        scene.default = f"card-{selected}"
        preview = preview_place(view, layout)
        scene.place(plain(view.cards[selected]), preview)
        larger = context.guide.repeat if view.kids else partial(enlarge, context, selected)
        scene.add(Target("enlarge", preview, larger, in_ring=False))
    return selected


def toggle_maybe(context: Context) -> None:
    if context.engine.selection is not None:
        context.engine.send(
            Mark(context.engine.selection, context.engine.selection not in context.state.maybe)
        )


def _select(context: Context, card: int | None) -> None:
    if context.engine.select(card):
        context.feedback.clear_toast()
    else:
        context.guide.repeat()


def confirm_guess(context: Context) -> None:
    card, view = context.engine.selection, context.state.view
    if card is None or view is None or not context.engine.selection_settled:
        return
    if either_side_guesses(view):
        context.screens.open(WhoGuesses(card))
    else:
        context.engine.play(Guess(card, view.turn if view.mode == "partners" else None))


def _draw_advice(scene: Scene, context: Context, view: View, area: Area) -> None:
    """What to do, and the team's earlier clues: their agents may still be out there."""
    scene.box(area, SLATE, 14)
    area = area.inset(12)
    teams = TEAMS if either_side_guesses(view) else (view.turn,)
    past = view.turns if view.mode == "partners" and view.phase != "guess" else view.turns[:-1]
    earlier = [turn for turn in past if turn.team in teams and turn.word][-3:]
    if earlier:
        listing, area = area.cut_bottom(26 + 20 * len(earlier))
        scene.box(listing.cut_top(1)[0], STONE, 1)
        title, listing = listing.cut_top(26, 0)
        scene.text(_("Earlier clues"), title, 13, MIST)
        for turn, row in zip(earlier, listing.cells(1, len(earlier), 0), strict=True):
            scene.text(
                phrases.clue_text(turn), row, 15, context.paints[turn.team].bright, weight=800
            )
    if "end_turn" in view.legal:
        title_text, text = _("Well found!"), _("Touch another card, or end your turn.")
    elif view.phase == "sudden_death":
        title_text, text = _("All or nothing"), _("Touch the card you trust most.")
    elif view.turns[-1].number == 0:
        title_text, text = (
            _("Zero"),
            _("None of your cards fit this word. Touch one that does not."),
        )
    elif view.mode == "partners":
        guesser = phrases.team_name(view.to_play, context.state.options.colours)
        title_text, text = (
            _("{team}, your guess").format(team=guesser),
            _("Touch a card that fits your partner's clue."),
        )
    elif view.mode == "three":
        title_text, text = _("Operative"), _("Touch a card that fits this spymaster's clue.")
    else:
        title_text, text = _("Operatives"), _("Talk it over, then touch a card that fits the clue.")
    if scene.last_input != "touch":
        text = _how_to_guess(scene, view)
    title, rest = area.centred(area.w, 100).cut_top(32, 2)
    scene.text(title_text, title, 24, WHITE, weight=900)
    scene.text(text, rest, 17, MIST, top=True)


def _how_to_guess(scene: Scene, view: View) -> str:
    """For those who play without touching the screen."""
    if scene.last_input == "buttons":
        return _("Choose a card with Previous and Next, then press Confirm.")
    text = _("Choose with the arrows, and guess with Enter.")
    return " ".join((text, _("E ends the turn.") if "end_turn" in view.legal else _("F1 is help.")))


def prepare_previews(scene: Scene, view: View, layout: BoardLayout) -> None:
    """Has the enlarged cards drawn from the deal on, while the first clue is being thought of."""
    place = preview_place(view, layout)
    for card in view.cards:
        if card.cover is None and view.phase != "over":
            scene.prepare(card_of(card), place)


def preview_place(view: View, layout: BoardLayout) -> Area:
    above = layout.body.cut_bottom(58)[1]
    return (above if view.kids else above.cut_right(FINGER, 6)[1]).square()


class WhoGuesses(GameScreen):
    """In Partners' sudden death either side may guess, so the table must ask who does."""

    name = "who-guesses"
    pauses = False

    def __init__(self, card: int) -> None:
        self._card = card

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        hint = _("Each of you guesses on the other's key. Anything but an agent there loses.")
        area, card = page(scene, context, _("Who is guessing?"), hint), view.cards[self._card]
        picture, area = area.cut_top(340, 16) if scene.portrait else area.cut_left(340, 20)
        scene.place(plain(card), picture.square())
        for guesser, cell in zip(TEAMS, area.centred(area.w, 300).cells(1, 2, 16), strict=True):
            side = other(guesser)
            names = phrases.side_names(side, context.state.options.colours)
            missed = side in card.missed
            style: Style = "off" if missed else "light"
            guess = partial(self._guess, context, side)
            face, ink = tile(scene, guesser, cell, guess, style)
            emblem, words = face.inset(18, 8).cut_left(64, 12)
            scene.place(Emblem(guesser, context.paints[guesser].fill), emblem.square())
            who, note = words.centred(words.w, 90).cut_top(42, 0)
            scene.text(_("{other} guesses").format(**names), who, 30, ink, weight=900)
            text = _("It has missed on {side}'s key") if missed else _("{side}'s key judges it")
            scene.text(text.format(**names), note, 18, ink)
        scene.default = "back"

    def _guess(self, context: Context, side: Team) -> None:
        context.screens.close()  # the card is shown on the board
        context.engine.play(Guess(self._card, side))
