"""Colour, motion, sound and brightness."""

import sys
from itertools import combinations, pairwise

import pygame
import pytest

from spytable.protocol.commands import Choose, NewGame
from spytable_display import sound
from spytable_display.dimming import Dimmer
from spytable_display.geometry import Viewport
from spytable_display.scene import Scene
from spytable_display.sound import Speaker
from spytable_display.speech import Voice
from spytable_display.theme import CREAM, PALETTES
from support.eyesight import DEFICIENCIES, contrast, difference
from support.processes import eventually


@pytest.mark.parametrize("deficiency", DEFICIENCIES)
@pytest.mark.parametrize("colours", PALETTES)
def test_every_two_covers_differ_plainly_for_every_eye(colours, deficiency):
    fills = {look: paint.fill for look, paint in PALETTES[colours].items()} | {"uncovered": CREAM}
    alike = [
        (one, another)
        for one, another in combinations(fills, 2)
        if difference(fills[one], fills[another], deficiency) < 20
    ]
    assert alike == []


def test_the_simulation_confuses_what_people_confuse():
    red, green = (200, 70, 40), (110, 125, 30)
    assert difference(red, green, "none") > 50
    assert difference(red, green, "deuteranopia") < 20
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21, abs=0.01)


def test_with_reduced_motion_nothing_moves(set_table):
    table = set_table()
    table.send(Choose({"reduced_motion": True}))

    def still():
        pieces = table.display.scene.pieces
        table.wait(0.1)
        table.wait(0.6)
        return pieces == table.display.scene.pieces

    assert still()
    table.send(NewGame(assassin_ending=True))
    table.wait(8)
    table.touch("clue-1")
    for identity in "assassin", "bystander":  # sudden death, then the confetti
        table.touch(f"card-{table.cards(identity)[0]}")
        table.tap("guess")
        assert still()


def test_sudden_death_pulses_less_than_three_times_a_second(set_table):
    table = set_table()
    table.send(NewGame(assassin_ending=True))
    table.wait(8)
    table.touch("clue-1")
    table.guess("assassin")
    table.finish_painting()
    light = []
    for _ in range(60):
        table.wait(0.05)
        light.append(sum(pygame.display.get_surface().get_at((700, 9))[:3]))
    steps = [b - a for a, b in pairwise(light) if a != b]
    peaks = sum(a > 0 > b for a, b in pairwise(steps))
    assert 1 <= peaks <= 9


def test_no_sound_card_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    speaker = Speaker()
    speaker.play("win", 50)
    speaker.close()
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize(("lull", "expected"), [(60, 2), (0, 10)])
def test_sounds_not_yet_needed_are_made_only_in_a_lull(monkeypatch, lull, expected):
    made = []
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(sound, "LULL_SECONDS", lull)
    monkeypatch.setattr(sound, "synthesise", lambda cue: made.append(cue) or bytes(100))
    speaker = Speaker()
    speaker.play("select", 50)
    eventually(lambda: made)
    speaker.play("time", 50)
    eventually(lambda: "time" in made and len(made) >= expected)
    speaker.close()
    assert len(made) == len(set(made)) == expected


def test_speech_gets_its_text_as_text(tmp_path):
    heard = tmp_path / "heard"
    script = tmp_path / "say.py"
    script.write_text("import sys; open(sys.argv[1], 'w').write(sys.argv[2] + sys.stdin.read())")
    voice = Voice()
    voice.speak("--help $(x); é", f"{sys.executable} {script} {heard} {{language}}", "de", 60)
    assert eventually(heard.read_text) == "de--help $(x); é\n"
    voice.close()


def test_a_missing_speech_program_is_mentioned_once(caplog):
    voice = Voice()
    voice.speak("Hello", "no-such-program", "en", 60)
    eventually(lambda: caplog.records)
    voice.speak("Hello", "no-such-program", "en", 60)
    voice.close()
    assert len(caplog.records) == 1


def test_a_backlight_is_dimmed_in_place_of_a_veil(tmp_path):
    (tmp_path / "panel").mkdir()
    (tmp_path / "panel" / "max_brightness").write_text("200\n")
    scene = Scene(Viewport(800, 480), 0)
    Dimmer(tmp_path).apply(scene, 100, dim=True)
    assert ((tmp_path / "panel" / "brightness").read_text(), scene.pieces) == ("30", [])
