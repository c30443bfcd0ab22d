"""Entering the PIN, and choosing one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spytable.appliance.system import has_root_helper
from spytable.protocol.owner import Lock, SetPin, Unlock
from spytable.protocol.state import Accepted
from spytable_display.connection import Reply
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.ui.elements import Icon
from spytable_display.ui.pages import current_toast, page
from spytable_display.ui.scene import ERASE, Action, Scene
from spytable_display.ui.theme import CREAM, GOLD, MIST, SLATE
from spytable_display.ui.widgets import button, icon_button

SHORTEST_PIN, LONGEST_PIN = 4, 8


class OwnerScreen(Screen):
    """The first of the owner's screens. Leaving it locks the table again."""

    for_owner = True

    def __init__(self, context: Context) -> None:
        self._context = context

    def enter(self) -> None:
        self._context.screens.swap(self)

    def come_back(self) -> None:
        """Closes whatever has been opened over this screen."""
        self._context.screens.close_above(self)

    def leave(self) -> None:
        self._context.engine.send(Lock())


def as_owner(context: Context, screen: OwnerScreen) -> None:
    """Opens the screen, after the PIN if the table has one."""

    def answered(reply: Reply) -> None:
        if isinstance(reply, Accepted):
            screen.enter()
        elif reply.reason == "pin_needed":
            hint = _(
                "This leads to the table's settings. Playing needs no PIN: go back and choose Play."
            )
            hint += f"\n\n{_if_forgotten(context)}"
            context.screens.swap(
                PinPad("pin", _("Owner's PIN"), _("For the table's owner only"), hint, enter)
            )
        else:
            context.complain(reply)

    def enter(pin: str) -> None:
        context.engine.once_accepted(Unlock(pin), screen.enter)

    context.engine.request(Unlock(), answered)


def choose_pin(context: Context, then: Action) -> None:
    hint = _("You type it twice, and will need it to open the owner's menu. Players never do.")
    hint += f"\n\n{_if_forgotten(context)}"

    def first(pin: str) -> None:
        context.screens.close()
        context.screens.open(
            PinPad("pin-again", _("New PIN"), _("Once more"), hint, partial(second, pin))
        )

    def second(pin: str, again: str) -> None:
        context.screens.close()
        if again == pin:
            context.engine.once_accepted(SetPin(pin), then)
        else:
            choose_pin(context, then)
            context.feedback.show(_("The two differ. Try again."))

    context.screens.open(PinPad("pin-new", _("New PIN"), _("Choose 4 to 8 digits"), hint, first))


def _if_forgotten(context: Context) -> str:
    if not has_root_helper(context.places):
        return _("To replace a forgotten PIN, use the command: spytable pin")
    return _(
        "To replace a forgotten PIN, put the table's memory card in a computer, and save a new "
        "PIN on it in a text file called new-pin.txt."
    )


@dataclass
class PinPad(Screen):
    name: str
    title: str
    question: str
    hint: str
    enter: Callable[[str], object]
    private = True

    def __post_init__(self) -> None:
        self._pin = ""

    def draw(self, scene: Scene, context: Context) -> None:
        area = page(scene, context, self.title, self.hint).centred(720, 620)
        entry, pad = area.cut_top(170) if scene.portrait else area.cut_left(360, 24)
        field, words = entry.centred(330, 150).cut_top(64, 12)
        scene.box(field, SLATE, 14)
        if self._pin:
            for dot in field.centred(32 * len(self._pin) - 12, 20).cells(len(self._pin), 1, 12):
                scene.place(Icon("dot", CREAM), dot)
        refusal = current_toast(scene, context)
        scene.text(refusal or self.question, words, 18, GOLD if refusal else MIST, top=True)

        *digits, erase, zero, enter = pad.centred(330, 380).cells(3, 4, 10)
        for digit, cell in zip("1234567890", [*digits, zero], strict=True):
            button(
                scene, f"digit-{digit}", cell, digit, partial(self._type, digit), "light", size=30
            )
        icon_button(scene, "erase", erase, "erase", partial(self._type, ERASE), "plain", size=30)
        ready = len(self._pin) >= SHORTEST_PIN
        icon_button(
            scene, "enter", enter, "tick", self._submit, "main" if ready else "off", size=30
        )
        scene.typed, scene.default = self._type, "enter"

    def _type(self, text: str) -> None:
        if text == ERASE:
            self._pin = self._pin[:-1]
        elif text.isascii() and text.isdecimal():
            self._pin = (self._pin + text)[:LONGEST_PIN]

    def _submit(self) -> None:
        if len(self._pin) >= SHORTEST_PIN:
            pin, self._pin = self._pin, ""
            self.enter(pin)
