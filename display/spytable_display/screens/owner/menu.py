"""The owner's menu, and restarting or shutting down from it."""

from functools import partial

from spytable.appliance import system
from spytable.protocol.owner import Errand, RunErrand
from spytable_display.context import Context
from spytable_display.screens.owner import settings
from spytable_display.screens.owner.backup import BACKUP, BackupPage
from spytable_display.screens.owner.figures import FiguresPage
from spytable_display.screens.owner.first_run import Profiles
from spytable_display.screens.owner.health import HEALTH, HealthPage, NoticesPage
from spytable_display.screens.owner.job_page import (
    draw_failure,
    draw_waiting,
)
from spytable_display.screens.owner.pin import OwnerScreen, choose_pin
from spytable_display.screens.owner.update import UPDATE, UpdatePage
from spytable_display.screens.owner.usb_import import UsbImport
from spytable_display.screens.phone_code import PHONE, Code
from spytable_display.screens.screen import Screen
from spytable_display.screens.wizard.flow import Wizard
from spytable_display.text.language import _
from spytable_display.ui.pages import Choice, Confirmation, Pager, draw_choices, page
from spytable_display.ui.scene import Scene

RESTART = "\N{ANTICLOCKWISE DOWNWARDS AND UPWARDS OPEN CIRCLE ARROWS}"
SHUT_DOWN = "\N{CRESCENT MOON}"


class OwnerMenu(OwnerScreen):
    name = "owner"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pager = Pager()

    def enter(self) -> None:
        super().enter()
        if outcome := _unseen_outcome(self._context.state.errand):
            self._context.screens.open(outcome)
        if self._context.state.notices:
            self._context.screens.open(NoticesPage())

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("What you set here is the table's default, and stays through a power cut.")
        area = page(scene, context, _("Owner's menu"), hint)

        def opens(name: str, emoji: str, label: str, screen: Screen) -> Choice:
            return Choice(name, emoji, label, partial(context.screens.open, screen))

        pin = partial(choose_pin, context, partial(context.feedback.show, _("The PIN is set.")))
        choices = [
            opens(
                "decks",
                "\N{FRAME WITH PICTURE}",
                _("Decks on offer"),
                settings.DecksOnOffer(),
            ),
            opens(
                "modes",
                "\N{BUSTS IN SILHOUETTE}",
                _("Games on offer"),
                settings.ModesOnOffer(),
            ),
            opens("rules", "\N{STOPWATCH}", _("Rules and timers"), settings.UsualRules()),
            opens(
                "screen",
                "\N{SPEAKER WITH THREE SOUND WAVES}",
                _("Screen and sound"),
                settings.ScreenAndSound(),
            ),
            opens("table", "\N{HOT BEVERAGE}", _("The table"), settings.TheTable()),
            opens("figures", "\N{BAR CHART}", _("Figures"), FiguresPage()),
            opens("wizard", "\N{ELECTRIC PLUG}", _("Wiring wizard"), Wizard(self.come_back)),
            opens("profile", "\N{HOUSE BUILDING}", _("Profile"), Profiles()),
            Choice("pin", "\N{LOCK}", _("Change the PIN"), pin),
            opens("page", PHONE, _("Owner's page"), Code("owner")),
            opens("health", HEALTH, _("Health"), HealthPage()),
        ]
        if system.has_root_helper(context.places):
            choices += [
                opens("stick", "\N{FLOPPY DISK}", _("Deck from a USB stick"), UsbImport()),
                opens("backup", BACKUP, _("Backup"), BackupPage()),
                opens("update", UPDATE, _("Update"), UpdatePage()),
                opens("restart", RESTART, _("Restart"), _confirm_power(context, restart=True)),
                opens(
                    "shut-down", SHUT_DOWN, _("Shut down"), _confirm_power(context, restart=False)
                ),
            ]
        else:
            choices.append(Choice("quit", "\N{DOOR}", _("Quit"), context.quit))
        draw_choices(scene, area, choices, self._pager)


def _unseen_outcome(errand: Errand | None) -> Screen | None:
    """The menu may have locked while a job ran, so how it went is shown when the owner is back."""
    if errand is None or errand.status == "working":
        return None
    if errand.job == "import_deck":
        return UsbImport()
    if errand.job in ("back_up", "restore"):
        return BackupPage()
    return UpdatePage() if errand.job == "update" else None


def _confirm_power(context: Context, *, restart: bool) -> Confirmation:
    errand = RunErrand("restart" if restart else "shut_down")
    if restart:
        emoji, label, question = RESTART, _("Restart"), _("Restart the table?")
        hint = _(
            "The screen goes dark for a while, and the table comes back by itself. Its game "
            "and its settings are kept."
        )
    else:
        emoji, label, question = SHUT_DOWN, _("Shut down"), _("Shut the table down?")
        hint = _(
            "Wait until the screen is dark before you pull the plug.\n\n"
            "To start the table again, switch its power off and on."
        )

    def begin() -> None:
        context.screens.close()
        context.screens.open(WaitingForPower(label, hint))

    go = partial(context.engine.once_accepted, errand, begin)
    return Confirmation("power", emoji, question, _("Every game is saved."), hint, label, go)


class WaitingForPower(Screen):
    name = "waiting"

    def __init__(self, title: str, hint: str) -> None:
        self._title, self._hint = title, hint

    def draw(self, scene: Scene, context: Context) -> None:
        area, errand = page(scene, context, self._title, self._hint), context.state.errand
        if errand and errand.status == "failed":
            draw_failure(scene, area, errand)
        else:
            draw_waiting(scene, area)
