"""Looking through a deck, and taking a card out of it."""

from collections.abc import Sequence
from functools import partial

from spytable.decks.catalogue import deck_names, open_deck
from spytable.decks.deck import BUILT_IN, FEWEST_CARDS, STANDARD_CARDS, Deck, DeckCard
from spytable.errors import Refusal
from spytable.protocol.owner import RemoveDeck, TakeOutCard
from spytable_display.context import Context
from spytable_display.screens.owner.job_page import WARNING
from spytable_display.screens.screen import Screen
from spytable_display.text import owner_phrases, phrases
from spytable_display.text.language import _
from spytable_display.ui.elements import CardFace
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Confirmation, Pager, page
from spytable_display.ui.scene import Action, Scene, Target
from spytable_display.ui.theme import CREAM, GOLD, MIST
from spytable_display.ui.widgets import button, notice


def _hint() -> str:
    return _(
        "A card that you take out is erased from this deck for good, and a saved game that has it "
        "cannot be resumed. Another deck with the same card keeps it.\n\n"
        "Built-in decks cannot lose cards, but you can hide them."
    )


class ChooseDeck(Screen):
    name = "choose-deck"

    def __init__(self) -> None:
        self._decks: list[str] = []
        self._pager = Pager()

    def update(self, context: Context, now: float) -> None:
        self._decks = owner_phrases.own_first(deck_names(context.places.decks))

    def draw(self, scene: Scene, context: Context) -> None:
        area = page(scene, context, _("Look through a deck"), _hint())
        shape = (1, 8) if scene.portrait else (2, 4)
        for deck, cell in self._pager.share(scene, area, self._decks, lambda a: a.cells(*shape)):
            look = partial(context.screens.open, DeckCards(deck))
            label, note = phrases.deck_name(deck), _("Built in") if deck in BUILT_IN else ""
            button(scene, f"deck-{deck}", cell, label, look, "light", note=note)


class DeckCards(Screen):
    name = "deck-cards"

    def __init__(self, deck: str) -> None:
        self._name = deck
        self._deck: Deck | None = None
        self._cards: Sequence[DeckCard] = ()
        self._pager = Pager(leaps=True)

    def update(self, context: Context, now: float) -> None:
        try:
            deck = open_deck(self._name, context.places.decks, context.state.options.language)
        except Refusal:
            self._deck = None
            return
        if deck is not self._deck:
            self._deck, self._cards = deck, owner_phrases.cards_in_order(deck)

    def draw(self, scene: Scene, context: Context) -> None:
        area = page(scene, context, phrases.deck_name(self._name), _hint())
        if self._deck is None:
            notice(scene, area, WARNING, "", _("That deck cannot be read. Choose another."))
            return
        line, area = area.cut_top(22, 6)
        told = _("{count} cards. Choose one to see it large.").format(count=len(self._cards))
        scene.text(told, line, 17, MIST)
        footer, area = area.cut_bottom(FINGER)
        words = self._deck.kind == "words"
        if scene.portrait:
            cells = area.cells(3, 8, 6) if words else area.cells(4, 5, 6)
        else:
            cells = area.cells(5, 4, 6) if words else area.cells(7, 3, 6)
        shown = self._pager.draw(scene, footer, len(self._cards), len(cells))
        for at, cell in zip(shown, cells, strict=False):
            entry, face = self._cards[at], cell if words else cell.square()
            scene.place(CardFace(entry.card), face)
            look = partial(context.screens.open, OneCard(self._deck, entry, self))
            scene.add(Target(f"look-{at}", face, look))


class OneCard(Screen):
    name = "deck-card"

    def __init__(self, deck: Deck, entry: DeckCard, opener: Screen) -> None:
        self._deck, self._entry, self._opener = deck, entry, opener

    def draw(self, scene: Scene, context: Context) -> None:
        area = page(scene, context, phrases.deck_name(self._deck.name), _hint())
        # The button lies where the question that follows has "Go back".
        picture, area = area.cut_top(380, 16) if scene.portrait else area.cut_right(370, 20)
        card = self._entry.card
        face = picture.centred(370, 240) if card.kind == "word" else picture.square()
        scene.place(CardFace(card), face)
        action, area = area.cut_bottom(56, 12)
        label, area = area.cut_top(84, 4)
        file, area = area.cut_top(44, 4)
        scene.text(phrases.listed_label(card), label, 27, CREAM, weight=900)
        scene.text(self._entry.file[-80:], file, 15, MIST, top=True)
        self._draw_choice(scene, context, area, action.centred(320, 56))

    def _draw_choice(self, scene: Scene, context: Context, area: Area, action: Area) -> None:
        left = len(self._deck.cards) - 1
        if self._deck.name in BUILT_IN:
            told = _("This deck is built in, so its cards stay. You can hide the whole deck.")
        elif left < FEWEST_CARDS:
            told = _("A deck needs {count} cards, so this one can only go with the whole deck.")
            told = told.format(count=FEWEST_CARDS)
            button(scene, "remove", action, _("Remove the deck"), partial(self._remove, context))
        else:
            told = _("Without it the deck has {count} cards, too few for a standard 5x4 game.")
            told = told.format(count=left) if left < STANDARD_CARDS else ""
            button(scene, "take-out", action, _("Take it out"), partial(self._take_out, context))
        scene.text(told, area.inset(8, 0), 19, GOLD)

    def _take_out(self, context: Context) -> None:
        def done() -> None:
            context.screens.close_above(self._opener)
            context.feedback.show(_("The card is taken out."))

        card = self._entry.card
        _confirm(
            context,
            _("Take this card out?"),
            owner_phrases.card_warning(phrases.own_label(card), self._deck.name),
            _("Take it out"),
            partial(context.engine.once_accepted, TakeOutCard(self._deck.name, card.id), done),
        )

    def _remove(self, context: Context) -> None:
        def done() -> None:
            context.screens.close_above(self._opener)
            if context.screens.top is self._opener:
                context.screens.close()
            context.feedback.show(_("The deck is removed."))

        _confirm(
            context,
            _("Remove the whole deck?"),
            owner_phrases.deck_warning(self._deck.name),
            _("Remove the deck"),
            partial(context.engine.once_accepted, RemoveDeck(self._deck.name), done),
        )


def _confirm(context: Context, question: str, warning: str, yes: str, action: Action) -> None:
    context.screens.open(Confirmation("erase", WARNING, question, warning, _hint(), yes, action))
