"""What is wrong with the table: the doctor's findings, and damage that the engine has met."""

from functools import partial

from spytable.appliance import system
from spytable.protocol.owner import (
    Advice,
    DismissNotices,
    Notice,
    RunErrand,
)
from spytable.protocol.state import Refused
from spytable_display.connection import Reply
from spytable_display.context import Context
from spytable_display.screens.owner.first_run import Profiles
from spytable_display.screens.owner.job_page import (
    WARNING,
    WELL,
    JobPage,
    draw_failure,
    draw_saved,
    draw_waiting,
    errand_action,
)
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import draw_footer, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, GOLD, MIST, SLATE, WHITE
from spytable_display.ui.widgets import notice, round_picture

HEALTH = "\N{STETHOSCOPE}"


class HealthPage(JobPage):
    name = "health"
    jobs = "check_health", "save_report"

    def opened(self, context: Context) -> None:
        def answered(reply: Reply) -> None:
            if isinstance(reply, Refused):  # another job is running
                context.screens.close()
                context.complain(reply)

        context.engine.request(RunErrand("check_health"), answered)

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "The table checks its power, screen, sound, key panel and files.\n\n"
            "The report is for whoever helps you. It has no key, PIN, name or photo in it."
        )
        area, errand = self._page(scene, context, _("Health"), hint), self._errand(context)
        if errand is None or errand.status == "working":
            draw_waiting(scene, area)
            return
        buttons = [self._done_button(context)]
        unsaved = (errand.job, errand.status) in (
            ("check_health", "done"),
            ("save_report", "failed"),
        )
        if unsaved and system.has_root_helper(context.places):
            buttons.insert(
                0,
                ("save", _("Save a report to a USB stick"), errand_action(context, "save_report")),
            )
        area = draw_footer(scene, area, *buttons)
        if errand.status == "failed":
            draw_failure(scene, area, errand)
        elif errand.job == "save_report":
            draw_saved(scene, area, _("The report is saved"), errand.detail)
        elif not errand.health:
            notice(scene, area, WELL, _("All is well"), _("The table found nothing wrong."))
        else:
            rows = 6 if scene.portrait else 3
            for advice, cell in self._pager.share(
                scene, area, errand.health, lambda room: room.cells(1, rows, 6)
            ):
                _draw_advice(scene, cell, advice)


def _draw_advice(scene: Scene, area: Area, advice: Advice) -> None:
    scene.box(area, SLATE, 12)
    picture, words = area.inset(10, 4).cut_left(56, 12)
    round_picture(scene, picture, WARNING if advice.serious else "\N{ELECTRIC LIGHT BULB}")
    problem, remedy = words.centred(words.w, 96 if scene.portrait else 70).cells(1, 2, 0)
    scene.text(_(advice.problem), problem, 19, GOLD if advice.serious else WHITE, align="left")
    scene.text(_(advice.remedy), remedy, 16, MIST, weight=600, align="left", top=True)


class NoticesPage(Screen):
    name = "notices"

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("If this happens again, the table's memory card is wearing out. Replace it.")
        area = page(scene, context, _("Something was damaged"), hint)
        area = draw_footer(scene, area, ("done", _("Got it"), partial(self._dismiss, context)))
        picture, text = area.cut_top(200, 20) if scene.portrait else area.cut_left(200, 4)
        round_picture(scene, picture.centred(170, 170), WARNING)
        told = "\n\n".join(map(_notice_text, context.state.notices))
        scene.text(told, text.inset(16, 0), 21, CREAM, weight=600, align="left", top=scene.portrait)

    def _dismiss(self, context: Context) -> None:
        context.screens.close()
        if "choices_lost" in context.state.notices:
            context.screens.open(Profiles())
        context.engine.send(DismissNotices())


def _notice_text(notice: Notice) -> str:
    return {
        "journal_set_aside": _(
            "The file of saved games was damaged. All that could still be read has been kept, "
            "but a game or some figures may be missing."
        ),
        "choices_lost": _(
            "Your settings were damaged, so the table has hidden your own decks and restricted "
            "itself. Choose its profile again, then check the decks on offer and the wiring."
        ),
        "pin_damaged": _("Your PIN was damaged, and had to be set again."),
    }[notice]
