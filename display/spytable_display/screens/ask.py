"""A question before anything that cannot simply be done again."""

from dataclasses import dataclass

from spytable_display.geometry import Area
from spytable_display.language import _
from spytable_display.pages import help_button
from spytable_display.paint.pieces import Icon
from spytable_display.scene import Action, Scene
from spytable_display.stage import Screen, Stage
from spytable_display.widgets import Style, notice, tile


@dataclass
class Ask(Screen):
    name: str
    emoji: str
    question: str
    warning: str
    hint: str
    yes: str
    action: Action

    def draw(self, scene: Scene, stage: Stage) -> None:
        answers, area = scene.area.inset(12).centred(560, 400).cut_bottom(64, 12)
        notice(scene, area, self.emoji, self.question, self.warning)
        no, yes = answers.cells(2, 1, 16)
        _answer(scene, "no", no, "close", _("Go back"), stage.close, "plain")
        _answer(scene, "yes", yes, "tick", self.yes, self.action, "main")
        help_button(scene, stage, self.question, self.hint)
        scene.default = "no"
        scene.controls["menu"] = stage.close


def _answer(
    scene: Scene, name: str, area: Area, icon: str, label: str, action: Action, style: Style
) -> None:
    face, ink = tile(scene, name, area, action, style)
    mark, words = face.inset(16, 4).cut_left(26)
    scene.place(Icon(icon, ink), mark.square())
    scene.text(label, words, 19, ink, weight=800)
