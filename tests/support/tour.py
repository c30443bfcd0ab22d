"""A walk past every screen, for the gallery and for the tests of layout."""

from importlib import import_module
from pkgutil import walk_packages

from spytable.protocol.commands import Choose, NewGame, PanelReport, Select
from spytable.protocol.game import Clue, Cover, Guess, UnknownWord, other
from spytable_display import screens
from spytable_display.remote_control import look
from spytable_display.screens.screen import Screen
from spytable_display.screens.wizard.step import WizardStep
from support import partners
from support.night import night_screens
from support.owner_tour import installed_table, owners_menu
from support.phones_tour import phone_screens
from support.upkeep_tour import upkeep


def every_screen(table):
    """Yields a name each time the table shows something new: a screen, or its help."""
    explained = set()
    for name in _walk(table):
        yield name
        # Help puts a peeked key away, and says what it said before the hold.
        if "hint" in table.targets and table.screen != "key":
            table.wait()
            table.touch("hint")
            if table.words not in explained:
                explained.add(table.words)
                yield f"{name}-help"
            table.touch("done")


def screen_classes():
    """The names of them all, with each of the wizard's steps."""
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    found = [Screen, WizardStep]
    for kind in found:  # which grows
        found += kind.__subclasses__()
    return sorted({kind.__name__ for kind in found if kind.__module__.startswith("spytable")})


def screens_showing(table):
    """The names of the classes that the screen in sight belongs to."""
    screen = table.display.navigation and table.display.navigation.screen
    parts = screen, getattr(screen, "_step", None)
    kinds = (type(part).__mro__ for part in parts if isinstance(part, Screen | WizardStep))
    return {kind.__name__ for lineage in kinds for kind in lineage}


def _walk(table):
    yield "start"
    table.touch("language")
    yield "languages"
    table.touch("back")
    yield from guided_game(table)
    table.touch("skip")
    table.touch("help")
    for page in range(1, 8):
        yield f"help-{page}"
        table.touch("page-next")
    table.touch("back", "play")
    yield "players"
    table.touch("more", "timer")
    yield "more-options"
    table.touch("deck")
    yield "decks"
    table.touch("back", "timer", "timer", "back")
    yield from _standard_game(table)
    yield from _with_no_panel(table)
    yield from phone_screens(table)
    yield from _variants(table)
    yield from _with_the_computer(table)
    yield from night_screens(table)
    yield from partners.every_screen(table)
    yield from _children(table)
    yield from installed_table(table)
    yield from upkeep(table)
    yield from owners_menu(table)
    table.stop_engine()
    table.wait(1)
    yield "away"
    table.start_display()
    yield "starting"


def _shown(table, identity, name):
    """A guess, with a stop at each stage of its showing."""
    table.touch(f"card-{table.cards(identity)[0]}")
    table.impatient = False
    table.tap("guess")
    stages = set()
    while "skip-ahead" in table.targets:
        stage = table.screen, table.secret.revision == look(table.display)["revision"]
        table.wait(0.6)
        if stage not in stages and stage[0] == table.screen:
            stages.add(stage)
            yield f"{name}-{table.screen}"
    table.impatient = True
    table.wait()


def _standard_game(table):
    table.touch("teams")
    yield "dealt"
    first, second = table.view.turn, other(table.view.turn)
    table.touch("study")
    yield "study"
    table.touch("back", "word")
    table.write("SLOW")
    yield "keyboard"
    table.touch("clue-2")
    yield "guess-begins"
    table.guess(first)
    yield from _shown(table, first, "agent")
    yield from _shown(table, "bystander", "bystander")
    yield "turn-ends"
    table.touch("clue-3")
    table.guess(second, second)
    table.touch("word")
    table.write("NIGHT")
    yield "keyboard-late"
    table.touch("done", "end-turn", "word")
    table.write("WATER")
    table.touch("clue-3")
    table.guess(first)
    yield "guess-on"
    table.touch(f"card-{table.cards(second)[0]}", "maybe", f"card-{table.cards(first)[-1]}")
    yield "selected"
    table.touch("enlarge")
    yield "close-up"
    table.touch("back", "sandglass")
    yield "sandglass"
    table.touch("sandglass")
    table.touch("menu")
    yield "menu"
    table.touch("options")
    yield "options"
    table.touch("back", "undo")
    yield "undo"
    table.touch("no", "new-game", "teams")
    yield "discard"
    table.touch("no", "back", "clues")
    yield "clues"
    table.touch("back", "menu", "invalid-clue")
    yield "invalid-clue"
    table.touch("yes")
    yield "penalty"
    table.touch("pick")
    yield "penalty-pick"
    table.touch("pick-confirm", "clue-unlimited")
    table.guess(*[second] * (table.view.remaining[second] - 1))
    yield from _shown(table, second, "last-agent")
    table.wait(0.9)
    yield "won"
    table.touch("reveal")
    table.wait(4)
    yield "key-shown"
    table.touch("recap")
    yield "recap"
    table.touch("back", "next-game")
    yield "next-game"


