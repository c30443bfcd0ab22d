"""Turns a request for a game into a setup, and keeps the next board ready."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from spytable.computer.known_words import ReadDeck, known_among, read_deck
from spytable.computer.lexicon import lexicon
from spytable.decks.catalogue import mixed_names, open_deck
from spytable.decks.clue_pictures import MASCOT
from spytable.decks.dealing import deal_blue_key, deal_cards, deal_key
from spytable.decks.deck import Deck
from spytable.decks.photo_files import keep_for_game
from spytable.engine.current_game import CurrentGame
from spytable.engine.removed_cards import any_withdrawn, decks_stamp
from spytable.errors import Refusal
from spytable.places import Places
from spytable.protocol.children_steps import JOINED_DECK, LADDER, PLAIN_STEPS
from spytable.protocol.commands import NewGame
from spytable.protocol.game import PARTNER_TURNS, Card, Grid, HouseRules, Mode, shape
from spytable.protocol.state import Offer
from spytable.rules.setup import Setup
from spytable.settings.in_force import SettingsInForce
from spytable.settings.load import Tables, matching, offered_decks

_OFFERED_GRIDS: tuple[Grid, ...] = ("5x4", "5x5")
# A deck with more unknown words is in another language, where GIFT and BOOT only look English.
_MOST_UNKNOWN = 0.25
_MOST_NAMED = 3


class Dealer:
    def __init__(
        self, current: CurrentGame, in_force: SettingsInForce, places: Places, random: Random
    ) -> None:
        self.upcoming: tuple[Card, ...] = ()
        self._ready: tuple[tuple[str, Grid, bool], tuple[Card, ...]] | None = None
        self._current = current
        self._in_force = in_force
        self._places = places
        self._random = random
        self.decks_stamp = decks_stamp(places)
        self._withdrawn: tuple[object, bool] = None, False  # with what it was worked out from
        self._in_english: dict[str, tuple[Deck, ReadDeck]] = {}  # by the deck's name
        self._language = in_force.settings.game.language  # of those, and of the ready board
        self.prepare()

    @property
    def offer(self) -> Offer:
        if self._current.view and not self._current.view.human_spymaster:
            return replace(self._offer, peek=False)
        return self._offer

    @property
    def cards_withdrawn(self) -> bool:
        """The game on the table has cards that are no longer on offer."""
        game, decks = self._current.game, self._decks
        if game is not None and game.setup.step and self._offers_joined_deck:
            decks = *decks, JOINED_DECK
        given = self._current.number, decks, self.decks_stamp
        if game is not None and self._withdrawn[0] != given:
            self._withdrawn = given, any_withdrawn(game.board, decks, self._places)
        return game is not None and self._withdrawn[1]

    def check_cards_offered(self) -> None:
        if self.cards_withdrawn:
            raise Refusal("deck_not_offered", "This table no longer offers those cards.")

    def follow_decks(self) -> None:
        """The owner adds and removes decks while the table runs."""
        stamp, self.decks_stamp = self.decks_stamp, decks_stamp(self._places)
        if stamp != self.decks_stamp:
            self._in_force.refresh()
            self.prepare(afresh=True)

    def check_choice(self, chosen: Tables) -> None:
        options = self._in_force.check({"game": chosen}).game
        if chosen.keys() & {"deck", "grid"}:
            self.board(options.deck, options.grid)
        if chosen.keys() & {"kids_deck", "kids_grid"}:
            self.board(options.kids_deck, options.kids_grid)
        if chosen.keys() & {"mode", "kids"}:
            self._check_offered(options.mode, options.kids, NewGame())

    def check_suits_profile(self, kids: bool) -> None:
        if self._in_force.settings.table.profile == "kids" and not kids:
            raise Refusal("mode_not_offered", "This table plays only children's games.")

    def deal(self, request: NewGame) -> None:
        options = self._in_force.settings.game
        kids = bool(options.kids or request.step) if request.kids is None else request.kids
        mode = request.mode or options.mode
        self._check_offered(mode, kids, request)
        language = lexicon(options.language).language
        if request.step:
            grid, cards = self._step_board(request.step, request)
        elif request.same_cards:
            grid, cards = self._same_cards(request.grid)
            if self._current.view and any(card.kind == "word" for card in cards):
                language = self._current.view.language  # the words have not changed theirs
            if request.computers:
                self._check_known(cards)
        else:
            usual_deck, usual_grid = options.deck_and_grid(kids)
            grid = request.grid or usual_grid
            deck = usual_deck if request.deck is None else request.deck
            cards = self.board(deck, grid, kids)
            if request.computers:
                cards = self._known_board(deck, grid, cards, kids)
        if request.computers and not _described(cards):
            raise Refusal(
                "cards_need_words",
                "The computer cannot see these cards. The owner can give each photo a few words.",
            )
        partners = mode == "partners"
        if partners and grid not in PARTNER_TURNS:
            raise Refusal("grid_not_offered", f"Partners cannot be played on a {grid} grid.")
        gentle = kids and options.kids_assassin == "gentle"
        key, starts = deal_key(
            grid, self._random, gentle or not kids, kids * options.handicap, mode
        )
        ending = request.assassin_ending
        if ending is None:
            ending = options.assassin_ending and not (kids or partners)
        setup = Setup(
            grid=grid,
            mode=mode,
            assassin_ending=ending,
            key=key,
            blue_key=deal_blue_key(key, grid, self._random) if partners else UNSET,
            turns=PARTNER_TURNS[grid] + options.extra_turns if partners else UNSET,
            starts=starts,
            cards=cards,
            rules=HouseRules(options.undo, options.compounds, gentle),
            kids=kids,
            rival_waits=(kids and mode == "coop") or UNSET,
            undo_call_alone=bool(request.computers) or UNSET,
            computers=tuple(sorted(set(request.computers))),
            step=request.step or UNSET,
            level="easy" if request.step else options.level,
            language=UNSET if language == "en" else language,
        )
        try:
            keep_for_game((card.id for card in cards), self._places)
        except OSError:
            raise Refusal("not_saved", "The photos could not be kept. Is the disk full?") from None
        self._current.deal(setup)
        if not {card.id for card in cards}.isdisjoint(card.id for card in self.upcoming):
            self._ready = None
        self.prepare()

    def prepare(self, afresh: bool = False) -> None:
        """Works out the next board and the offer. Call it whenever the settings change."""
        settings = self._in_force.settings
        options = settings.game
        wanted = options.deck_and_grid(options.kids)
        if afresh:
            self._ready = None
        try:
            self._ready = (*wanted, options.kids), self.board(*wanted, options.kids)
        except Refusal:  # the deal itself will say why
            self._ready = None
        cards = self._ready[1] if self._ready else ()
        self.upcoming = tuple(replace(card, ideas=()) for card in cards)
        unknown = self._words_blocking_computer(*wanted) if cards else ()
        self._decks = offered_decks(settings, self._places)
        self._offer = Offer(
            tuple(grid for grid in _OFFERED_GRIDS if settings.panel.shows(grid)),
            self._decks,
            settings.screen.peek,
            settings.table.modes,
            settings.table.computers and _described(cards) and not unknown,
            unknown,
            len(LADDER) if self._offers_joined_deck else PLAIN_STEPS,
        )

    def board(self, deck: str, grid: Grid, kids: bool = False) -> tuple[Card, ...]:
        """Raises `Refusal` if this table cannot deal it."""
        self._check_shown(grid)
        decks = self._open(deck)
        # Children can always play, whatever else the owner has withdrawn.
        offered = {*offered_decks(self._in_force.settings, self._places), "kids"}
        if any(deck.name not in offered for deck in decks):
            raise Refusal("deck_not_offered", "This table does not offer that deck.")
        if self._ready and self._ready[0] == (deck, grid, kids):
            return self._ready[1]
        return self._deal_cards(decks, grid, kids)

    def _deal_cards(self, decks: list[Deck], grid: Grid, kids: bool) -> tuple[Card, ...]:
        decks = list(map(_without_mascot, decks)) if kids else decks
        return deal_cards(decks, grid, self._current.card_ages(), self._random)

    @property
    def _offers_joined_deck(self) -> bool:
        """The `kids` profile offers one deck, but has the whole ladder until the owner chooses."""
        table = self._in_force.settings.table
        usual = table.profile == "kids" and table.decks == ("kids",)
        hidden = matching([JOINED_DECK], table.hidden_decks)
        return JOINED_DECK in self._decks or (usual and not hidden)

    def _step_board(self, number: int, request: NewGame) -> tuple[Grid, tuple[Card, ...]]:
        """A child cannot be asked for another deck, so the built-in one stands in if need be."""
        if request.kids is False or request.grid or request.deck or request.same_cards:
            raise Refusal("bad_option", "A step is a children's game with its own grid and cards.")
        grid, joined, _ = LADDER[number]
        self._check_shown(grid)
        if joined and not self._offers_joined_deck:
            raise Refusal("deck_not_offered", "This table does not offer that deck.")
        if not joined:
            with suppress(Refusal):
                cards = self.board(deck := self._in_force.settings.game.kids_deck, grid, kids=True)
                if request.computers:
                    cards = self._known_board(deck, grid, cards, kids=True)
                if _described(cards) or not request.computers:
                    return grid, cards
        return grid, self._deal_cards(self._open(JOINED_DECK if joined else "kids"), grid, True)

    def _open(self, mix: str) -> list[Deck]:
        """With their ideas in English, in which the computer thinks."""
        language = self._in_force.settings.game.language
        if language != self._language:
            self._language, self._in_english, self._ready = language, {}, None
        decks = [open_deck(name, self._places.decks, language) for name in mixed_names(mix)]
        for deck in decks:
            if deck.name not in self._in_english or self._in_english[deck.name][0] is not deck:
                self._in_english[deck.name] = deck, read_deck(deck, language)
        return [self._in_english[deck.name][1].deck for deck in decks]

    def _unknown_in(self, deck: Deck) -> dict[str, str]:
        """Takes one that has been opened."""
        return self._in_english[deck.name][1].unknown

    def _words_blocking_computer(self, mix: str, grid: Grid) -> tuple[str, ...]:
        """A few unknown words, if there are too many for the computer to play without them."""
        decks, (columns, rows) = self._open(mix), shape(grid)
        spare = (
            sum(len(deck.cards) - len(self._unknown_in(deck)) for deck in decks) - columns * rows
        )
        for deck in decks:
            unknown = self._unknown_in(deck)
            if unknown and (spare < 0 or len(unknown) > _MOST_UNKNOWN * len(deck.cards)):
                return tuple(unknown.values())[:_MOST_NAMED]
        return ()

    def _known_board(
        self, mix: str, grid: Grid, ready: tuple[Card, ...], kids: bool
    ) -> tuple[Card, ...]:
        """The computer would give clues for a card that it cannot read, even the assassin."""
        if words := self._words_blocking_computer(mix, grid):
            raise _not_known(words)
        decks = self._open(mix)
        unknown = {card for deck in decks for card in self._unknown_in(deck)}
        if unknown.isdisjoint(card.id for card in ready):
            return ready
        decks = [
            replace(deck, cards=[drawn for drawn in deck.cards if drawn.card.id not in unknown])
            if self._unknown_in(deck)
            else deck
            for deck in decks
        ]
        return self._deal_cards(decks, grid, kids)

    def _check_known(self, cards: tuple[Card, ...]) -> None:
        known = known_among(idea for card in cards for idea in card.ideas)
        if unknown := [c.ideas[0] for c in cards if c.ideas and known.isdisjoint(c.ideas)]:
            raise _not_known(unknown[:_MOST_NAMED])

    def _check_offered(self, mode: Mode, kids: bool, request: NewGame) -> None:
        table = self._in_force.settings.table
        if mode not in table.modes and not (kids and mode == "coop"):
            raise Refusal("mode_not_offered", "This table does not offer that game.")
        if request.computers and not table.computers:
            raise Refusal("mode_not_offered", "This table does not offer computer players.")
        self.check_suits_profile(kids)
        if kids and request.assassin_ending:
            raise Refusal("bad_option", "A children's game cannot have the assassin ending.")
        if mode == "partners" and (kids or request.assassin_ending):
            raise Refusal("bad_option", "Partners has no children's game and no assassin ending.")

    def _same_cards(self, grid: Grid | None) -> tuple[Grid, tuple[Card, ...]]:
        game = self._current.game
        if game is None:
            raise Refusal("no_game", "There are no cards on the table to play with again.")
        if grid not in (None, game.setup.grid):
            raise Refusal("grid_differs", f"The cards on the table do not fill a {grid} grid.")
        self._check_shown(game.setup.grid)
        self.check_cards_offered()
        return game.setup.grid, game.board

    def _check_shown(self, grid: Grid) -> None:
        if not self._in_force.settings.panel.shows(grid):
            raise Refusal("grid_not_offered", f"This table's key panel cannot show a {grid} key.")


def _without_mascot(deck: Deck) -> Deck:
    return replace(deck, can_be_shown=lambda c: MASCOT not in c.ideas and deck.can_be_shown(c))


def _described(cards: tuple[Card, ...]) -> bool:
    return all(card.ideas for card in cards)


def _not_known(words: Iterable[str]) -> Refusal:
    return Refusal(
        "words_not_known",
        f"The computer does not know these words: {', '.join(words)}. It reads English and the "
        "table's language. Choose another deck or language, or play without it.",
    )
