"""A new table's first screens: the wiring, then the profile."""

from functools import partial

from spytable_display.geometry import FINGER
from spytable_display.language import _
from spytable_display.pages import Way, draw_ways, help_button, page
from spytable_display.scene import Scene
from spytable_display.screens.languages import language_button
from spytable_display.screens.owner.pin import OwnerScreen, as_owner
from spytable_display.screens.owner.profiles import Profiles
from spytable_display.screens.wizard import Wizard
from spytable_display.stage import Screen, Stage
from spytable_display.widgets import button, notice


class Welcome(Screen):
    name = "welcome"

    def draw(self, scene: Scene, stage: Stage) -> None:
        begin, area = scene.area.inset(12).centred(560, 400).cut_bottom(72, 12)
        title, text = (
            _("Welcome to Spytable"),
            _("A few questions, and your table is ready to play."),
        )
        notice(scene, area, "\N{SLEUTH OR SPY}", title, text)
        set_up = partial(as_owner, stage, FirstRun(stage))
        button(scene, "begin", begin.centred(320, 72), _("Set it up"), set_up, "main", size=26)
        language_button(scene, stage, scene.area.inset(4).cut_top(FINGER)[0].cut_left(76)[0])
        hint = _(
            "This table is new. Its owner checks the wiring, then says where it will stand.\n\n"
            "Every answer can be changed later in the owner's menu."
        )
        help_button(scene, stage, title, hint)
        scene.default = "begin"


class FirstRun(OwnerScreen):
    name = "first-run"

    def draw(self, scene: Scene, stage: Stage) -> None:
        hint = _(
            "The check makes sure that each light on the key panel stands for the right card.\n\n"
            "Until it is done, the table uses the wiring in its settings file."
        )
        area = page(scene, stage, _("Setting up"), hint)
        wiring = _("Check the screen, the key panel and the buttons. It takes a few minutes.")
        wizard = partial(stage.open, Wizard(partial(self._wired, stage)))
        later = _("The wizard is also in the owner's menu. Check the key before you play.")
        draw_ways(
            scene,
            area,
            [
                Way("wizard", "\N{ELECTRIC PLUG}", _("Check the wiring"), wiring, wizard),
                Way("later", "\N{HOURGLASS}", _("Later"), later, partial(stage.open, Profiles())),
            ],
        )
        scene.default = "wizard"

    def _wired(self, stage: Stage) -> None:
        self.come_back()
        stage.open(Profiles())
