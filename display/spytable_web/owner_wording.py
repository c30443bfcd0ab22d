"""All that the owner's page shows, in the table's language. A control comes with its command."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from spytable.computer.known_words import in_english
from spytable.decks.catalogue import deck_names, open_deck
from spytable.decks.deck import BUILT_IN, Deck, DeckCard
from spytable.decks.importing.result import candidate_text, question_text, remark_text
from spytable.decks.photo_files import is_photo
from spytable.errors import Refusal
from spytable.places import Places
from spytable.protocol.owner import Configure, Errand, ImportReport, Period, RestorePlan
from spytable.protocol.state import PhoneState
from spytable.settings.menus import MenuRow, games_offered, offering_decks, offering_games, rows_on
from spytable.settings.schema import LONGEST_NAME, settings_in
from spytable_display.text import owner_phrases, phrases
from spytable_display.text.language import _, ngettext, screen_language, use_language
from spytable_web.wording import Json

CARDS_A_PAGE = 48
BARS = 31


def overview(state: PhoneState, places: Places) -> Json:
    use_language(state.options.language)
    table = settings_in(state).table
    return {
        "words": _fixed_words() | {"language": state.options.language},
        "name": table.name,
        "logo": bool(table.logo),
        "logo_is_ours": table.logo == str(places.logo),
        "decks": _decks(state, places),
        "games": _games(state),
        "pages": [
            {"title": title, "rows": [_setting(row, state) for row in rows_on(page, state, _)]}
            for page, title in owner_phrases.page_titles().items()
        ],
        "errand": state.errand and _errand(state.errand),
    }


def cards(deck: Deck, page: int, state: PhoneState) -> Json:
    use_language(state.options.language)
    if deck.name == "words":
        deck = open_deck(deck.name, language=state.options.language)
    entries = owner_phrases.cards_in_order(deck)
    pages = math.ceil(len(entries) / CARDS_A_PAGE)
    page = min(page, pages - 1)
    places = range(page * CARDS_A_PAGE, len(entries))[:CARDS_A_PAGE]
    return {"page": page, "pages": pages, "cards": [_card(deck, entries[at]) for at in places]}


def chart(periods: Sequence[Period], state: PhoneState) -> list[Json]:
    """The latest first."""
    use_language(state.options.language)
    return [
        {
            "when": owner_phrases.period_name(period),
            "finished": period.finished,
            "abandoned": period.abandoned,
            "minutes": round(period.minutes) if period.finished else "\N{EN DASH}",
        }
        for period in periods[:BARS]
    ]


def _card(deck: Deck, entry: DeckCard) -> Json:
    card, label = entry.card, phrases.listed_label(entry.card)
    described = is_photo(card.id)
    written = set(entry.ideas if described else ())
    unknown = sorted(written - set(in_english(written, screen_language()))) if written else []
    warning = _("The computer does not know: {words}").format(words=", ".join(unknown))
    return {
        "id": card.id,
        "label": label,
        "is_picture": card.kind == "picture",
        "words": ", ".join(entry.ideas) if described else None,
        "unknown": warning if unknown else "",
        "warning": owner_phrases.card_warning(label, deck.name),
    }


def _decks(state: PhoneState, places: Places) -> list[Json]:
    present, table, decks = deck_names(places.decks), settings_in(state).table, []
    for name in owner_phrases.own_first(present):
        ticked = _toggled(name, present, state.offer.decks)
        about = _("Built in")
        if name not in BUILT_IN:
            about = _("That deck cannot be read. Choose another.")
            with suppress(Refusal):
                count = len(open_deck(name, places.decks, state.options.language).cards)
                about = ngettext("{count} card", "{count} cards", count)
        decks.append(
            {
                "name": name,
                "title": phrases.deck_name(name),
                "about": about,
                "own": name not in BUILT_IN,
                "ticked": name in state.offer.decks,
                "toggle": offering_decks(ticked, table, present),
                "warning": owner_phrases.deck_warning(name),
            }
        )
    return decks


def _games(state: PhoneState) -> list[Json]:
    names = owner_phrases.games_to_offer()
    ticked = games_offered(state)
    return [
        {
            "title": title,
            "ticked": name in ticked,
            "toggle": offering_games(_toggled(name, names, ticked)),
        }
        for name, title in names.items()
    ]


def _setting(row: MenuRow, state: PhoneState) -> Json:
    shown: Json = {"section": row.section, "key": row.key, "title": row.title, "value": row.value}
    shown["meaning"] = row.meaning
    if row.key == "hotspot":
        shown["warning"] = _(
            "The table changes its Wi-Fi at once, so this page may lose touch with it. "
            "If it does, scan a new code at the table."
        )
    if row.editor == "venue_name":
        return shown | {"longest": LONGEST_NAME}
    if row.editor != "decks":
        values = {value: name for value, (name, _meaning) in row.values.items()}
        return shown | {"values": list((values | {row.value: row.value_name}).items())}
    offered = dict.fromkeys(("kids",) * (row.key == "kids_deck") + state.offer.decks)
    chosen, ticks = row.value.split("+"), []
    for name in offered:
        mix = "+".join(_toggled(name, offered, chosen))
        toggle = Configure({row.section: {row.key: mix}}) if mix else None
        ticks.append({"title": phrases.deck_name(name), "ticked": name in chosen, "toggle": toggle})
    return shown | {"ticks": ticks}


def _toggled(name: str, among: Iterable[str], ticked: Sequence[str]) -> list[str]:
    return [each for each in among if (each in ticked) != (each == name)]


def _errand(errand: Errand) -> Json:
    report = errand.report or ImportReport()
    question = report.question
    return {
        "job": errand.job,
        "status": errand.status,
        "detail": _(errand.detail),
        "deck": errand.deck,
        "progress": errand.progress,
        "question": question and question_text(question, _),
        "answers": question and [(c.answer, candidate_text(c, _)) for c in question.candidates],
        "groups": [
            {
                "title": owner_phrases.group_title(group),
                "lines": owner_phrases.group_lines(group, lambda remark: remark_text(remark, _)),
            }
            for group in report.groups
        ],
        "plan": errand.plan and _plan(errand.plan),
        "health": [(each.serious, _(each.problem), _(each.remedy)) for each in errand.health],
    }


def _plan(plan: RestorePlan) -> Json:
    return {
        "tables": owner_phrases.compared_tables(plan),
        "pin": owner_phrases.pin_after_restore(plan),
        "other_wiring": plan.other_wiring,
    }


def _fixed_words() -> dict[str, str]:
    """By the names that the page's `data-word` attributes and scripts use."""
    return {
        "title": _("Owner's page"),
        "ended": _("The owner's page is closed"),
        "howToOpen": _("For a new code, touch Owner's page in the table's owner's menu."),
        "unsent": _("The table is reconnecting. Try again in a moment."),
        "wait": _("One moment…"),
        "failed": _("That did not work"),
        "done": _("Done"),
        "gotIt": _("Got it"),
        "saved": _("Saved"),
        "back": _("Go back"),
        "close": _("Close"),
        "keepOne": _("Tick another one first."),
        "decks": _("Decks"),
        "newDeck": _("Make a deck"),
        "deckName": _("Name of the deck"),
        "photos": _("From photos"),
        "file": _("From a file"),
        "paste": _("From pasted words"),
        "pasted": _("One word on each line, or commas between them"),
        "deckHint": _("Choose 20 photos or more, or a zip, a word list or a spreadsheet."),
        "sending": _("Sending…"),
        "stopSending": _("Stop sending"),
        "making": _("Making the deck…"),
        "ready": _("The deck is ready"),
        "see": _("See the cards"),
        "offered": _("Decks on offer"),
        "offerHint": _("Players can choose only what is ticked. An unticked deck stays hidden."),
        "hidden": _("It is hidden from the players."),
        "offer": _("Offer it"),
        "takeOut": _("Take it out"),
        "remove": _("Remove the deck"),
        "wordsHint": _(
            "To let the computer play with a photo, give it a few words in the table's language."
        ),
        "photoWords": _("dog, beach, ball"),
        "previous": _("Previous"),
        "next": _("Next"),
        "settings": _("Settings"),
        "games": _("Games on offer"),
        "logo": _("Logo"),
        "chooseLogo": _("Choose a picture"),
        "removeLogo": _("Remove the logo"),
        "figures": _("Figures"),
        "finished": _("Finished"),
        "abandoned": _("Abandoned"),
        "minutes": _("Minutes each"),
        "noGames": _("No game has been played yet."),
        "saveFigures": _("Save all the figures as CSV"),
        "health": _("Health"),
        "check": _("Check the table"),
        "healthHint": _(
            "The report is for whoever helps you. It has no key, PIN, name or photo in it."
        ),
        "well": _("All is well"),
        "saveReport": _("Save the report"),
        "backup": _("Backup"),
        "backUp": _("Back up"),
        "backupHint": _("A backup is the whole table in one file, photos too. Keep it safe."),
        "backupReady": _("The backup is ready"),
        "saveBackup": _("Save the backup"),
        "restore": _("Restore"),
        "restoreHint": _("Brings back a backup. You see what it replaces first."),
        "replace": _("Replace this table"),
        "keepWiring": _("Keep this table's wiring"),
        "restarted": _("The table has started again. Its screen says how the restore went."),
    }
