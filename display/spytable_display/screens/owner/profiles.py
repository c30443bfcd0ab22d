"""What kind of table this is."""

from functools import partial

from spytable.protocol.owner import Configure, SetPin
from spytable.settings.table import Profile
from spytable_display.child_phrases import MASCOT
from spytable_display.language import _
from spytable_display.pages import Way, draw_ways, page
from spytable_display.scene import Scene
from spytable_display.screens.owner.pin import choose_pin
from spytable_display.stage import Screen, Stage
from spytable_display.widgets import button, notice


class Profiles(Screen):
    """Ends the first run, if this is it."""

    name = "profiles"

    def draw(self, scene: Scene, stage: Stage) -> None:
        hint = _("A profile is a set of defaults. Each can be changed in the owner's menu.")
        area = page(scene, stage, _("Where will it stand?"), hint)
        profiles: dict[Profile, tuple[str, str, str]] = {
            "home": (
                "\N{HOUSE BUILDING}",
                _("At home"),
                _("It remembers your options, and spymasters may peek at the key."),
            ),
            "cafe": (
                "\N{HOT BEVERAGE}",
                _("Café or shop"),
                _("It starts afresh for each group, and needs a PIN."),
            ),
            "kids": (
                MASCOT,
                _("With children"),
                _("Only children's games, and nothing frightening."),
            ),
        }
        ways = [
            Way(name, *words, partial(_chosen, stage, name)) for name, words in profiles.items()
        ]
        draw_ways(scene, area, ways)
        scene.default = stage.table.profile


def _chosen(stage: Stage, profile: Profile) -> None:
    if profile == "cafe":
        choose_pin(stage, partial(_save, stage, profile))
    else:
        stage.open(WantPin(profile))


def _save(stage: Stage, profile: Profile) -> None:
    table = {"profile": profile, "first_run": False}
    stage.once_accepted(Configure({"table": table}), stage.close_all)


class WantPin(Screen):
    name = "want-pin"

    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def draw(self, scene: Scene, stage: Stage) -> None:
        hint = _(
            "Without a PIN, anyone at the table can open the owner's menu and change its "
            "settings.\n\n"
            "You can set one there later."
        )
        area = page(scene, stage, _("Lock the owner's menu?"), hint).centred(560, 360)
        answers, area = area.cut_bottom(64, 12)
        why = _("A PIN keeps curious fingers away from the settings.")
        notice(scene, area, "\N{LOCK}", "", why)
        no, yes = answers.cells(2, 1, 16)
        pin = partial(choose_pin, stage, partial(_save, stage, self._profile))
        button(scene, "no", no, _("No PIN"), partial(self._without, stage))
        button(scene, "yes", yes, _("Set a PIN"), pin, "main")
        scene.default = "yes"

    def _without(self, stage: Stage) -> None:
        # In this order, since a cafe may not give up its PIN.
        stage.send(Configure({"table": {"profile": self._profile, "first_run": False}}))
        stage.once_accepted(SetPin(""), stage.close_all)
