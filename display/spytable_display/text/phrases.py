"""Says what a view means, in a player's words. A children's game has shorter, kinder ones."""

import re
from collections.abc import Iterable

from spytable.decks import words
from spytable.protocol.game import (
    Card,
    CardView,
    Grid,
    Identity,
    Team,
    Turn,
    UndoneMove,
    View,
    other,
    shape,
)
from spytable.protocol.options import Colours, Options
from spytable_display.art.sources import art_source
from spytable_display.text import partner_phrases
from spytable_display.text.language import _, card_label, in_english, ngettext, screen_language
from spytable_display.text.mixed_languages import in_language
from spytable_display.text.writing import clue_word, form_on_table

MASCOT = "\N{FOX FACE}"
ROBOT = "\N{ROBOT FACE}"  # stands for the computer


def team_name(team: Team, colours: Colours) -> str:
    if colours == "orange-purple":
        return _("Orange") if team == "red" else _("Purple")
    return _("Red") if team == "red" else _("Blue")


def side_names(side: Team, colours: Colours) -> dict[str, str]:
    """For a sentence about Partners."""
    return {"side": team_name(side, colours), "other": team_name(other(side), colours)}


def deck_name(deck: str) -> str:
    built_in = {
        "ink": _("Ink drawings"),
        "pictures": _("Pictures"),
        "words": _("Words"),
        "kids": _("Easy pictures"),
        "endless": _("Endless pictures"),
    }
    return " + ".join(built_in.get(name, name) for name in deck.split("+"))


def card_name(card: CardView) -> str:
    """Nothing is better than an English name on a screen that is not in English."""
    if in_english() or card.kind == "word" or not art_source(card.id).translated:
        return own_label(card)
    return card_label(card.id) or ""


def listed_label(card: Card) -> str:
    """For the owner's lists, where every card needs one: translated if it can be."""
    return card_label(card.id) or own_label(card)


def own_label(card: Card | CardView) -> str:
    """As the owner gave it. A photo whose file's name said nothing has only a number."""
    numbered = card.kind != "word" and re.fullmatch(r"Photo (\d+)", card.label)
    return _("Photo {number}").format(number=numbered[1]) if numbered else card.label


def card_words(card: CardView) -> str:
    """Its name, to be spoken. A list of the owner's is taken to be in the table's language."""
    return _spoken(card_name(card), words.languages_by_id().get(card.id))


def clue_words(view: View) -> str:
    """The latest clue's word, to be spoken, or nothing if it was not written down."""
    turn = view.turns[-1]
    with_computer = any(seat.startswith(turn.team) for seat in view.computers)
    return _spoken((turn.word or "").capitalize(), view.language if with_computer else None)


def clue_spoken(view: View) -> str:
    number = view.turns[-1].number
    if not (word := clue_words(view)):
        return clue_text(view.turns[-1])
    return f"{word} {_('no limit') if number == 'unlimited' else number}."


def _spoken(name: str, language: str | None) -> str:
    if name and language and language != screen_language():
        name = in_language(name, language)
    return name and f"{name}."


def place_name(grid: Grid, card: int) -> str:
    """Its column's letter and its row's number, such as C2."""
    row, column = divmod(card, shape(grid)[0])
    return f"{'ABCDE'[column]}{row + 1}"


def caption(view: View, card: int, options: Options) -> str:
    """A name would settle what the picture is, so adults get one only if it is read aloud."""
    name = card_name(view.cards[card]) if options.read_aloud else ""
    return f"{place_name(view.grid, card)} {name}".strip()


def card_spoken(view: View, card: int, options: Options) -> str:
    cover = view.cards[card].cover
    under = verdict(view, cover, options.colours) if cover else ""
    return as_speech((place_name(view.grid, card), card_words(view.cards[card]), under))


def verdict(view: View, identity: Identity, colours: Colours) -> str:
    """Who was under a card."""
    if identity == "assassin":
        return _("A sleepyhead!") if view.kids else _("The assassin!")
    if identity == "bystander":
        return _("Good try!") if view.kids else _("A bystander")
    if view.kids and view.mode == "coop":
        return _("Yes! Well done!") if identity == view.starts else _("Foxy")
    if view.mode == "partners":
        return _("An agent!")
    return _("{team} agent!").format(team=team_name(identity, colours))


