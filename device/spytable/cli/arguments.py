"""Every command with its flags, and the function that carries it out."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from spytable import __version__

# By the environment variable that each one beats.
PLACE_FLAGS = {
    "SPYTABLE_STATE_DIR": ("--state-dir", "DIR", "where games and choices are kept"),
    "SPYTABLE_RUNTIME_DIR": ("--runtime-dir", "DIR", "where the sockets lie"),
    "SPYTABLE_CONFIG": ("--config", "FILE", "the settings file"),
}
SMALLEST_SIDE, LARGEST_SIDE = 480, 3840

# Takes a command's name, its function as "module:name" in this package, and its purpose.
AddCommand = Callable[[str, str, str], ArgumentParser]


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser("spytable", description="A table for a picture-and-clue spy game.")
    _add_places(parser)
    parser.add_argument("--version", action="version", version=f"spytable {__version__}")
    add = _commands_of(parser, "command")
    _add_playing(add)
    _add_decks(add("deck", "", "look at the decks, and add your own"))
    _add_computer(add("computer", "", "run or measure the computer players"))
    _add_owners(add)
    _add_installing(add)
    add("blank", "run:blank_panel", "darken the key panel, after the hardware process has died")
    bench = add("bench", "run:bench", "measure the table's speed on this machine")
    bench.add_argument("--json", action="store_true", help="print JSON")
    bench.add_argument("--quick", action="store_true", help="too few samples to rely on")
    return parser.parse_args(argv)


def _commands_of(parser: ArgumentParser, dest: str) -> AddCommand:
    commands = parser.add_subparsers(dest=dest, metavar=dest.upper(), required=True)

    def add(name: str, function: str, purpose: str) -> ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(function=function)
        _add_places(command)
        return command

    return add


def _add_places(parser: ArgumentParser) -> None:
    for variable, (flag, metavar, purpose) in PLACE_FLAGS.items():
        # With a default, a command's parser would wipe a flag given before the command.
        parser.add_argument(flag, dest=variable, metavar=metavar, default=SUPPRESS, help=purpose)


def _add_playing(add: AddCommand) -> None:
    play = add("play", "run:play", "start the whole table")
    play.add_argument("--headless", action="store_true", help="open no window")
    play.add_argument("--remote-dir", type=Path, metavar="DIR", help="take remote input there")

    demo = add("demo", "run:demo", "play a whole game with no screen, and save pictures of it")
    demo.add_argument("--out", type=Path, default=Path("spytable-demo"), metavar="DIR")
    demo.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH")

    add("engine", "run:engine", "run the engine alone")
    for name, purpose in ("display", "the screen"), ("hardware", "the buttons and the key panel"):
        process = add(name, f"run:{name}", f"run {purpose} alone")
        process.add_argument("--headless", action="store_true", help="open no window")
        process.add_argument("--remote", type=Path, metavar="SOCKET", help="take remote input")

    web = add("web", "run:web", "run the phones' process alone")
    web.add_argument("--on-demand", action="store_true", help="end when no phone is expected")

    replay = add("replay", "games:replay_record", "play a game record through the rules")
    replay.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    add("export", "games:export", "print the last finished game as a record")


def _add_decks(deck: ArgumentParser) -> None:
    add = _commands_of(deck, "action")
    adding = add("add", "decks:add", "make a deck of photos or words")
    listing = add("list", "decks:show", "list the decks")
    show = add("show", "decks:show", "list a deck's cards")
    sheet = add(
        "sheet", "deck_sheets:sheet", "draw a deck's cards, numbered, as PNG contact sheets"
    )
    describe = add(
        "describe", "decks:describe", "give each photo a few words, for the computer players"
    )
    take_out = add("take-out", "decks:take_out", "erase cards from one of your decks")
    remove = add("remove", "decks:remove", "remove one of your decks")
    for action in adding, show, sheet, describe, take_out, remove:
        action.add_argument("name", metavar="NAME", help="the deck's name")

    adding.add_argument(
        "path", metavar="PATH", type=_path, help="a folder, archive, word list or spreadsheet"
    )
    adding.add_argument("--replace", action="store_true", help="replace a deck of that name")
    adding.add_argument(
        "--force", action="store_true", help="with --replace: even if photos or their words go"
    )
    adding.add_argument("--column", help="the table's column of words, by number or heading")
    show.add_argument("--language", type=_language, help="of `words`, if not the table's")
    adding.add_argument("--language", metavar="CODE", help="of the summary, such as de")
    take_out.add_argument(
        "cards", metavar="CARD", nargs="+", help="its number, label, file or id in `deck show`"
    )
    for action in adding, listing, show:
        action.add_argument("--json", action="store_true", help="print JSON")
    adding.add_argument("--progress", action="store_true", help="print a line for each photo read")
    sheet.add_argument("--out", metavar="DIR", type=_path, required=True, help="where to put them")
    sheet.add_argument("--all", action="store_true", help="all of endless, not a sample")
    way = describe.add_mutually_exclusive_group()
    way.add_argument("--out", metavar="FILE", type=_path, help="write a CSV to fill in")
    way.add_argument("--from", dest="source", metavar="FILE", type=_path, help="read it back")
    for action in adding, describe:
        action.add_argument("--encoding", help="the text's encoding, if it is misjudged")


def _add_computer(computer: ArgumentParser) -> None:
    add = _commands_of(computer, "action")
    for role in "spymaster", "operative":
        add(role, "computer:play", f"play the computer's {role} seats, for as long as it has any")
    purpose = 'read lines of {"clue", "board"} and print each board, best word first'
    add("rank", "computer:rank_boards", purpose)
    bench = add("bench", "computer:bench", "measure how well and how fast the computer plays")
    bench.add_argument(
        "--clues", type=Path, metavar="FILE", help='human clues: {"clue", "board", "targets"} lines'
    )
    bench.add_argument(
        "--partner", type=Path, metavar="FILE", help="vectors for the spymaster's partner"
    )
    bench.add_argument("--games", type=_count, default=1000, help="with the partner (1000)")
    bench.add_argument("--deck", default="pictures")
    bench.add_argument("--level", choices=("easy", "medium", "hard"), default="medium")
    bench.add_argument("--language", type=_language, default="en", help="of the games")
    bench.add_argument("--seed", type=int, default=0)
    bench.add_argument("--sample", type=_count, metavar="N", help="also list the first N clues")


def _add_owners(add: AddCommand) -> None:
    add("stats", "games:stats", "print the games played each day, as CSV")
    pin = add("pin", "pin:pin", "set the owner's PIN, without needing the old one")
    pin.add_argument("--remove", action="store_true", help="have no PIN")
    pin.add_argument(
        "--from-card", type=_path, metavar="DIR", help="take it from new-pin.txt there"
    )
    backup = add("backup", "backups:backup", "save the whole table as one zip")
    backup.add_argument("file", metavar="FILE", type=_path, help="where to save it")
    restore = add("restore", "backups:restore", "make this table the one in a backup")
    source = restore.add_mutually_exclusive_group(required=True)
    source.add_argument("file", metavar="FILE", type=_path, nargs="?", help="the backup")
    source.add_argument("--undo", action="store_true", help="what the last restore replaced")
    restore.add_argument("--keep-wiring", action="store_true", help="keep this table's wiring")
    restore.add_argument("--yes", action="store_true", help="ask no question")
    doctor = add("doctor", "doctor:doctor", "check this machine, and say how to mend what is wrong")
    doctor.add_argument("--report", action="store_true", help="print it with nothing personal")
    doctor.add_argument("--leds", action="store_true", help="light the key panel, to test it")
    doctor.add_argument("--buttons", action="store_true", help="name each button that is pressed")


def _add_installing(add: AddCommand) -> None:
    purpose = "write the units and settings (systemd/install calls this)"
    install = add("install", "install:install", purpose)
    uninstall = add("uninstall", "install:uninstall", "take the units and boot settings away")
    for command in install, uninstall:
        command.add_argument(
            "--root",
            type=Path,
            default=Path("/"),
            metavar="DIR",
            help="anywhere but /, only files are touched",
        )
        command.add_argument("--dry-run", action="store_true", help="only say what it would do")
    install.add_argument("--owner", metavar="LOGIN", help="who may add decks without sudo")
    install.add_argument(
        "--power-button", action=BooleanOptionalAction, help="a button on GPIO 3 shuts down"
    )
    uninstall.add_argument("--purge", action="store_true", help="delete games, decks and settings")


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"([0-9]{1,5})[xX]([0-9]{1,5})", text)
    if not sides or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in sides.groups()):
        raise ArgumentTypeError(
            f"give a size such as 1280x720, each side from {SMALLEST_SIDE} to {LARGEST_SIDE}"
        )
    return int(sides[1]), int(sides[2])


def _language(text: str) -> str:
    # Imported late: the installer parses its arguments before there are any libraries.
    from spytable.protocol.options import LANGUAGES

    if text not in LANGUAGES:
        raise ArgumentTypeError(f"give one of {', '.join(LANGUAGES)}")
    return text


def _path(text: str) -> Path:
    if not text:  # as from an unset shell variable; it would mean the current folder
        raise ArgumentTypeError("it is empty")
    return Path(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)
