"""What the pages share that follow one of the engine's slow jobs."""

from functools import partial

from spytable.protocol.owner import Errand, ErrandName, RunErrand
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import Pager, page
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.widgets import notice

WARNING, WELL, WAIT = "\N{WARNING SIGN}", "\N{THUMBS UP SIGN}", "\N{HOURGLASS}"


class JobPage(Screen):
    """Shows one kind of the engine's slow jobs. It is named for how the job stands."""

    jobs: tuple[ErrandName, ...]

    def __init__(self) -> None:
        self.name = self._plain_name = type(self).name
        self._pager = Pager()
        self._just_opened = True

    def opened(self, context: Context) -> None:
        """Called once, before it is first drawn."""

    def update(self, context: Context, now: float) -> None:
        if self._just_opened:
            self._just_opened = False
            self.opened(context)
        errand = self._errand(context)
        name = f"{self._plain_name}-{errand.status}" if errand else self._plain_name
        if name != self.name:
            self.name, self._pager = name, Pager()

    def _errand(self, context: Context) -> Errand | None:
        errand = context.state.errand
        return errand if errand and errand.job in self.jobs else None

    def _page(self, scene: Scene, context: Context, title: str, hint: str) -> Area:
        return page(scene, context, title, hint, leave=partial(self._leave, context))

    def _done_button(self, context: Context) -> tuple[str, str, Action]:
        return "done", _("Done"), partial(self._leave, context)

    def _leave(self, context: Context) -> None:
        """Only a touch dismisses an outcome. If the table closes the page, it is shown later."""
        self._dismiss(context)
        context.screens.close()

    def _dismiss(self, context: Context) -> None:
        if (errand := self._errand(context)) and errand.status != "working":
            context.engine.send(RunErrand("dismiss"))


def errand_action(context: Context, errand: ErrandName, choice: str = "") -> Action:
    return partial(context.engine.send, RunErrand(errand, choice))


def draw_failure(scene: Scene, area: Area, errand: Errand) -> None:
    notice(scene, area, WARNING, _("That did not work"), _(errand.detail))


def draw_saved(scene: Scene, area: Area, headline: str, file: str) -> None:
    told = _("It is on the stick as {file}. You can take the stick out.").format(file=file)
    notice(scene, area, WELL, headline, told)


def draw_waiting(scene: Scene, area: Area, text: str = "") -> None:
    notice(scene, area, WAIT, _("One moment…"), text)