def against_computer(rival: Team, colours: Colours) -> str:
    text = _("You are {team}. The computer is {rival}.")
    return text.format(team=team_name(other(rival), colours), rival=team_name(rival, colours))


def clue_text(turn: Turn, kids: bool = False) -> str:
    if kids and turn.end == "covered":
        return _("Foxy's turn")
    if turn.number is None and turn.end in ("sudden_death", "wrong_card"):
        return _("Sudden death")
    if turn.number is None:
        return _("Out of time") if turn.end == "timeout" else _("Spymaster's pick")
    if turn.word is not None:
        number = _("no limit") if turn.number == "unlimited" else turn.number
        return f"{clue_word(turn.word)}\u00a0· {number}"
    if turn.number == "unlimited":
        return _("Unlimited")
    return ngettext("{count} card", "{count} cards", turn.number)


def whose_move(view: View, colours: Colours) -> str:
    team = team_name(view.turn, colours)
    match view.phase, view.mode:
        case "over", _:
            text = _("Game over")
        case _, "partners":
            return partner_phrases.whose_move(view).format(**side_names(view.turn, colours))
        case _ if view.turn == view.computer_team:
            text = _("{team}: the computer")
        case "clue" | "guess", "teams" if view.computer_team:
            text = _("{team}: you")
        case "cover", _:
            text = _("The opponent's turn")
        case "clue", _:
            text = _("{team} spymaster")
        case _, "three":
            text = _("Guess for {team}")
        case _:
            text = _("{team} is guessing")
    return text.format(team=team)


def headline(view: View, colours: Colours) -> str:
    match view.phase:
        case "clue":
            return _("Thinking…") if view.computer_to_play else _("Give a clue")
        case "guess":
            return clue_text(view.turns[-1])
        case "cover":
            return _("Cover one")
        case "sudden_death":
            return _("Sudden death")
    if view.mode in ("coop", "partners"):
        return _("You lose") if view.all_lost else _("You win!")
    winner = team_name(view.winner or view.turn, colours)
    text = _("{team} spymaster wins!") if view.mode == "three" else _("{team} wins!")
    return text.format(team=winner)


def advice(view: View, colours: Colours) -> str:
    """The line under the headline."""
    if view.computer_to_play == "spymaster":
        return _("The computer is the spymaster")
    if view.mode == "partners" and (text := partner_phrases.advice(view)):
        fresh = view.phase == "guess" and not view.turns[-1].cards
        warning = form_warning(view.turns[-1].word, view) if fresh else ""
        return warning or text.format(**side_names(view.turn, colours))
    if view.phase == "clue":
        if view.unknown_word:
            return _("The computer does not know {word}").format(
                word=clue_word(view.unknown_word[:16])
            )
        if view.needs_word:
            return _("The computer needs a word and a number")
        if view.remaining[view.turn] == 0:
            return _("Now lead them to the assassin")
        return _("Say one word, then choose how many cards it fits")
    if view.phase == "cover":
        return _("Spymaster: pick for {team}").format(team=team_name(view.turn, colours))
    if view.phase == "sudden_death":
        return ngettext(
            "Find your last agent. One miss loses.",
            "Find your last {count} agents. One miss loses.",
            view.remaining[view.turn],
        )
    if view.phase == "over":
        return outcome(view, colours)
    if view.remaining[view.turn] == 0:
        return _("All agents found. Now the assassin!")
    if not view.turns[-1].cards and (warning := form_warning(view.turns[-1].word, view)):
        return warning
    if view.guesses_left is None:
        if view.turns[-1].number == 0:
            return _("None of yours fit. Guess freely.")
        return _("Guess as often as you like")
    if view.guesses_left == 1 and not view.computer_to_play:
        return _("One bonus guess, if you dare")
    return guesses_left(view.guesses_left)


def guesses_left(count: int) -> str:
    return ngettext("{count} guess left", "{count} guesses left", count)


def form_warning(clue: str | None, view: View) -> str:
    """Only the players can judge whether it is one."""
    if word := form_on_table(clue or "", view):
        return _("Careful: this clue looks like {word}").format(word=clue_word(word))
    return ""


