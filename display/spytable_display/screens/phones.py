"""Phones at the table: inviting them, counting those with the key, and ending them."""

from functools import partial

from spytable.protocol.commands import NewGame
from spytable.protocol.game import Team, View
from spytable.protocol.night import Night
from spytable.protocol.phones import (
    KeepPhones,
    RevokePhones,
)
from spytable.settings.schema import settings_in
from spytable_display.context import Context
from spytable_display.screens.phone_code import PHONE, Code, spymaster_title
from spytable_display.screens.screen import GameScreen, Screen
from spytable_display.text.language import _, ngettext
from spytable_display.ui.elements import Emblem, Icon
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import LargeChoice, draw_large_choices, draw_toast, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import GOLD, MIST, NIGHT
from spytable_display.ui.widgets import Style, button, icon_button, tile


def phones_allowed(context: Context) -> bool:
    return settings_in(context.state).web.phones


def phones_button(scene: Scene, context: Context, area: Area, label: str) -> None:
    action = partial(context.screens.swap, Phones())
    if area.w < 120:
        icon_button(scene, "phones", area, "phone", action, "plain", label=label, size=20)
        return
    face, ink = tile(scene, "phones", area, action, "plain")
    icon, words = face.inset(10, 2).cut_left(24, 2)
    scene.place(Icon("phone", ink), icon.square())
    scene.text(label, words, 18, ink, weight=800)


def draw_phone_count(scene: Scene, context: Context, area: Area) -> Area:
    """At the end of a line, if any phone holds the key. Returns the rest of the line."""
    if not context.state.phones:
        return area
    badge, area = area.cut_right(30 + 11 * len(str(context.state.phones)), 3)
    scene.box(badge, GOLD, 8)
    icon, count = badge.inset(3, 0).cut_left(19, 0)
    scene.place(Icon("phone", NIGHT), icon.square())
    scene.text(str(context.state.phones), count, 19, NIGHT, weight=900)
    return area


def _holding(count: int) -> str:
    if not count:
        return _("No phone holds the key")
    return ngettext("{count} phone holds the key", "{count} phones hold the key", count)


class Phones(GameScreen):
    name = "phones"
    outlasts_moves = True

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        hint = _(
            "A spymaster can have the key on their own phone, and give clues from it. It needs "
            "no app.\n\n"
            "The table always shows how many phones hold the key. If that is too many, end "
            "them all, and let the spymasters scan again."
        )
        area = page(scene, context, _("Phones"), hint)
        foot, area = area.cut_bottom(130 if scene.portrait else 64, 14)
        sides = _sides(view)
        ways = [_spymaster_choice(context, side) for side in sides]
        watch = partial(context.screens.open, Code("watcher"))
        why = _("The board and the clue, with no key")
        ways.append(LargeChoice("watcher", "\N{TELEVISION}", _("Watch"), why, watch))
        draw_large_choices(scene, area, ways)
        for side in filter(None, sides):
            corner = scene.targets[f"spymaster-{side}"].area.inset(10).cut_top(30)[0]
            scene.place(Emblem(side, context.paints[side].fill), corner.cut_right(30)[0])
        self._draw_count(scene, context, foot)
        draw_toast(scene, context, scene.area.inset(76, 4).cut_top(FINGER)[0])  # over the title
        scene.default = ways[0].name

    def _draw_count(self, scene: Scene, context: Context, area: Area) -> None:
        count, watchers = context.state.phones, context.state.web.watchers
        end, area = area.cut_bottom(60) if scene.portrait else area.cut_right(250)
        if watchers:
            under, area = area.cut_bottom(24, 0)
            watching = ngettext(
                "{count} screen is watching", "{count} screens are watching", watchers
            )
            scene.text(watching, under, 17, MIST)
        scene.text(_holding(count), area, 25, GOLD if count else MIST, weight=900)
        style: Style = "plain" if count else "off"
        revoke = partial(context.engine.send, RevokePhones())
        button(scene, "revoke", end, _("Take the key from all phones"), revoke, style, size=18)


def _sides(view: View) -> tuple[Team | None, ...]:
    """A choice for each person who gives clues. In co-op, one plays for both sides."""
    if not view.human_spymaster:
        return ()
    return (None,) if view.mode == "coop" else view.key_holders


def _spymaster_choice(context: Context, side: Team | None) -> LargeChoice:
    return LargeChoice(
        f"spymaster-{side}" if side else "spymaster",
        PHONE,
        spymaster_title(context, side),
        _("The key in your hand"),
        partial(context.screens.open, Code("spymaster", side)),
    )


def deal_past_phones(context: Context, game: NewGame) -> None:
    """Deals, but first asks whether the phones that hold this game's key may have the next."""
    state = context.state
    if state.phones and state.attention != "attract" and not _spymasters_change(state.night):
        context.screens.open(DoTheyStay(game))
    else:
        context.engine.play(game)


def _spymasters_change(night: Night | None) -> bool:
    """On a game night the table knows, and the phones are simply ended."""
    if night is None or not night.playing:
        return False
    now, then = (
        {(player.name, player.team) for player in players if player.spymaster}
        for players in (night.playing, night.players)
    )
    return now != then


class DoTheyStay(Screen):
    name = "spymasters-stay"

    def __init__(self, game: NewGame) -> None:
        self._game = game

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "Whoever guesses in the next game must not have its key. So phones lose the key at "
            "each deal, unless the same people give the clues again."
        )
        count, area = page(scene, context, _("Do the spymasters stay?"), hint).cut_top(FINGER)
        scene.text(_holding(context.state.phones), count, 25, GOLD, weight=900)
        stay, change = (partial(self._deal, context, keep) for keep in (True, False))
        same, new = _("Their phones get the new key."), _("The phones lose the key.")
        ways = [
            LargeChoice("stay", PHONE, _("Same spymasters"), same, stay),
            LargeChoice("change", "\N{BUSTS IN SILHOUETTE}", _("New spymasters"), new, change),
        ]
        draw_large_choices(scene, area.centred(640, 400), ways)
        scene.default = "change"
        scene.commits |= {"stay", "change"}

    def _deal(self, context: Context, keep: bool) -> None:
        context.engine.send(KeepPhones(keep))
        context.engine.play(self._game)
