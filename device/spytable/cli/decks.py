"""`spytable deck`: list, show, add, take-out, remove and describe."""

import json
import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from msgspec import to_builtins
from tqdm import tqdm

from spytable.computer.known_words import in_english
from spytable.decks.catalogue import (
    damaged_decks,
    deck_names,
    decks_to_rename,
    no_such_deck,
    open_deck,
)
from spytable.decks.deck import BUILT_IN, STANDARD_CARDS, some_of, tidy_name
from spytable.decks.folder_changes import DecksFolder, changing_decks
from spytable.decks.importing.add_deck import ImportRequest, add_deck
from spytable.decks.importing.photo_words import as_csv, described, read_table
from spytable.decks.importing.result import (
    ChoiceNeeded,
    ImportRefused,
    ImportResult,
    candidate_text,
    question_text,
)
from spytable.decks.manifest import Entry, Manifest, read_manifest
from spytable.engine.single_instance import state_locked
from spytable.errors import Refusal, SpytableError
from spytable.places import Places
from spytable.protocol.options import LANGUAGES, Language
from spytable.protocol.owner import ImportReport, Question
from spytable.settings.load import (
    load_settings,
    matching,
    offered_decks,
    read_file,
    store_overrides,
)
from spytable.settings.renamed_deck import rename_own_ink_deck
from spytable.translations import Translator, translator

ListingRow = dict[str, object]


def show(arguments: Namespace, places: Places) -> None:
    finish_upgrade(places)
    if arguments.action == "list":
        rows = _decks(places.decks, tables_language(places))
    else:
        rows = _cards(arguments.name, places.decks, arguments.language or tables_language(places))
        if not arguments.json:
            rows = [{"no.": number, **row} for number, row in enumerate(rows, 1)]
    print(json.dumps(rows) if arguments.json else _columns(rows))


def add(arguments: Namespace, places: Places) -> None:
    finish_upgrade(places)
    language = _owners_language(arguments.language, places)
    request = ImportRequest(
        arguments.name,
        arguments.path,
        arguments.replace,
        arguments.encoding,
        arguments.force,
        arguments.column,
    )
    summary = None
    while summary is None:
        imported, question = ImportResult(_tell, language), None
        try:
            summary = _import(request, imported, places, arguments.progress)
        except ChoiceNeeded as needed:
            question = needed.question
            if arguments.json or not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
                raise SpytableError(needed.said(language)) from None
        except ImportRefused as refused:
            raise SpytableError(refused.said(language)) from None
        finally:
            if arguments.json:
                cards = len(imported.cards) if summary else 0
                print(json.dumps(to_builtins(ImportReport(cards, imported.groups(), question))))
        if question and question.about == "column":
            request = request._replace(column=_ask(question, language))
        elif question:
            request = request._replace(encoding=_ask(question, language))
    if arguments.replace:
        erase_removed_cards(places)
    _tell(_whether_offered(arguments.name, places, language.gettext))
    print(summary, file=sys.stderr if arguments.json else sys.stdout)


def _import(request: ImportRequest, imported: ImportResult, places: Places, counts: bool) -> str:
    with ExitStack() as held:
        # Told to stop, it clears up as it does after Ctrl-C.
        former = signal.signal(signal.SIGTERM, signal.default_int_handler)
        held.callback(signal.signal, signal.SIGTERM, former)
        bar = held.enter_context(tqdm(unit=" photos", leave=False, disable=None, delay=0.3))

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(1 if done else 0)
            if counts:
                print(json.dumps([done, total]), flush=True)

        return add_deck(request, places.decks, imported, progress)


def _ask(question: Question, language: Translator) -> str:
    _ = language.gettext
    _tell(question_text(question, _))
    answers = {}
    for number, candidate in enumerate(question.candidates, 1):
        key = candidate.answer if question.about == "column" else str(number)
        answers[key] = candidate.answer
        _tell(f"  {key}  {candidate_text(candidate, _)}")
    while True:
        _tell(_("Type your choice, or just Enter to stop."))
        if not (typed := sys.stdin.readline().strip()):
            raise SpytableError(_("No deck was added."))
        if typed in answers:
            return answers[typed]


def _owners_language(named: str | None, places: Places) -> Translator:
    """Many terminals are in English only because nobody chose, so the table's comes before that."""
    if named is not None and named not in LANGUAGES:
        raise SpytableError(f"The language must be one of {', '.join(LANGUAGES)}.")
    terminal = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    spoken = re.split("[_.@]", terminal)[0]
    code = named or (spoken if spoken in LANGUAGES and spoken != "en" else None)
    return translator(code or tables_language(places))


def tables_language(places: Places) -> Language:
    with suppress(SpytableError, OSError):
        return load_settings(places).game.language
    return "en"


def take_out(arguments: Namespace, places: Places) -> None:
    finish_upgrade(places)
    with changing_decks(places.decks, _tell) as decks:
        deck_dir = _own_deck(decks, arguments.name)
        cards = read_manifest(deck_dir).cards
        labels = {e.id: e.label for e in (_card_called(name, cards) for name in arguments.cards)}
        left = decks.take_out(deck_dir, labels)
    erase_removed_cards(places)
    lacking = STANDARD_CARDS - left
    small = f"; a standard 5x4 game needs {lacking} more" if lacking > 0 else ""
    taken = ", ".join(labels.values())
    print(f"Took {taken} out of {deck_dir.name}. It has {left:,} cards left{small}.")
    for name in deck_names(places.decks):
        if name == "words" or name not in BUILT_IN:
            with suppress(Refusal):
                ids = {entry.card.id for entry in open_deck(name, places.decks).cards}
                if same := [label for card_id, label in labels.items() if card_id in ids]:
                    _tell(f"The deck {name} also has {', '.join(same)}, and is unchanged.")


