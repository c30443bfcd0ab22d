"""Everything that is not the next move."""

from functools import partial
from typing import NamedTuple

from spytable.protocol.commands import Choose, Sandglass
from spytable.protocol.game import InvalidClue, Undo, View
from spytable.protocol.options import LANGUAGES
from spytable_display.context import Context
from spytable_display.screens.children.peek import YourPictures
from spytable_display.screens.game.close_up import Study, enlarge, turn_pictures
from spytable_display.screens.game.clue_entry import Keyboard
from spytable_display.screens.game.guessing import toggle_maybe
from spytable_display.screens.game.key_peek import KeyWhileHeld
from spytable_display.screens.game.review import Clues
from spytable_display.screens.help.how_to_play import WhereIsTheKey
from spytable_display.screens.help.what_now import what_now
from spytable_display.screens.lobby.new_game import Players
from spytable_display.screens.lobby.options import Languages, TableOptions
from spytable_display.screens.night.people import night_of
from spytable_display.screens.night.result import EveningResult
from spytable_display.screens.partners.keys import open_own_key
from spytable_display.screens.phones import phones_allowed, phones_button
from spytable_display.screens.screen import GameScreen
from spytable_display.text import phrases
from spytable_display.text.language import _
from spytable_display.ui.elements import Illustration
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Confirmation, page
from spytable_display.ui.scene import Action, Scene
from spytable_display.ui.widgets import tile


class _Tile(NamedTuple):
    name: str
    emoji: str
    label: str
    action: Action
    usable: bool = True


class Menu(GameScreen):
    """Every tile keeps its place. One that is of no use just now is dim."""

    name = "menu"

    def __init__(self) -> None:
        self._used: str | None = None  # the controls come back to this tile

    def draw_game(self, scene: Scene, context: Context, view: View) -> None:
        hint = _(
            "The game and its timer wait while the menu is open. Undo is for slips of the hand."
        )
        area = page(scene, context, _("Menu"), hint)
        tiles = _for_this_move(context, view) + _for_looking(scene, context, view)
        tiles += _switches(context) + _ways_out(context, view)
        cells = area.cells(2, 8, 8) if scene.portrait else area.cells(4, 4, 8)
        for each, cell in zip(tiles, cells, strict=True):
            _draw_tile(scene, context, each._replace(action=partial(self._use, each)), cell)
        scene.default = self._used
        if phones_allowed(context):
            bar = scene.area.inset(4).cut_top(FINGER)[0].cut_right(64)[1]  # beside Help
            place = bar.cut_right(92 if scene.portrait else 170)[0]
            phones_button(scene, context, place, _("Phones"))

    def _use(self, tile: _Tile) -> None:
        self._used = tile.name
        tile.action()


def _draw_tile(scene: Scene, context: Context, each: _Tile, area: Area) -> None:
    if each.usable:
        face, ink = tile(scene, each.name, area, each.action, "light")
    else:
        why = _("{choice}: not at this point of the game.").format(choice=each.label)
        say_why = partial(context.feedback.warn, why)
        face, ink = tile(scene, f"no-{each.name}", area, say_why, "off", in_ring=False)
    picture, words = face.inset(8, 4).cut_left(50, 4)
    scene.place(Illustration(each.emoji), picture.square(), alpha=1 if each.usable else 0.3)
    scene.text(each.label, words, 18, ink, weight=800 if each.usable else 600)


def _for_this_move(context: Context, view: View) -> list[_Tile]:
    selection, word = context.engine.selection, view.turns[-1].word if view.turns else None
    return [
        _Tile(
            "maybe",
            "\N{THINKING FACE}",
            _("Clear the maybe") if selection in context.state.maybe else _("Mark as maybe"),
            partial(_mark, context),
            "guess" in view.legal and selection is not None and not view.computer_to_play,
        ),
        _Tile(
            "undo",
            "\N{BOOMERANG}",
            _("Undo the last move"),
            partial(ask_to_undo, context),
            "undo" in view.legal,
        ),
        _Tile(
            "invalid-clue",
            "\N{SCALES}",
            _("Call the clue invalid"),
            partial(_ask_if_invalid, context, view),
            "invalid_clue" in view.legal and not view.kids,
        ),
        _Tile(
            "word",
            "\N{PENCIL}",
            _("Write the clue"),
            partial(context.screens.swap, Keyboard(word or "")),
            "clue_word" in view.legal,
        ),
    ]


def _for_looking(scene: Scene, context: Context, view: View) -> list[_Tile]:
    in_play, swap = view.phase != "over", context.screens.swap
    key, study = partial(open_key, context), partial(swap, Study(scene.now))
    look = _("Study the cards")
    if (selected := context.engine.selection) is not None and not view.computer_to_play:
        look = _("Enlarge {place}").format(place=phrases.place_name(view.grid, selected))
        study = partial(_enlarge, context, selected)
    return [
        _Tile("key", "\N{KEY}", _("The key"), key, in_play and view.human_spymaster),
        _Tile("study", "\N{LEFT-POINTING MAGNIFYING GLASS}", look, study, in_play),
        _Tile(
            "turn", "\N{UPSIDE-DOWN FACE}", _("Turn the cards"), partial(_turn, context), in_play
        ),
        _Tile("clues", "\N{SPEECH BALLOON}", _("Earlier clues"), partial(swap, Clues())),
    ]