def _with_no_panel(table):
    table.send(PanelReport("none"))
    table.touch("new-cards")
    yield "look-away"
    table.hold("hold")
    table.lift()
    yield "key-to-photograph"
    table.touch("hide", "key")
    table.hold("hold")
    yield "key-glance"
    table.lift()
    table.touch("menu", "finish")
    yield "finish"
    table.touch("yes")
    yield "start-resume"
    table.touch("play", "coop", "yes", "back", "clue-1")
    table.guess("bystander")
    table.wait(4)
    yield "coop-cover"
    table.touch("pick")
    table.hold("hold")
    table.lift()
    table.touch(f"card-{table.cards(table.view.turn)[0]}")
    yield "coop-pick-by-peek"
    table.touch("cover")
    table.send(PanelReport("lit"))
    table.touch("clue-0")
    table.guess("bystander")
    yield "coop-pick-on-panel"
    table.touch("pick-confirm", "clue-9")
    table.guess(*[table.view.turn] * 8)
    table.wait(5)
    yield "coop-won"


def _variants(table):
    table.send(Choose({"colours": "orange-purple", "timer": "enforced"}))
    table.send(NewGame("5x5", "three", assassin_ending=True, deck="pictures+words"))
    table.wait(8)
    yield "mix-5x5"
    team = table.view.turn
    table.touch("word")
    table.write("UNDERGROUND")
    table.touch("clue-4")
    table.guess(team, other(team))
    table.touch("clue-2")
    table.guess("bystander")
    table.touch("clue-0")
    table.wait(113)
    yield "three-players-hurry"
    yield from _shown(table, "assassin", "assassin")
    table.touch(f"card-{table.cards(team)[0]}")
    yield "sudden-death"
    table.guess("bystander")
    table.touch("reveal")
    table.wait(5)
    yield "sudden-death-lost"


def guided_game(table):
    table.touch("learn")
    steps = ["next"], ["card-8"], ["clue-2"], *([f"card-{n}", "guess"] for n in (4, 0, 1, 8))
    for number, touches in enumerate(steps, 1):
        yield f"guided-{number}"
        table.touch(*touches)
    yield "guided-end"


def _with_the_computer(table):
    table.send(Choose({"colours": "red-blue", "timer": "off"}))
    table.touch("next-game", "finish", "yes", "play", "computer")
    yield "computer"
    table.touch("guess")
    yield "computer-thinks"
    team = table.view.turn
    table.send(Clue(2, "water", tuple(table.cards(team)[:2])))
    table.wait()
    table.guess(team, "assassin")
    table.touch("reveal", "recap")
    table.wait(4)
    yield "computer-recap"
    table.touch("back", "next-game", "change", "computer", "give")
    table.wait(8)
    yield "computer-needs-word"
    table.touch("picture-clue")
    yield "picture-clue"
    table.touch("bird")
    yield "how-many"
    table.touch("clue-2")
    table.send(UnknownWord())
    table.wait()
    yield "computer-unknown-word"
    table.send(Clue(1, "fly"))
    table.send(Select(6))
    yield "computer-guesses"
    table.send(Guess(table.cards("assassin")[0]))
    table.wait()
    table.touch("next-game", "finish", "yes")


def _children(table):
    table.touch("play", "more", "kids", "kids_assassin")
    yield "kids-options"
    table.touch("kids", "back", "back", "kids")
    yield "kids-company"
    table.touch("together")
    yield "kids-clue"
    team = table.view.turn
    table.touch("key")
    yield "kids-look-away"
    table.hold("hold")
    table.lift()
    yield "kids-your-pictures"
    table.touch("hide", "clue-2")
    yield "kids-guess"
    table.guess(team)
    table.touch(f"card-{table.cards('assassin')[0]}")
    yield "kids-selected"
    table.touch("guess")
    yield "kids-mascot"
    table.touch("foxy")
    table.wait(3601)
    table.wait()
    yield "still-playing"
    table.touch("yes", "clue-3")
    table.guess(team, team, team)
    table.wait(1.2)
    yield "kids-won"
    table.touch("album")
    yield "kids-album"
    table.touch("back", "home", "kids", "alone")
    team = table.view.turn
    yield "kids-foxy-thinks"
    table.send(Clue(1, "animal"))
    table.wait(8)
    yield "kids-pictured-clue"
    table.guess(team)
    yield "kids-hand"
    table.touch("leave")
    yield "kids-leave"
    table.touch("no")
    table.guess(team)
    table.send(Cover(table.cards(other(team))[0]))
    table.send(Clue(2, "water"))
    table.wait()
    table.guess(team, team)
    table.touch("swap")
    yield "kids-gives-clues"
    table.touch("picture-clue")
    yield "kids-clues"
    table.touch("animal")
    yield "kids-how-many"
    table.touch("back", "back", "leave", "home")