def outcome(view: View, colours: Colours) -> str:
    if view.mode == "partners":
        return partner_phrases.outcome(view).format(**side_names(view.turn, colours))
    winner = view.winner or view.turn
    text = {
        "agents": _("Every {winner} agent is found"),
        "assassin": _("{loser} met the assassin"),
        "assassin_caught": _("{winner} caught the assassin"),
        "sudden_death_won": _("{winner} survived sudden death"),
        "sudden_death_lost": _("{loser} missed in sudden death"),
    }[view.outcome or "agents"]
    return text.format(winner=team_name(winner, colours), loser=team_name(other(winner), colours))


def turn_end(turn: Turn, view: View, colours: Colours) -> str:
    """Why a turn ended; nothing while it lasts."""
    if view.mode == "partners" and (text := partner_phrases.turn_end(turn)):
        return text.format(**side_names(turn.team, colours))
    if turn.end == "wrong_card":
        cover = view.met(turn, turn.cards[-1])
        if cover == "bystander":
            return _("Good try!") if view.kids else _("A bystander.")
        if cover == "assassin":
            return _("A sleepyhead.") if view.rules.gentle_assassin else _("The assassin.")
        return _("That agent belongs to {team}.").format(team=team_name(other(turn.team), colours))
    return {
        "stopped": _("{team} stopped there."),
        "out_of_guesses": _("No guesses left."),
        "invalid_clue": _("The clue was called invalid."),
        "timeout": _("Time ran out."),
        "covered": _("One {team} agent is covered."),
        None: "",
    }[turn.end].format(team=team_name(turn.team, colours))


def undo_question(move: UndoneMove, view: View, colours: Colours) -> str:
    turn = move.turn
    text = {
        "clue": _("Undo {team}'s clue, {clue}?"),
        "clue_word": _("Undo the writing of {clue}?"),
        "guess": _("Undo {team}'s guess of {place}?"),
        "cover": _("Undo the cover on {place}?"),
        "invalid_clue": _("Undo calling the clue invalid?"),
    }.get(move.type, _("Undo the end of {team}'s turn?"))
    guessing = move.type in ("guess", "end_turn", "timeout") and (turn.cards or turn.number)
    team = other(turn.team) if view.mode == "partners" and guessing else turn.team
    place = place_name(view.grid, turn.cards[-1]) if turn.cards else ""
    return text.format(team=team_name(team, colours), clue=clue_text(turn), place=place)


def turn_passes(view: View, colours: Colours) -> str:
    if view.mode == "partners":
        return partner_phrases.turn_passes(view).format(**side_names(view.turn, colours))
    who = _("{team} is next.").format(team=team_name(view.turn, colours))
    return f"{turn_end(view.turns[-1], view, colours)} {who}"


def header(view: View, colours: Colours) -> tuple[str, str, str]:
    """Who, what, and a word of advice."""
    if view.phase == "sudden_death" and view.mode != "partners":  # the last clue may still help
        return headline(view, colours), clue_text(view.turns[-1]), advice(view, colours)
    return whose_move(view, colours), headline(view, colours), advice(view, colours)


def header_spoken(view: View, colours: Colours) -> tuple[str, str, str]:
    who, what, word_of_advice = header(view, colours)
    return who, clue_spoken(view) if view.phase == "guess" else what, word_of_advice


def move_spoken(before: View, view: View, colours: Colours) -> list[str]:
    """What a move turned up, and how things stand now."""
    said = [
        f"{place_name(view.grid, card)}: {verdict(view, identity, colours)}"
        for card, identity in view.shown(before).items()
    ]
    if view.turns and view.turns[-1].end not in (None, "wrong_card") and view.phase != "over":
        said.append(turn_end(view.turns[-1], view, colours))
    who, what, word_of_advice = header_spoken(view, colours)
    goes_on = bool(said) and (view.phase, view.turn) == (before.phase, before.turn)
    return [*said, word_of_advice] if goes_on else [*said, who, what, word_of_advice]


def as_speech(sentences: Iterable[str]) -> str:
    """Each ends in a stop, so that the voice pauses there."""
    spoken = (text.replace("\u00a0·", ",").replace(" ·", ",").strip() for text in sentences)
    return " ".join(text if text[-1] in ".!?…" else f"{text}." for text in spoken if text)
