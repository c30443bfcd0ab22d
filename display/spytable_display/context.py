"""All that a screen works with: the state, the ways to act, and what follows from the state."""

from collections.abc import Callable

from spytable.bus.client import Link
from spytable.places import Places
from spytable.protocol.game import Identity
from spytable.protocol.state import Refused, State, TableMessage
from spytable.settings.schema import ScreenSettings, TableSettings, settings_in
from spytable_display.board_state import BoardState
from spytable_display.child_prompts import Guide
from spytable_display.connection import EngineConnection
from spytable_display.feedback import Feedback
from spytable_display.screens.screen import ScreenStack
from spytable_display.text.children import Say
from spytable_display.text.language import _, refusal_text
from spytable_display.ui.scene import Hold
from spytable_display.ui.theme import PALETTES, Appearance, Paint


class Context:
    def __init__(
        self, state: State, link: Link[TableMessage], places: Places, clock: Callable[[], float]
    ) -> None:
        self.engine = EngineConnection(
            state, link, clock, on_refused=self.complain, on_move_unsent=self._ask_to_wait
        )
        self.feedback = Feedback(lambda: self.state, clock)
        self.guide = Guide(self.feedback.speak, clock)
        self.screens = ScreenStack(on_open=self.feedback.clear_toast)
        self.board = BoardState()
        self.hold: Hold | None = None  # as it was at the last update
        self.places = places
        self.clock = clock
        self.quitting = False

    @property
    def state(self) -> State:
        return self.engine.state

    @property
    def settings(self) -> ScreenSettings:
        return settings_in(self.state).screen

    @property
    def table(self) -> TableSettings:
        return settings_in(self.state).table

    @property
    def paints(self) -> dict[Appearance, Paint]:
        return PALETTES[self.state.options.colours]

    @property
    def for_children(self) -> bool:
        view, in_game = self.state.view, self.state.attention != "attract"
        return view.kids if view and in_game else self.table.profile == "kids"

    @property
    def child_nearby(self) -> bool:
        return self.for_children or (self.guide.child_nearby and self.state.attention == "attract")

    @property
    def with_owner(self) -> bool:
        return any(screen.for_owner for screen in self.screens)

    def appearance(self, identity: Identity) -> Appearance:
        return "sleeper" if identity == "assassin" and self.for_children else identity

    @property
    def may_cover(self) -> bool:
        """A spymaster has an agent to cover, and has not said no."""
        view, waived = self.state.view, self.board.penalty_waived_at == self.state.revision
        return view is not None and "cover" in view.legal and not waived

    @property
    def spymasters_opposite(self) -> bool:
        """They sit across a flat screen, unless no operative has the near side."""
        view = self.state.view
        if view and view.mode == "partners":  # red sits there, and blue on the near side
            side = next(
                (screen.side for screen in reversed([*self.screens]) if screen.side), view.turn
            )
            return self.settings.flat and side == "red" and not view.computers
        return self.settings.flat and not self._only_the_computer_guesses

    @property
    def key_stays(self) -> bool:
        """On the board, since nobody is there to hide it from."""
        state, view = self.state, self.state.view
        if view is None or view.mode == "partners" or not view.human_spymaster:
            return False
        return self._only_the_computer_guesses and state.offer.peek and state.attention == "playing"

    @property
    def _only_the_computer_guesses(self) -> bool:
        view = self.state.view
        return view is not None and {"red_operative", "blue_operative"} <= set(view.computers)

    @property
    def panel_lit(self) -> bool:
        """Real LEDs show the key, so the screen need not."""
        return self.state.panel in ("lit", "held")

    @property
    def key_missing(self) -> bool:
        """Spymasters have no way to see the key."""
        return self.state.panel in ("none", "failed", "away") and not self.settings.peek

    def quit(self) -> None:
        self.quitting = True

    def complain(self, refused: Refused) -> None:
        text = refusal_text(refused)
        if self.for_children:
            text = Say.GUESS_FIRST().text if refused.reason == "guess_first" else text
            self.guide.say(text)
        self.feedback.warn(text, seconds=4)

    def _ask_to_wait(self) -> None:
        self.feedback.show(_("The table is reconnecting. Try again in a moment."))
