"""The speaker's volume, and the buzzer."""

from functools import partial

from spytable.settings.schema import Settings
from spytable_display.geometry import Area
from spytable_display.language import _
from spytable_display.scene import Scene
from spytable_display.screens.wizard.panel_steps import Chip
from spytable_display.screens.wizard.parts import draw_dial, draw_footer, halves
from spytable_display.screens.wizard.step import Guide, Step
from spytable_display.widgets import button, medallion

VOLUMES = tuple(range(0, 101, 10))


class Sound(Step):
    name, progress = "sound", 0.35

    def __init__(self) -> None:
        self._heard_at: int | None = None  # a volume

    def words(self, draft: Settings) -> tuple[str, str]:
        return _("Can you hear the chime?"), _(
            "It sounds each time you change the volume. A buzzer beeps as you switch it on."
        )

    def hint(self) -> str:
        return _(
            "The speaker plays the game's sounds, and speaks to children. A buzzer only beeps.\n\n"
            "If you hear nothing, go on: the table plays without either."
        )

    def draw(self, scene: Scene, area: Area, guide: Guide) -> None:
        volume, fitted = guide.draft.screen.volume, guide.draft.buttons.buzzer
        if guide.stage.settings.volume == volume != self._heard_at:  # once the trial has begun
            self._heard_at = volume
            guide.stage.sound("deal")
        area = draw_footer(scene, area, ("next", _("Go on"), partial(guide.go, Chip())))
        picture, area = halves(scene, area)
        medallion(scene, picture.centred(220, 220), "\N{SPEAKER WITH THREE SOUND WAVES}")
        dial, buzzer = area.centred(400, 180).cut_top(96, 12)
        draw_dial(
            scene,
            dial,
            _("Volume"),
            volume,
            VOLUMES,
            lambda to: guide.change(screen={"volume": to}),
        )
        label = _("The buzzer is on") if fitted else _("The buzzer is off")
        switch = partial(guide.change, buttons={"buzzer": not fitted})
        note = _("Switch it off") if fitted else _("Switch it on, if one is fitted")
        button(scene, "buzzer", buzzer, label, switch, "light" if fitted else "quiet", note=note)
