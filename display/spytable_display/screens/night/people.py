"""Who is here: people join by name or by badge, and leave again."""

from functools import partial

from spytable.protocol.game import Team, View
from spytable.protocol.night import LONGEST_PLAYER_NAME, Badge, Night, Player, SetPlayers
from spytable.protocol.state import Refused
from spytable_display.connection import Reply
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _, ngettext, refusal_text
from spytable_display.ui.elements import Icon, Illustration
from spytable_display.ui.geometry import Area
from spytable_display.ui.pages import Pager, page
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.text_field import TextField
from spytable_display.ui.theme import CREAM, GOLD, MIST, NIGHT, STONE
from spytable_display.ui.widgets import button, icon_button, tile


def night_of(context: Context) -> Night:
    return context.state.night or Night()


def spymaster_of(players: tuple[Player, ...], team: Team) -> str | None:
    return next((each.name for each in players if each.spymaster and each.team == team), None)


def spymaster_to_play(context: Context, view: View) -> str | None:
    """Their name, where each team has a spymaster of its own."""
    if view.phase != "clue" or view.mode == "coop" or view.computers:
        return None
    return spymaster_of(night_of(context).playing, view.turn)


def _badges() -> dict[Badge, tuple[str, str]]:
    """Each one's drawing, and the name that comes with it."""
    return {
        "owl": ("\N{OWL}", _("Owl")),
        "cat": ("\N{CAT FACE}", _("Cat")),
        "panda": ("\N{PANDA FACE}", _("Panda")),
        "frog": ("\N{FROG FACE}", _("Frog")),
        "lion": ("\N{LION FACE}", _("Lion")),
        "penguin": ("\N{PENGUIN}", _("Penguin")),
        "rabbit": ("\N{RABBIT FACE}", _("Rabbit")),
        "octopus": ("\N{OCTOPUS}", _("Octopus")),
        "bee": ("\N{HONEYBEE}", _("Bee")),
        "turtle": ("\N{TURTLE}", _("Turtle")),
        "dolphin": ("\N{DOLPHIN}", _("Dolphin")),
        "hedgehog": ("\N{HEDGEHOG}", _("Hedgehog")),
    }


def draw_portrait(scene: Scene, player: Player, area: Area) -> None:
    """A badge, or else the name's first letter."""
    disc = area.square()
    scene.box(disc, CREAM if player.badge else STONE, disc.w / 2)
    if player.badge:
        scene.place(Illustration(_badges()[player.badge][0]), disc.inset(disc.w * 0.06))
    else:
        scene.text(player.name[0], disc, disc.w * 0.55, CREAM, weight=900)


def joining(context: Context, player: Player) -> SetPlayers:
    return SetPlayers((*night_of(context).players, player), even=True)


def leaving(context: Context, player: Player) -> SetPlayers:
    return SetPlayers(tuple(p for p in night_of(context).players if p.name != player.name), True)


class WhoIsHere(Screen):
    """Every name and badge is a tile, and those who are here are ticked."""

    name = "who-is-here"

    def __init__(self) -> None:
        self._pager = Pager()
        self._named: dict[str, Player] = {}  # so that a tile stays in its place once unticked

    def update(self, context: Context, now: float) -> None:
        night = night_of(context)
        for player in (*night.players, *night.away):
            if player.badge is None:
                self._named[player.name] = Player(player.name)

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "Type your name, or choose a badge. Choose yours again to leave.\n\n"
            "Whoever comes back keeps their wins."
        )
        bar, area = page(scene, context, _("Who is here?"), hint).cut_bottom(58)
        night = night_of(context)
        worn = {p.badge: Player(p.name, badge=p.badge) for p in (*night.players, *night.away)}
        badges = [worn.get(b, Player(name, badge=b)) for b, (_emoji, name) in _badges().items()]
        columns, rows = (3, 6) if scene.portrait else (6, 3)
        people = [*self._named.values(), *badges]
        for player, cell in self._pager.share(
            scene, area, people, lambda a: a.cells(columns, rows)
        ):
            _draw_person(scene, context, player, cell)

        write, done = bar.centred(600, bar.h).cells(2, 1, 12)
        keyboard = partial(context.screens.open, NameEntry())
        icon_button(
            scene, "type-name", write, "write", keyboard, "plain", label=_("Type a name"), size=30
        )
        count = ngettext("{count} player", "{count} players", len(night.players))
        button(scene, "done", done, _("Done"), context.screens.close, "main", note=count)
        scene.default = "type-name"
        scene.typed, scene.begins_word = partial(_begin_name, context), True


def _begin_name(context: Context, letter: str) -> None:
    if letter.isalnum():
        context.screens.open(NameEntry(letter))


def _draw_person(scene: Scene, context: Context, player: Player, area: Area) -> None:
    here = any(
        (each.name, each.badge) == (player.name, player.badge) for each in night_of(context).players
    )
    toggle = partial(context.engine.send, (leaving if here else joining)(context, player))
    name = f"badge-{player.badge}" if player.badge else f"name-{player.name}"
    face, ink = tile(scene, name, area, toggle, "main" if here else "quiet")
    label, picture = face.inset(3, 4).cut_bottom(30, 0)
    draw_portrait(scene, player, picture.centred(72, 72))
    scene.text(player.name, label, 17, ink, weight=800)
    if here:
        scene.place(Icon("tick", NIGHT), face.inset(6).cut_top(20)[0].cut_right(20)[0])


class NameEntry(Screen):
    name = "player-name"

    def __init__(self, text: str = "") -> None:
        # One letter more than may be, so that too long a name is refused and not cut short.
        self._field = TextField(text, LONGEST_PLAYER_NAME + 1)
        self._refusal = self._refused_name = ""

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _("A first name is enough. The key beside it brings digits and accents.")
        bar, area = page(scene, context, _("Your name"), hint).cut_bottom(58, 6)
        note, area = area.cut_bottom(40 if scene.portrait else 24, 2)
        self._field.draw(scene, area, " -", prompt=_("Type a name"))
        here = ", ".join(player.name for player in night_of(context).players[-3:])
        refusal = self._refusal if self._field.text == self._refused_name else ""
        scene.text(refusal or here, note, 17, GOLD if refusal else MIST)

        another, done = bar.centred(600, bar.h).cells(2, 1, 12)
        add = partial(self._add, context, partial(setattr, self._field, "text", ""))
        button(scene, "another", another, _("Add, and type another"), add)
        finish: Action = context.screens.close
        if self._field.text:
            finish = partial(self._add, context, context.screens.close)
        button(scene, "done", done, _("Done"), finish, "main")
        scene.typed, scene.default = self._field.type, "another" if self._field.text else "done"

    def _add(self, context: Context, then: Action) -> None:
        name = self._field.text

        def answered(reply: Reply) -> None:
            self._refused_name = name
            self._refusal = refusal_text(reply) if isinstance(reply, Refused) else ""
            if not self._refusal:
                then()

        context.engine.request(joining(context, Player(name)), answered)
