"""The players choose their language."""

from functools import partial

from spytable.protocol.commands import Choose
from spytable_display.geometry import Area
from spytable_display.language import NAMES, _
from spytable_display.pages import page
from spytable_display.scene import Scene
from spytable_display.stage import Screen, Stage
from spytable_display.theme import MIST
from spytable_display.widgets import Style, button, icon_button


def language_button(scene: Scene, stage: Stage, area: Area) -> None:
    name, choose = NAMES[stage.state.options.language], partial(stage.open, Languages())
    icon_button(scene, "language", area, "globe", choose, label=name, size=20)


class Languages(Screen):
    name = "languages"

    def draw(self, scene: Scene, stage: Stage) -> None:
        hint = _(
            "The screen and the spoken prompts follow this choice.\n\n"
            "Give your clues in any language you like. Only the computer needs English."
        )
        note, area = page(scene, stage, _("Language"), hint).cut_bottom(44)
        cells = area.centred(560, 260).cells(2, 2, 14)
        for (code, name), cell in zip(NAMES.items(), cells, strict=True):
            style: Style = "main" if code == stage.state.options.language else "light"
            choose = partial(stage.once_accepted, Choose({"language": code}), stage.close_all)
            button(scene, code, cell, name, choose, style, size=28)
        scene.text(
            _("The translations are model-made. Word cards stay in English."), note, 15, MIST
        )
        scene.default = stage.state.options.language