def _card_called(name: str, cards: Sequence[Entry]) -> Entry:
    name = tidy_name(name)
    found = [entry for entry in cards if entry.id == name] or [
        entry
        for number, entry in enumerate(cards, 1)
        if name and name.casefold() in (str(number), entry.label.casefold(), entry.file.casefold())
    ]
    if not found:
        raise SpytableError(f"The deck has no card {name[:80]!r}. Nothing was taken out.")
    if len(found) > 1:
        which = some_of([f"{entry.id} ({entry.label})" for entry in found])
        raise SpytableError(f"{name!r} could be {which}. Nothing was taken out. Give the id.")
    return found[0]


def remove(arguments: Namespace, places: Places) -> None:
    finish_upgrade(places)
    with changing_decks(places.decks, _tell) as decks:
        deck_dir = _own_deck(decks, arguments.name)
        if not decks.remove(deck_dir):
            _tell(
                f"The folder {deck_dir} stays, because it holds files that the table did not make."
            )
    erase_removed_cards(places)
    print(f"Removed {deck_dir.name}.")


def _own_deck(decks: DecksFolder, name: str) -> Path:
    try:
        return decks.own(name)
    except Refusal as refusal:
        if refusal.reason == "no_such_deck":
            raise no_such_deck(tidy_name(name), decks.folder) from None
        raise


def describe(arguments: Namespace, places: Places) -> None:
    finish_upgrade(places)
    deck = open_deck(arguments.name, places.decks)
    if deck.name in BUILT_IN or deck.kind == "words":
        raise SpytableError(f"The deck {deck.name} has its words already; only photos need them.")
    deck_dir = places.decks / deck.name
    if arguments.source is not None:
        imported = ImportResult(_tell)
        rows = read_table(arguments.source, arguments.encoding, imported)
        with changing_decks(places.decks, _tell) as decks:
            known = partial(in_english, language=tables_language(places))
            manifest = described(read_manifest(deck_dir), rows, imported, known)
            decks.put(deck.name, manifest)
        print(_summary(deck.name, manifest))
    elif arguments.out is not None:
        _write(arguments.out, as_csv(read_manifest(deck_dir)))
        print(f"Wrote {arguments.out}. Fill in its words, then read it back with --from.")
    else:
        print(as_csv(read_manifest(deck_dir)), end="")


def erase_removed_cards(places: Places) -> None:
    """A running engine does this itself within a second, and a stopped one as it starts."""
    from spytable.engine.table import Table  # only now, to leave its memory to an import

    with suppress(SpytableError, OSError):
        if places.journal.stat().st_uid == os.geteuid():
            with state_locked(places), closing(Table(places)) as table:
                table.tick()


def finish_upgrade(places: Places) -> None:
    """The engine does this as it starts, but it may not have run since an upgrade."""
    with suppress(SpytableError, OSError):
        if decks_to_rename(places.decks) and places.state.stat().st_uid == os.geteuid():
            with state_locked(places):
                rename_own_ink_deck(places, read_file(places), store_overrides)


def _tell(remark: str) -> None:
    tqdm.write(remark, sys.stderr)  # above the progress bar, if there is one


def _decks(folder: Path, language: Language) -> list[ListingRow]:
    rows: list[ListingRow] = []
    for fault in damaged_decks(folder):
        _tell(fault)
    for name in deck_names(folder):
        with suppress(Refusal):  # it is among those faults
            deck = open_deck(name, folder, language)
            rows.append({"name": deck.name, "kind": deck.kind, "cards": len(deck.cards)})
    return rows


def _cards(name: str, folder: Path, language: Language) -> list[ListingRow]:
    cards = open_deck(name, folder, language).cards
    photos = bool(cards[0].file)
    return [
        {"id": entry.card.id, "label": entry.card.label, "ideas": entry.ideas}
        | ({"file": entry.file} if photos else {})
        for entry in cards
    ]


def _columns(rows: list[ListingRow]) -> str:
    lines = [[heading.upper() for heading in rows[0]]]
    for row in rows:
        lines.append([", ".join(v) if isinstance(v, tuple) else str(v) for v in row.values()])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _whether_offered(name: str, places: Places, _: Callable[[str], str]) -> str:
    with suppress(SpytableError, OSError):
        if not matching(offered_decks(load_settings(places), places), [name]):
            return _("It is hidden from the players until you tick it under Owner, Decks on offer.")
        return _("Every player can choose it.")
    return "The settings cannot be read, so check it under Owner, Decks on offer."


def _write(path: Path, text: str) -> None:
    try:
        # Excel takes a file without the byte-order mark for its own code page.
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            file.write(text)
    except FileExistsError:
        raise SpytableError(f"{path} exists, and may hold your words. Name a new file.") from None


def _summary(name: str, manifest: Manifest) -> str:
    lacking = [str(number) for number, entry in enumerate(manifest.cards, 1) if not entry.ideas]
    count = len(manifest.cards)
    if not lacking:
        return f"All {count:,} cards of {name} have words."
    which = ", ".join(lacking[:10]) + ", ..." * (len(lacking) > 10)
    return f"{count - len(lacking):,} of {count:,} cards of {name} have words. Without: {which}"
