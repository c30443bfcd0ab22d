"""The owner's pages of settings."""

from functools import partial

from spytable.decks.catalogue import deck_names
from spytable.settings.menus import games_offered, offering_decks, offering_games
from spytable_display.context import Context
from spytable_display.screens.lobby.options import Checklist, SettingsPage, setting_rows
from spytable_display.screens.owner.deck_cards import ChooseDeck
from spytable_display.screens.screen import Screen
from spytable_display.text import owner_phrases, phrases
from spytable_display.text.language import _
from spytable_display.ui.geometry import FINGER
from spytable_display.ui.pages import SettingRow, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.widgets import button


def _hint() -> str:
    return _("Choose a tile to change it. Each group of players starts from these.")


class DecksOnOffer(Screen):
    name = "owner-decks"

    def __init__(self) -> None:
        self._decks: tuple[str, ...] = ()
        self._checklist = Checklist("deck", offer_decks)

    def update(self, context: Context, now: float) -> None:
        self._decks = deck_names(context.places.decks)

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("Players can choose only what is ticked. An unticked deck stays hidden.")
        footer, area = page(scene, context, _("Decks on offer"), hint).cut_bottom(FINGER + 6)
        labels = {deck: phrases.deck_name(deck) for deck in self._decks}
        self._checklist.draw(scene, context, area, labels, context.state.offer.decks)
        look = partial(context.screens.open, ChooseDeck())
        button(scene, "look", footer.centred(360, 56), _("Look through a deck"), look)


def offer_decks(context: Context, ticked: list[str]) -> None:
    if change := offering_decks(ticked, context.table, deck_names(context.places.decks)):
        context.engine.send(change)
    else:
        context.feedback.show(_("Tick another one first."))


class ModesOnOffer(Screen):
    name = "owner-modes"

    def __init__(self) -> None:
        self._checklist = Checklist("mode", _offer_games)

    def draw(self, scene: Scene, context: Context) -> None:
        area = page(
            scene, context, _("Games on offer"), _("Players can choose only what is ticked.")
        )
        ticked = games_offered(context.state)
        self._checklist.draw(scene, context, area, owner_phrases.games_to_offer(), ticked)


def _offer_games(context: Context, ticked: list[str]) -> None:
    if change := offering_games(ticked):
        context.engine.send(change)
    else:
        context.feedback.show(_("Tick another one first."))


class UsualRules(SettingsPage):
    def __init__(self, kids: bool = False) -> None:
        super().__init__()
        self.name, self._kids = "owner-kids" if kids else "owner-rules", kids

    def draw(self, scene: Scene, context: Context) -> None:
        if self._kids or context.table.profile == "kids":
            rows = setting_rows(context, "owner_childrens_rules", by_owner=True)
        else:
            theirs = partial(context.screens.open, UsualRules(kids=True))
            meaning = _("Small grid, spoken prompts, no reading")
            rows = [SettingRow("kids", _("Children's game"), "…", meaning, theirs)]
            rows += setting_rows(context, "owner_rules", by_owner=True)
        self.draw_page(scene, context, _("Rules and timers"), _hint(), rows)


class ScreenAndSound(SettingsPage):
    name = "owner-screen"

    def draw(self, scene: Scene, context: Context) -> None:
        rows = setting_rows(context, "owner_screen", by_owner=True)
        self.draw_page(scene, context, _("Screen and sound"), _hint(), rows)


class TheTable(SettingsPage):
    name = "owner-table"

    def draw(self, scene: Scene, context: Context) -> None:
        rows = setting_rows(context, "owner_table", by_owner=True)
        self.draw_page(scene, context, _("The table"), _hint(), rows)
