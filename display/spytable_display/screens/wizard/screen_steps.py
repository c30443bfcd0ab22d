"""Which way up the screen is, and where it stands."""

from functools import partial

from spytable.settings.schema import Settings
from spytable_display.geometry import Area
from spytable_display.language import _
from spytable_display.scene import Scene
from spytable_display.screens.seating import draw_seating
from spytable_display.screens.wizard.button_steps import Buttons
from spytable_display.screens.wizard.parts import Answer, draw_answers, draw_footer
from spytable_display.screens.wizard.sketches import draw_upright
from spytable_display.screens.wizard.step import Guide, Step
from spytable_display.widgets import medallion


class Rotation(Step):
    name, progress = "rotation", 0.05

    def words(self, draft: Settings) -> tuple[str, str]:
        return _("Is this the right way up?"), _(
            "Sit where the operatives will, and turn the picture until the house stands upright."
        )

    def hint(self) -> str:
        return _(
            "Each turn is a quarter of the way round, and touch turns with the picture.\n\n"
            "Nothing is saved until the wizard's last step."
        )

    def draw(self, scene: Scene, area: Area, guide: Guide) -> None:
        turned = {"rotation": (guide.draft.screen.rotation + 90) % 360}
        area = draw_footer(
            scene,
            area,
            ("turn", _("Turn the picture"), partial(guide.change, screen=turned)),
            ("next", _("It is upright"), partial(guide.go, Stance())),
        )
        medallion(scene, area.centred(250, 250), "\N{HOUSE WITH GARDEN}")


class Stance(Step):
    name, progress = "stance", 0.12

    def words(self, draft: Settings) -> tuple[str, str]:
        return _("How is the screen placed?"), _(
            "The key panel will show the cards as the spymasters see them."
        )

    def hint(self) -> str:
        return _(
            "Across a flat screen, spymasters see the cards upside down. The table then turns "
            "the key and the number pad round for them.\n\n"
            "Choose upright for a monitor or a screen on a stand."
        )

    def draw(self, scene: Scene, area: Area, guide: Guide) -> None:
        flat = Answer(
            "flat",
            partial(guide.go, Buttons(), screen={"flat": True}),
            partial(draw_seating, scene, guide.stage, mode="teams"),
            _("Lying flat"),
            _("The spymasters sit across from the operatives."),
        )
        upright = Answer(
            "upright",
            partial(guide.go, Buttons(), screen={"flat": False}),
            partial(draw_upright, scene),
            _("Standing upright"),
            _("Everyone sees it the same way up."),
        )
        draw_answers(scene, area, [flat, upright])
        scene.default = "flat" if guide.draft.screen.flat else "upright"
