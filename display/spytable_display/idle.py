"""What happens when nobody touches the table: it asks, returns to the start screen, and dims."""

import math
from contextlib import suppress
from pathlib import Path

from spytable_display.child_prompts import Prompt
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.children import Say
from spytable_display.text.language import _
from spytable_display.ui.elements import Box
from spytable_display.ui.pages import help_button
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import BLACK
from spytable_display.ui.widgets import button, notice

REMIND_SECONDS = 20  # between tellings of the engine that players are still there
WIRING_SECONDS = 600  # in the wizard, the owner may have their hands full

BACKLIGHTS = Path("/sys/class/backlight")
DIMMED = 15  # percent of the usual brightness


class IdleWatch:
    def __init__(self, context: Context) -> None:
        self.dim = False
        self._context = context
        self._touched_at = self._reminded_at = context.clock()
        self._tidied = True

    def touched(self) -> bool:
        """True if this woke the screen, and so must do nothing else."""
        context, was_dim = self._context, self.dim
        context.guide.touched(interrupts=context.board.guess is None)
        self._touched_at, self._tidied, self.dim = context.clock(), False, False
        if (
            context.state.attention == "playing"
            and context.clock() > self._reminded_at + REMIND_SECONDS
        ):
            self._reminded_at = context.clock()
            context.engine.resume()
        return was_dim

    def follow(self) -> bool:
        """True if the screen must be drawn again."""
        context, table, was_dim = self._context, self._context.table, self.dim
        idle = context.clock() - self._touched_at
        unattended = context.state.attention == "attract" and not table.first_run
        self.dim = unattended and 0 < 60 * table.dim_minutes <= idle
        wiring = any(screen.name.startswith("wizard") for screen in context.screens)
        patience = WIRING_SECONDS if wiring else table.leave_seconds
        errand = context.state.errand  # of the long jobs, only an import has questions to ask
        busy = errand and errand.status == "working" and errand.job in ("import_deck", "answer")
        if unattended and not self._tidied and idle >= patience and not busy:
            self._tidied = True
            context.screens.close_all()
            context.engine.finish()
            return True
        return self.dim != was_dim


class ScreenDimmer:
    """Uses the backlight if it is ours to use; otherwise it lays a veil over the picture."""

    def __init__(self, backlights: Path | None) -> None:
        self._backlights = sorted(backlights.glob("*")) if backlights else []
        self._percent: int | None = None
        self._veiled = False

    def apply(self, scene: Scene, brightness: int, *, dim: bool) -> None:
        percent = max(4, brightness * DIMMED // 100) if dim else brightness
        if percent != self._percent:
            self._percent, self._veiled = percent, not self._set_backlight(percent)
        if self._veiled and percent < 100:
            scene.place(Box(BLACK, 0), scene.whole, alpha=0.85 * (1 - percent / 100))
        if dim:
            scene.stale_at, scene.motions = math.inf, {}

    def _set_backlight(self, percent: int) -> bool:
        for backlight in self._backlights:
            with suppress(OSError, ValueError):
                most = int((backlight / "max_brightness").read_text())
                (backlight / "brightness").write_text(str(max(1, most * percent // 100)))
                return True
        return False


class StillPlaying(Screen):
    name = "still-playing"

    def __init__(self, since: float) -> None:
        self._since = since

    def prompt(self, context: Context) -> Prompt | None:
        return Prompt((Say.STILL_PLAYING(),)) if context.for_children else None

    def draw(self, scene: Scene, context: Context) -> None:
        left = max(0.0, self._since + context.table.leave_seconds - scene.now)
        answer, area = scene.area.inset(12).centred(560, 400).cut_bottom(72, 12)
        title, words = (
            _("Still playing?"),
            _("The key is dark. The table is free for others in {count} s."),
        )
        notice(scene, area, "\N{SLEEPING FACE}", title, words.format(count=math.ceil(left)))
        no, yes = answer.cells(2, 1, 16)
        button(scene, "no", no, _("No, start afresh"), context.engine.finish, size=22)
        button(scene, "yes", yes, _("Yes, we are!"), context.engine.resume, "main", size=26)
        hint = _(
            "Nobody has touched the table for a while, so it has hidden the key.\n\n"
            "Say yes to play on. If the time runs out, Resume on the start screen brings this "
            "game back."
        )
        help_button(scene, context, title, hint)
        scene.default = "yes"
        scene.redraw_in(left % 1 or 1)
