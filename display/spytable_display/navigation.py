"""Responds to the engine, and decides which screen is up."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from spytable.protocol.commands import Pause
from spytable.protocol.game import Control, View
from spytable.protocol.state import State
from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.game_effects import GameEffects
from spytable_display.idle import StillPlaying
from spytable_display.screens.children.peek import YourPictures
from spytable_display.screens.game.board import BoardScreen
from spytable_display.screens.game.close_up import CloseUp
from spytable_display.screens.game.covering import pick_controls
from spytable_display.screens.game.key_on_board import KeyOnBoard
from spytable_display.screens.game.key_peek import KeyAtDeal, Peek
from spytable_display.screens.game.reveal import prepare_what_follows, showing
from spytable_display.screens.partners.keys import show_keys_at_deal
from spytable_display.screens.screen import Screen
from spytable_display.text.children import Say, every_prompt
from spytable_display.text.language import _, use_language
from spytable_display.text.phrases import as_speech, header
from spytable_display.text.writing import use_board
from spytable_display.ui.elements import Icon
from spytable_display.ui.foxy import draw_pointing
from spytable_display.ui.pages import draw_toast
from spytable_display.ui.scene import Action, Hold, InputKind, Scene, Target
from spytable_display.ui.theme import CREAM, GOLD, MIST, STONE

_LOST = (("away", "lit"), ("away", "held"))


class _Read(NamedTuple):
    """How things stood when the screen was last read aloud, or would have been."""

    on: bool
    moment: object = None
    focus: str | None = None
    label: Sequence[str] = ()
    on_a_page: bool = False


class Navigation:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._effects = GameEffects(context)
        self._key_on_board = KeyOnBoard(context)
        self._paused = False
        self._read = _Read(context.state.options.read_aloud)
        self._asked_at = context.clock()
        self._use_language()
        use_board(context.state.view)
        self._greeted = False
        self._greet()
        self._tell_notice()

    @property
    def screen(self) -> Screen:
        context, attention = self.context, self.context.state.attention
        if context.screens.top:
            return context.screens.top
        if attention == "asking":
            return StillPlaying(self._asked_at)
        if attention == "playing":
            return showing(context, self._board)
        # These lead to half of all the screens, which a resumed game need not wait for.
        from spytable_display.screens.lobby.start import Start
        from spytable_display.screens.owner.first_run import Welcome

        return Welcome() if context.table.first_run else Start()

    @property
    def _board(self) -> Screen:
        view = self.context.state.view
        if view is None or not view.kids:
            return BoardScreen()
        from spytable_display.screens.children.board import ChildrensBoard  # as in `screen`
        from spytable_display.screens.children.ending import ChildrensEnding

        over = view.phase == "over" and not self.context.board.guess
        return ChildrensEnding() if over else ChildrensBoard()

    @property
    def _prompt(self) -> Prompt | None:
        """A child who has strayed onto a page for grown-ups is shown the way back."""
        context = self.context
        screen = self._board if context.board.guess and not context.screens.top else self.screen
        if prompt := screen.prompt(context):
            return prompt
        if context.screens.top and context.child_nearby and not context.with_owner:
            return Prompt((Say.FOR_GROWN_UPS(),), only_if_stuck=True)
        return None

    @property
    def moment(self) -> tuple[str, int, bool, bool]:
        """Changes whenever new buttons take the place of old ones."""
        screen, state = self.screen, self.context.state
        if screen.outlasts_moves:
            return screen.name, state.game, False, False
        return screen.name, state.revision, state.picking, self.context.may_cover

    def update(self, now: float, hold: Hold | None, last_input: InputKind) -> None:
        """Call it before each `draw`."""
        context, screen = self.context, self.screen
        context.hold = hold
        self._key_on_board.update(now)
        screen.update(context, now)
        if type(self.screen) is not type(screen):  # it closed itself
            self.screen.update(context, now)
        if self.screen.name == "board":
            self._effects.board_in_sight(now)
        pauses = any(opened.pauses for opened in (*context.screens, *context.board.announcements))
        if pauses != self._paused and context.engine.send(Pause(pauses)):
            self._paused = pauses
        self._effects.update()
        prompt = self._prompt
        if prompt and last_input != "touch":
            prompt = prompt.by_controls()
        context.guide.follow(prompt, self.moment)

    def draw(self, scene: Scene) -> None:
        screen, context = self.screen, self.context
        scene.name, scene.calm = screen.name, context.state.options.reduced_motion
        advice = _("Choose with Previous and Next first.")
        scene.nothing_chosen = partial(context.feedback.warn, advice)
        theirs = any(opened.for_spymasters for opened in context.screens)
        with scene.turned_round(scene.whole, theirs and context.spymasters_opposite):
            scene.missed = context.guide.repeat
            screen.draw(scene, context)
            draw_pointing(scene, context.guide)
            if not scene.toast_shown:
                draw_toast(scene, context)
        if not context.screens.top:
            prepare_what_follows(scene, context, self._board)
        self._key_on_board.ask_for_frames(scene)
        left, timer = context.engine.seconds_left, context.state.timer
        if left and timer and timer.running:
            scene.redraw_in(left % 1 or 1)

    def read_aloud(self, scene: Scene, focus: Target | None) -> None:
        """A screen as it comes up, and a button as the controls reach it or change it."""
        context, before, page = self.context, self._read, self.context.screens.top
        on, label = context.state.options.read_aloud, []
        silent = not on or context.with_owner or self.screen.private
        if focus and not silent and not focus.confirm:  # a card reads itself
            label = scene.words_in(focus.area)
        self._read = _Read(on, self.moment, focus.name if focus else None, label, bool(page))
        if silent or self._read == before:
            return
        if not before.on:
            words = [_("Read aloud is on")]
        elif self.moment == before.moment:
            words = label
        elif page:
            words = [] if isinstance(page, CloseUp) else _words_outside_buttons(scene) + label
        else:
            words = self._back_on_the_board() if before.on_a_page else []
        context.feedback.read_aloud(as_speech(words))

    def _back_on_the_board(self) -> list[str]:
        """Whose move it is, unless whatever closed the page has had its say."""
        state = self.context.state
        if (
            state.view
            and isinstance(self.screen, BoardScreen)
            and not self.context.feedback.just_read
        ):
            return list(header(state.view, state.options.colours))
        return []

    def at_panel(self) -> dict[Control, Action]:
        """Buttons in the rig's window that are about the key in that window, not the screen."""
        context = self.context
        if context.state.panel != "window":
            return {}
        picking = context.state.picking and context.screens.top is None
        return {**(pick_controls(context) if picking else {}), "key": lambda: None}

    def close(self) -> None:
        self.context.screens.close_all()
        self.context.feedback.close()
        self._key_on_board.close()

    def disconnected(self) -> None:
        self._paused = False  # a pause ends with its connection
        self.context.engine.disconnected()
        self._key_on_board.close()
        if self.context.with_owner:  # the lock shut with the connection
            self.context.screens.close_all()
        if isinstance(self.screen, Peek):  # or it would come back later, with no hold
            self.context.screens.close()

    def take(self, state: State) -> None:
        context, before = self.context, self.context.state
        state = self._effects.without_spoilers(state)
        context.engine.receive(state)
        self._use_language()
        use_board(state.view)
        if state.attention != before.attention:
            self._asked_at = context.clock()
            context.screens.close_all()
        if (state.revision, state.game) != (before.revision, before.game):
            self._played(before)
        self._greet()
        if not set(state.notices) <= set(before.notices):
            self._tell_notice()
        if state.panel != before.panel and state.attention == "playing":
            self._panel_changed(before)

    def _use_language(self) -> None:
        use_language(self.context.state.options.language)
        self.context.feedback.choose_voice(self.context.places.cache / "voice", every_prompt)

    def _greet(self) -> None:
        """A screen that starts on a fresh deal opens it too, once it knows of the key panel."""
        state = self.context.state
        if not self._greeted and state.panel != "away":
            self._greeted = True
            if state.attention == "playing" and state.view and not state.view.turns:
                self._dealt(state.view)

    def _tell_notice(self) -> None:
        state = self.context.state
        if "journal_set_aside" in state.notices and state.view is None:
            self.context.feedback.show(
                _("The saved game was damaged, and has been set aside."), seconds=60
            )

    def _played(self, before: State) -> None:
        context, view = self.context, self.context.state.view
        # The computer's moves come unbidden, and must not snatch a page from under a reader.
        unbidden = before.view is not None and before.view.computer_to_play is not None
        if not (unbidden and all(screen.outlasts_moves for screen in context.screens)):
            context.screens.close_all()
        context.feedback.clear_toast()
        context.board.facing_spymasters = False
        if view is None:
            return
        if context.state.game != before.game or before.view is None:
            context.screens.close_all()
            self._dealt(view)
        elif view != before.view and context.state.undone:
            self._effects.undone(view)
        elif view != before.view:
            self._effects.moved(before.view, view)

    def _dealt(self, view: View) -> None:
        context, self._greeted = self.context, True
        self._effects.dealt(view)
        if view.mode == "partners":
            show_keys_at_deal(context, view)
        elif context.state.offer.peek and not (context.panel_lit or context.key_stays):
            context.screens.open(YourPictures(context) if view.kids else KeyAtDeal())

    def _panel_changed(self, before: State) -> None:
        context = self.context
        if context.state.offer.peek:
            text = _("The key panel is out. Choose Key to peek.")
        else:
            text = _("The key panel is out. Please tell the owner.")
        if context.state.panel == "failed" or (context.state.panel, before.panel) in _LOST:
            context.feedback.warn(text, seconds=20)
        elif context.feedback.toast and context.feedback.toast.text == text:
            context.feedback.clear_toast()


def _words_outside_buttons(scene: Scene) -> list[str]:
    buttons = {word for target in scene.targets.values() for word in scene.words_in(target.area)}
    return [word for word in scene.words_in(scene.whole) if word not in buttons]


def draw_no_engine(scene: Scene, *, starting: bool) -> None:
    scene.name = "starting" if starting else "away"
    title, area = scene.area.inset(16).centred(560, 200).cut_top(80, 4)
    dots, text = area.cut_bottom(14, 16)
    if starting:
        scene.text("Spytable", title, 66, CREAM, weight=1000)
        scene.text(_("Setting the table…"), text, 19, MIST, top=True)
    else:
        scene.text(_("One moment…"), title, 44, CREAM, weight=900)
        words = _("The game engine is away. Every move is saved, and the table reconnects itself.")
        scene.text(words, text, 19, MIST, top=True)
    for index, dot in enumerate(dots.centred(74, 14).cells(3, 1, 16)):
        scene.place(Icon("dot", GOLD if int(scene.now * 2) % 3 == index else STONE), dot)
    scene.redraw_in(0.5 - scene.now % 0.5)
