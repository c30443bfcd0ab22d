"""A new table's first screens, and the choice of profile that ends them."""

from functools import partial

from spytable.protocol.owner import Configure, SetPin
from spytable.settings.menus import declarations
from spytable.settings.schema import Profile
from spytable_display.context import Context
from spytable_display.screens.lobby.options import language_button
from spytable_display.screens.owner.pin import OwnerScreen, as_owner, choose_pin
from spytable_display.screens.screen import Screen
from spytable_display.screens.wizard.flow import Wizard
from spytable_display.text.language import _
from spytable_display.text.phrases import MASCOT
from spytable_display.ui.geometry import FINGER
from spytable_display.ui.pages import (
    Confirmation,
    LargeChoice,
    draw_large_choices,
    help_button,
    page,
)
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import GOLD
from spytable_display.ui.widgets import button, notice


class Welcome(Screen):
    name = "welcome"

    def draw(self, scene: Scene, context: Context) -> None:
        begin, area = scene.area.inset(12).centred(560, 400).cut_bottom(72, 12)
        title, text = (
            _("Welcome to Spytable"),
            _("A few questions, and your table is ready to play."),
        )
        notice(scene, area, "\N{SLEUTH OR SPY}", title, text)
        set_up = partial(as_owner, context, FirstRun(context))
        button(scene, "begin", begin.centred(320, 72), _("Set it up"), set_up, "main", size=26)
        language_button(scene, context, scene.area.inset(4).cut_top(FINGER)[0].cut_left(76)[0])
        hint = _(
            "This table is new. Its owner checks the wiring, then says where it will stand.\n\n"
            "Every answer can be changed later in the owner's menu."
        )
        help_button(scene, context, title, hint)
        scene.default = "begin"


class FirstRun(OwnerScreen):
    name = "first-run"

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "The check makes sure that each light on the key panel stands for the right card.\n\n"
            "Until it is done, the table uses the wiring in its settings file."
        )
        area = page(scene, context, _("Setting up"), hint)
        wiring = _("Check the screen, the key panel and the buttons. It takes a few minutes.")
        wizard = partial(context.screens.open, Wizard(partial(self._wired, context)))
        later = _("The wizard is also in the owner's menu. Check the key before you play.")
        draw_large_choices(
            scene,
            area,
            [
                LargeChoice("wizard", "\N{ELECTRIC PLUG}", _("Check the wiring"), wiring, wizard),
                LargeChoice(
                    "later",
                    "\N{HOURGLASS}",
                    _("Later"),
                    later,
                    partial(context.screens.open, Profiles()),
                ),
            ],
        )
        scene.default = "wizard"

    def _wired(self, context: Context) -> None:
        self.come_back()
        context.screens.open(Profiles())


class Profiles(Screen):
    """Ends the first run, if this is it."""

    name = "profiles"

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("A profile is a set of defaults. Each can be changed in the owner's menu.")
        area = page(scene, context, _("Where will it stand?"), hint)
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
        if not context.table.first_run:
            now, area = area.cut_top(26)
            title = profiles[context.table.profile][1]
            scene.text(_("It is now set to: {profile}").format(profile=title), now, 19, GOLD)
        ways = [
            LargeChoice(name, *words, partial(_chosen, context, name))
            for name, words in profiles.items()
        ]
        draw_large_choices(scene, area, ways)
        scene.default = context.table.profile


def _chosen(context: Context, profile: Profile) -> None:
    go_on = partial(_ask_about_the_pin, context, profile)
    if profile == context.table.profile or not context.state.profile_resets:
        go_on()
        return
    reset = ", ".join(_(declarations()[setting].title) for setting in context.state.profile_resets)
    warning = _("The new profile replaces your choices for: {settings}").format(settings=reset)
    hint = _("Everything else stays as it is, and a deck that you have hidden stays hidden.")
    question = _("Change the profile?")
    context.screens.open(
        Confirmation("profile-resets", "\N{GEAR}", question, warning, hint, _("Change it"), go_on)
    )


def _ask_about_the_pin(context: Context, profile: Profile) -> None:
    if profile == "cafe" and not context.state.has_pin:
        choose_pin(context, partial(_save, context, profile))
    else:
        context.screens.open(WantPin(profile))


def _save(context: Context, profile: Profile) -> None:
    table = {"profile": profile, "first_run": False}
    context.engine.once_accepted(Configure({"table": table}), context.screens.close_all)


class WantPin(Screen):
    name = "want-pin"

    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "Without a PIN, anyone at the table can open the owner's menu and change its "
            "settings.\n\n"
            "You can set one there later."
        )
        area = page(scene, context, _("Lock the owner's menu?"), hint).centred(560, 360)
        answers, area = area.cut_bottom(64, 12)
        why = _("A PIN keeps curious fingers away from the settings.")
        notice(scene, area, "\N{LOCK}", "", why)
        save = partial(_save, context, self._profile)
        pin = partial(choose_pin, context, save)
        ways = (
            {"no": (_("No PIN"), partial(self._without, context))}
            if self._profile != "cafe"
            else {}
        )
        if context.state.has_pin:
            ways |= {"yes": (_("New PIN"), pin), "keep": (_("Keep the PIN"), save)}
        else:
            ways["yes"] = _("Set a PIN"), pin
        scene.default = list(ways)[-1]
        for (name, way), cell in zip(ways.items(), answers.cells(len(ways), 1, 16), strict=True):
            button(scene, name, cell, *way, "main" if name == scene.default else "plain")

    def _without(self, context: Context) -> None:
        # In this order, since a cafe may not give up its PIN.
        context.engine.send(Configure({"table": {"profile": self._profile, "first_run": False}}))
        context.engine.once_accepted(SetPin(""), context.screens.close_all)
