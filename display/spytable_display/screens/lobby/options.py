"""Pages of settings, the players' options among them, and the pages that some rows open."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from spytable.protocol.commands import Choose, Command
from spytable.protocol.game import Mode
from spytable.protocol.options import LANGUAGES
from spytable.protocol.owner import Configure
from spytable.settings.menus import MenuRow, Page, rows_on
from spytable.settings.schema import LONGEST_NAME
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.elements import Icon
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Pager, SettingRow, draw_rows, page
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.text_field import TextField
from spytable_display.ui.theme import MIST
from spytable_display.ui.widgets import Style, button, icon_button, tile

TICKS_PER_PAGE = 8

SettingTo = Callable[[Any], Command]  # makes the command that gives a setting this value


class SettingsPage(Screen):
    """Rows of settings, as `spytable.settings.menus` builds them."""

    def __init__(self) -> None:
        self._pager = Pager()

    def draw_page(
        self, scene: Scene, context: Context, title: str, hint: str, rows: list[SettingRow]
    ) -> None:
        draw_rows(scene, page(scene, context, title, hint), rows, self._pager)


class GameOptions(SettingsPage):
    """Before a deal."""

    name = "more-options"

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("Choose a tile to change it. The standard game needs none of these.")
        shown: Page = "before_childrens_game" if context.state.options.kids else "before_game"
        self.draw_page(scene, context, _("More options"), hint, setting_rows(context, shown))


class TableOptions(SettingsPage):
    """What can change at once, even during a game."""

    name = "options"

    def __init__(self, first: str | None = None) -> None:
        super().__init__()
        self._first = first  # the row where the controls start

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("Choose a tile to change it. These take effect at once.")
        shown: Page = "in_childrens_game" if context.for_children else "in_game"
        self.draw_page(scene, context, _("Options"), hint, setting_rows(context, shown))
        scene.default = self._first or scene.default


def setting_rows(context: Context, shown: Page, *, by_owner: bool = False) -> list[SettingRow]:
    """Players choose for their own games. The owner sets the table's defaults."""

    def command(row: MenuRow, value: Any) -> Command:
        return Configure({row.section: {row.key: value}}) if by_owner else Choose({row.key: value})

    rows = rows_on(shown, context.state, _)
    return [_setting_row(context, row, partial(command, row)) for row in rows]


def _setting_row(context: Context, row: MenuRow, setting_to: SettingTo) -> SettingRow:
    name, value = row.key, row.value_name
    action: Action
    if row.editor == "decks":
        name, value = "deck", phrases.deck_name(row.value)
        action = partial(context.screens.open, Decks(row.key, setting_to))
    elif row.editor == "venue_name":
        action = partial(context.screens.open, VenueName(row.value, setting_to))
    else:
        action = partial(context.engine.send, setting_to(row.next_value))
    return SettingRow(name, row.title, value, row.meaning, action)


class Checklist:
    """A list in which at least one item stays ticked."""

    def __init__(self, prefix: str, change: Callable[[Context, list[str]], object]) -> None:
        self._prefix, self._change, self._pager = prefix, change, Pager()

    def draw(
        self,
        scene: Scene,
        context: Context,
        area: Area,
        labels: dict[str, str],
        ticked: Sequence[str],
    ) -> None:
        footer, area = area.cut_bottom(FINGER)
        if scene.portrait or len(labels) <= TICKS_PER_PAGE // 2:
            cells = area.centred(480, area.h).cells(1, TICKS_PER_PAGE if scene.portrait else 4)
        else:
            cells = area.cells(2, TICKS_PER_PAGE // 2)
        shown = self._pager.draw(scene, footer, len(labels), TICKS_PER_PAGE)
        for name, cell in zip(list(labels)[shown.start : shown.stop], cells, strict=False):
            after = [item for item in labels if (item in ticked) != (item == name)]
            keep_one = partial(context.feedback.show, _("Tick another one first."))
            toggle = partial(self._change, context, after) if after else keep_one
            style: Style = "light" if name in ticked else "quiet"
            face, ink = tile(scene, f"{self._prefix}-{name}", cell, toggle, style)
            box, label = face.inset(16, 4).cut_left(30, 14)
            scene.box(box.square(), ink, 8, outline=2.5)
            if name in ticked:
                scene.place(Icon("tick", ink), box.square().inset(5))
            scene.text(labels[name], label, 21, ink, weight=800, align="left")


class Decks(Screen):
    name = "decks"

    def __init__(self, option: str, setting_to: SettingTo) -> None:
        self._option = option
        self._checklist = Checklist(
            "deck", lambda context, decks: context.engine.send(setting_to("+".join(decks)))
        )

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("Tick the decks to deal from. With more than one, the board is an even mix.")
        note, area = page(scene, context, _("Cards"), hint).cut_top(26)
        scene.text(_("Tick more than one deck for a mix."), note, 17, MIST)
        decks = ("kids",) * (self._option == "kids_deck") + context.state.offer.decks
        chosen = getattr(context.state.options, self._option).split("+")
        self._checklist.draw(scene, context, area, {d: phrases.deck_name(d) for d in decks}, chosen)


class VenueName(Screen):
    name = "owner-name"

    def __init__(self, text: str, setting_to: SettingTo) -> None:
        self._setting_to = setting_to
        self._field = TextField(text, LONGEST_NAME)

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "The start screen shows this name, such as your café's. Leave it empty for none.\n\n"
            "Each word starts with a capital. The key beside the name brings digits and accents."
        )
        done, area = page(scene, context, _("Name"), hint).cut_bottom(60)
        self._field.draw(scene, area, " '")
        name = self._setting_to(self._field.text.strip())
        save = partial(context.engine.once_accepted, name, context.screens.close)
        button(scene, "done", done.centred(280, 60), _("Done"), save, "main")
        scene.typed, scene.default = self._field.type, "done"


def language_button(scene: Scene, context: Context, area: Area) -> None:
    name, choose = (
        LANGUAGES[context.state.options.language],
        partial(context.screens.open, Languages()),
    )
    icon_button(scene, "language", area, "globe", choose, label=name, size=20)


class Languages(Screen):
    name = "languages"

    def __init__(self) -> None:
        self._pager = Pager()

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "The screen and the spoken prompts follow this choice.\n\n"
            "The computer and the word cards follow it from the next game."
        )
        note, area = page(scene, context, _("Language"), hint).cut_bottom(44)
        rows = min(4, math.ceil(len(LANGUAGES) / 2))
        for (code, name), cell in self._pager.share(
            scene, area, list(LANGUAGES.items()), lambda a: a.centred(560, 260).cells(2, rows, 14)
        ):
            style: Style = "main" if code == context.state.options.language else "light"
            choose = partial(
                context.engine.once_accepted, Choose({"language": code}), context.screens.close_all
            )
            button(scene, code, cell, name, choose, style, size=28)
        scene.text(
            _("The translations are model-made. Word cards change language at the next deal."),
            note,
            15,
            MIST,
        )
        scene.default = context.state.options.language


def modes_on_offer(context: Context) -> list[Mode]:
    """Partners has no children's game."""
    modes = context.state.offer.modes
    return [mode for mode in modes if mode != "partners" or not context.state.options.kids] or [
        "coop"
    ]
