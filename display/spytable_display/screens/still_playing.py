"""Asked when nothing has been touched for a long time."""

import math

from spytable_display.language import _
from spytable_display.pages import help_button
from spytable_display.scene import Scene
from spytable_display.stage import Screen, Stage
from spytable_display.widgets import button, notice


class StillPlaying(Screen):
    name = "still-playing"

    def __init__(self, since: float) -> None:
        self._since = since

    def draw(self, scene: Scene, stage: Stage) -> None:
        left = max(0.0, self._since + stage.table.leave_seconds - scene.now)
        answer, area = scene.area.inset(12).centred(560, 400).cut_bottom(72, 12)
        title, words = (
            _("Still playing?"),
            _("The key is dark. The table is free for others in {count} s."),
        )
        notice(scene, area, "\N{SLEEPING FACE}", title, words.format(count=math.ceil(left)))
        no, yes = answer.cells(2, 1, 16)
        button(scene, "no", no, _("No, start afresh"), stage.finish, size=22)
        button(scene, "yes", yes, _("Yes, we are!"), stage.resume, "main", size=26)
        hint = _(
            "Nobody has touched the table for a while, so it has hidden the key.\n\n"
            "Say yes to play on. If the time runs out, Resume on the start screen brings this "
            "game back."
        )
        help_button(scene, stage, title, hint)
        scene.default = "yes"
        scene.redraw_in(left % 1 or 1)
