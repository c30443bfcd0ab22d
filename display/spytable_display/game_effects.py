"""Marks what happens in a game: cards turn over, sounds play, and prompts are shown or spoken."""

import math

from msgspec.structs import replace

from spytable.protocol.game import View, other
from spytable.protocol.state import State
from spytable.protocol.suspense import SpoilerGuard
from spytable_display.board_state import BoardState, ShownGuess
from spytable_display.context import Context
from spytable_display.screens.children import commentary
from spytable_display.screens.game.announcements import announcements
from spytable_display.screens.game.card_grid import TURN_SECONDS
from spytable_display.screens.game.status import HURRY_SECONDS
from spytable_display.screens.partners.keys import how_keys_are_seen
from spytable_display.text import phrases
from spytable_display.text.children import Say
from spytable_display.text.language import _

LONG_HOLD_SECONDS = 2


class AdultPrompts:
    """Shown as toasts."""

    def dealt(self, context: Context, view: View) -> None:
        show, state = context.feedback.show, context.state
        tell_spymasters = context.feedback.tell_spymasters
        if view.mode == "partners":
            show(how_keys_are_seen(context, alone=view.computer_team is not None), seconds=7)
        elif rival := view.computer_team:
            show(phrases.against_computer(rival, state.options.colours), other(rival), 7)
        elif not view.human_spymaster:
            show(_("The computer has the key. Everyone else guesses."), seconds=5)
        elif context.key_stays:
            show(_("The frames show the key. The computer cannot see it."), seconds=7)
        elif state.panel == "held":
            tell_spymasters(_("Hold the Key button to light the key panel."))
        elif state.offer.peek:
            tell_spymasters(_("Spymasters: read the key panel. Not lit? Choose Key."))
        else:
            tell_spymasters(_("Spymasters: each light on the key panel is a card."))
        _read_aloud(context, *phrases.header(view, state.options.colours))

    def moved(self, context: Context, before: View, view: View) -> None:
        goes_on = view.phase != "over" and not _handed_back(before, view)
        if goes_on and _turns_ended(view) > _turns_ended(before):
            passes = phrases.turn_passes(view, context.state.options.colours)
            hidden_for = context.state.suspense.left if context.state.suspense else 0
            context.feedback.show(passes, view.turn, 3 + hidden_for)
        clue_given = view.phase == "guess" != before.phase
        if context.state.options.read_aloud:
            _read_aloud(context, *phrases.move_spoken(before, view, context.state.options.colours))
        elif clue_given and before.computer_to_play and view.level == "easy":
            context.feedback.speak(phrases.clue_spoken(view))

    def undone(self, context: Context, view: View) -> None:
        now = phrases.header_spoken(view, context.state.options.colours)
        _read_aloud(context, Say.UNDONE().text, *now)

    def selected(self, context: Context, view: View, card: int) -> None:
        _read_aloud(context, phrases.card_spoken(view, card, context.state.options))


class ChildPrompts:
    """Foxy's news. What to do next is each screen's own prompt."""

    def dealt(self, context: Context, view: View) -> None:
        commentary.announce_deal(context, view)

    def moved(self, context: Context, before: View, view: View) -> None:
        commentary.announce_move(context, before, view)

    def undone(self, context: Context, view: View) -> None:
        context.guide.announce(Say.UNDONE())

    def selected(self, context: Context, view: View, card: int) -> None:
        """The board's prompt names it."""


def _prompts(view: View) -> AdultPrompts | ChildPrompts:
    return ChildPrompts() if view.kids else AdultPrompts()


class GameEffects:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._second: int | None = None
        self._selection = context.engine.selection
        self._sandglass = True  # so that one which is out already passes unremarked
        self._latest = context.state
        self._spoilers: SpoilerGuard[State] = SpoilerGuard()
        self._spoilers.shown(context.state, context.clock())

    def without_spoilers(self, state: State) -> State:
        """Give it every state. It returns what the players may see now, and follows a guess."""
        context, board, now = self._context, self._context.board, self._context.clock()
        latest, self._latest, suspense = self._latest, state, state.suspense
        if suspense is None or state.view is None or latest.view is None:
            board.guess = None
            return self._spoilers.shown(state, now)
        began = now - (suspense.seconds - suspense.left)
        if state.revision == latest.revision:
            board.guess = board.guess and replace(board.guess, result=state, stage_began=began)
        elif state.game == latest.game:
            identity = state.view.shown(latest.view).get(suspense.card)
            board.guess = identity and ShownGuess(latest.view, state, identity, began)
            board.announcements = []
            context.feedback.clear_toast()
            context.feedback.sound("long_roll" if suspense.seconds > LONG_HOLD_SECONDS else "roll")
        return self._spoilers.shown(state, now)

    def board_in_sight(self, now: float) -> None:
        """What waited for the board begins."""
        board = self._context.board
        board.dealt_at, board.key_shown_at = min(board.dealt_at, now), min(board.key_shown_at, now)

    def dealt(self, view: View) -> None:
        context = self._context
        context.board = BoardState(dealt_at=math.inf)
        context.feedback.sound("deal")
        _prompts(view).dealt(context, view)

    def undone(self, view: View) -> None:
        board = self._context.board
        board.announcements, board.ended_at = [], -math.inf
        _prompts(view).undone(self._context, view)

    def moved(self, before: View, view: View) -> None:
        context, board, now = self._context, self._context.board, self._context.clock()
        for index, identity in view.shown(before).items():
            if not board.guess:  # from halfway, so that the card tells the result first
                board.turned_at[index] = now - TURN_SECONDS / 2
            context.feedback.sound(before.find(identity))
        if view.revealed_key and not before.revealed_key:
            board.key_shown_at = math.inf
        board.announcements = announcements(before, view)

        if view.kids and view.phase == "over" != before.phase:
            board.ended_at = now + (context.state.suspense.left if context.state.suspense else 0)
            context.feedback.sound("win")
        if _handed_back(before, view):
            context.feedback.sound("bystander")
        _prompts(view).moved(context, before, view)

    def update(self) -> None:
        """What changes between moves: the selection and the timer."""
        context, view = self._context, self._context.state.view
        selection, left = context.engine.selection, context.engine.seconds_left
        if view and selection is not None and selection != self._selection:
            context.feedback.sound("select")
            _prompts(view).selected(context, view, selection)
        self._selection = selection

        timer = context.state.timer
        if timer and timer.sandglass and not self._sandglass:
            context.feedback.sound("select")
            _read_aloud(context, _("The sandglass is running."))
        self._sandglass = timer is not None and timer.sandglass

        second, self._second = self._second, None if left is None else math.ceil(left)
        if self._second is None or second is None or self._second >= second:
            return
        if self._second == 0:
            context.feedback.sound("time")
            context.feedback.warn(_("Time is up."))
        elif self._second <= HURRY_SECONDS // 2:
            context.feedback.sound("tick")


def _read_aloud(context: Context, *sentences: str) -> None:
    context.feedback.read_aloud(phrases.as_speech(sentences))


def _handed_back(before: View, view: View) -> bool:
    return bool(view.unknown_word and not before.unknown_word)


def _turns_ended(view: View) -> int:
    return sum(turn.end is not None for turn in view.turns)