def _switches(context: Context) -> list[_Tile]:
    options = context.state.options
    return [
        _Tile(
            "language",
            "\N{GLOBE WITH MERIDIANS}",
            LANGUAGES[options.language],
            partial(context.screens.open, Languages()),
        ),
        _Tile(
            "sound",
            "\N{SPEAKER WITH THREE SOUND WAVES}"
            if options.sound
            else "\N{SPEAKER WITH CANCELLATION STROKE}",
            _("Sound is on") if options.sound else _("Sound is off"),
            partial(context.engine.send, Choose({"sound": not options.sound})),
        ),
        _Tile(
            "read-aloud",
            "\N{SPEAKING HEAD IN SILHOUETTE}",
            _("Read aloud is on") if options.read_aloud else _("Read aloud is off"),
            partial(_switch_reading, context),
        ),
        _Tile("options", "\N{GEAR}", _("Options"), partial(context.screens.open, TableOptions())),
    ]


def _ways_out(context: Context, view: View) -> list[_Tile]:
    """From a turn that drags, from puzzlement, and from the game."""
    running = context.state.timer is not None and context.state.timer.sandglass
    return [
        _Tile(
            "sandglass",
            "\N{HOURGLASS WITH FLOWING SAND}",
            _("Stop the sandglass") if running else _("Start the sandglass"),
            partial(context.engine.once_accepted, Sandglass(not running), context.screens.close),
            view.phase in ("clue", "guess") and not view.computer_to_play,
        ),
        _Tile("help", "\N{OPEN BOOK}", _("What now?"), partial(what_now, context, view)),
        _Tile("new-game", "\N{GAME DIE}", _("New game"), partial(context.screens.open, Players())),
        _Tile("finish", "\N{HOUSE BUILDING}", _("Start screen"), partial(_ask_to_finish, context)),
    ]


def _switch_reading(context: Context) -> None:
    """It could not be heard with the sound off, so it brings that on too."""
    on = not context.state.options.read_aloud
    context.engine.send(
        Choose({"read_aloud": True, "sound": True} if on else {"read_aloud": False})
    )


def open_key(context: Context) -> None:
    """A peek where the owner allows it; elsewhere, how to read the panel."""
    if (view := context.state.view) and view.mode == "partners":
        open_own_key(context, view)
    elif not context.state.offer.peek and context.state.panel == "held":
        context.screens.close_all()
        context.feedback.show(_("Hold the Key button to light the key panel."), seconds=5)
    elif not context.state.offer.peek:
        context.screens.swap(WhereIsTheKey())
    elif context.for_children:
        context.screens.swap(YourPictures(context))
    else:
        context.screens.swap(KeyWhileHeld())


def ask_to_undo(context: Context) -> None:
    view = context.state.view
    if view is None or view.undoes is None:
        return
    warning = _("The game goes back to just before it.")
    if view.undoes.type in ("guess", "cover"):
        warning = _("Everyone still knows who was behind that card.")
    ask = Confirmation(
        "undo",
        "\N{BOOMERANG}",
        phrases.undo_question(view.undoes, view, context.state.options.colours),
        warning,
        _(
            "Undo is for a slip of the hand, not for a guess that went badly.\n\n"
            "It takes back the last move that a person made, and any that the computer has "
            "made since."
        ),
        _("Undo"),
        partial(context.engine.play, Undo()),
    )
    context.screens.open(ask)


def _ask_to_finish(context: Context) -> None:
    if context.state.sitting_so_far.games or night_of(context).players:
        context.screens.open(EveningResult())
        return
    if context.table.remember:  # there is nothing to lose
        context.engine.finish()
        return
    ask = Confirmation(
        "finish",
        "\N{HOUSE BUILDING}",
        _("Finish playing?"),
        _("The score starts afresh. This game can be resumed."),
        _(
            "The table goes back to its start screen, ready for the next players.\n\n"
            "Resume, on that screen, takes up an unfinished game until another is dealt."
        ),
        _("Finish"),
        context.engine.finish,
    )
    context.screens.open(ask)


def _ask_if_invalid(context: Context, view: View) -> None:
    warning = _(
        "The other spymaster decides. The turn ends now, "
        "and they may cover one of their own agents."
    )
    ask = Confirmation(
        "invalid-clue",
        "\N{SCALES}",
        _("Was the clue invalid?"),
        _("The turn ends now, and is used up.") if view.mode == "partners" else warning,
        _(
            "A clue is invalid if it is about where cards lie or how they are spelt, or if it "
            "is a word on the table.\n\n"
            "If the other spymaster does not mind it, go back and play on."
        ),
        _("Yes, invalid"),
        partial(context.engine.play, InvalidClue()),
    )
    context.screens.open(ask)


def _mark(context: Context) -> None:
    toggle_maybe(context)
    context.screens.close()


def _enlarge(context: Context, card: int) -> None:
    context.screens.close()
    enlarge(context, card)


def _turn(context: Context) -> None:
    turn_pictures(context)
    context.screens.close()
