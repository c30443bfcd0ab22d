"""Leads through the wizard's steps, and keeps the settings on trial until the last."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from spytable.errors import SpytableError
from spytable.protocol.owner import Configure, Trial
from spytable.protocol.state import Accepted, Refused
from spytable.settings.schema import Settings, settings_in
from spytable.settings.wiring import check_wiring
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.screens.wizard.screen_buttons_sound import RotationStep
from spytable_display.screens.wizard.step import WizardStep
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import help_button
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import GOLD, MIST, SLATE
from spytable_display.ui.widgets import icon_button

Changes = dict[str, dict[str, Any]]


class Wizard(Screen):
    """The owner's commands must be unlocked. It closes itself, and calls `done` if it saved."""

    for_owner = True

    def __init__(self, done: Callable[[], object]) -> None:
        self._done = done
        self._behind: list[tuple[WizardStep, Settings]] = []
        self._run: tuple[Context, Settings] | None = None  # with the settings that it found
        self._trial: Trial | None = None
        self._saving = False
        self._show(RotationStep(), Settings())

    @property
    def context(self) -> Context:
        assert self._run is not None
        return self._run[0]

    def update(self, context: Context, now: float) -> None:
        if self._run is None:
            self.draft = settings_in(context.state)
            self._run = context, self.draft
        if not self._saving and (trial := self._trial_wanted(self._run[1])) != self._trial:
            self._trial = trial
            context.engine.send(trial)
        self._step.update(self)

    def draw(self, scene: Scene, context: Context) -> None:
        self._step.draw(scene, self._draw_heading(scene), self)

    def leave(self) -> None:
        if self._run is not None:
            self.context.engine.send(Trial())

    def change(self, **sections: dict[str, Any]) -> bool:
        try:
            self.draft = amended(self.draft, sections)
        except (ValueError, SpytableError) as fault:
            words = _("The pins in the settings file do not allow that: {fault}")
            self.context.feedback.show(words.format(fault=fault), seconds=8)
            return False
        return True

    def go(self, step: WizardStep, /, **sections: dict[str, Any]) -> None:
        here = self._step, self.draft
        if self.change(**sections):
            self._behind.append(here)
            self._show(step, self.draft)

    def back(self) -> None:
        if self._behind:
            self._show(*self._behind.pop())
        else:
            self.context.screens.close()

    def back_to(self, name: str) -> None:
        while self._step.name != name:
            self._show(*self._behind.pop())

    def save(self) -> None:
        if self._run is not None and not self._saving:
            self._saving = True
            self.context.engine.request(
                Configure(differences(self._run[1], self.draft)), self._saved
            )

    def _saved(self, reply: Accepted | Refused) -> None:
        if isinstance(reply, Refused):
            self._saving = False
            self.context.complain(reply)
        elif self in self.context.screens:
            self.context.screens.close_above(self)  # its help may be open over it
            self.context.screens.close()
            self._done()

    def _show(self, step: WizardStep, draft: Settings) -> None:
        self._step, self.draft, self.name = step, draft, f"wizard-{step.name}"
        self._saving = False

    def _trial_wanted(self, found: Settings) -> Trial:
        draft = self.draft
        # A picture that faced away would be matched upside down, and so would every key after.
        if self._step.faces_spymasters and draft.screen.flat:
            draft = amended(draft, {"screen": {"rotation": (draft.screen.rotation + 180) % 360}})
        return Trial(differences(found, draft), self._step.lights(draft))

    def _draw_heading(self, scene: Scene) -> Area:
        question, advice = self._step.words(self.draft)
        bar, rest = scene.area.inset(4).cut_top(FINGER, 2)
        back, bar = bar.cut_left(64)
        icon_button(scene, "back", back, "previous", self.back, label=_("Back"), size=20)
        scene.controls["menu"] = self.back
        scene.text(question, bar.cut_right(64)[1], 27, weight=900)
        help_button(scene, self.context, question, self._step.hint())
        under, rest = rest.cut_top(76 if scene.portrait else 46, 8)
        scene.text(advice, under.centred(720, under.h), 17, MIST, weight=600)
        track, rest = rest.cut_bottom(4, 10)
        scene.box(track, SLATE, 2)
        scene.box(track.cut_left(track.w * self._step.progress)[0], GOLD, 2)
        return rest


def amended(settings: Settings, changes: Changes) -> Settings:
    """Raises ValueError or SpytableError, naming the pin, if the parts cannot go together."""
    sections = {
        name: msgspec.convert(_values(settings, name) | values, type(getattr(settings, name)))
        for name, values in changes.items()
    }
    settings = replace(settings, **sections)
    check_wiring(settings.panel, settings.buttons)
    return settings


def differences(before: Settings, after: Settings) -> Changes:
    """What is saved hides the owner's file, so only what has changed is."""
    changes: Changes = {}
    for name in Settings.__struct_fields__:
        was = _values(before, name)
        if changed := {key: now for key, now in _values(after, name).items() if now != was[key]}:
            changes[name] = changed
    return changes


def _values(settings: Settings, section: str) -> dict[str, Any]:
    return msgspec.structs.asdict(getattr(settings, section))
