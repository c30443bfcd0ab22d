"""`spytable deck describe`, `sheet` and `remove`."""

import csv

import pytest
from PIL import Image

from spytable.cli import deck_sheets
from support.photos import Owner, folder_of, plain_photos


@pytest.fixture
def owner(places, capsys):
    return Owner(places, capsys)


@pytest.fixture
def photos(owner, tmp_path):
    files = plain_photos(9)
    files["=1+1.jpg"] = files.pop("IMG_0.jpg")
    owner.does("add", "d", folder_of(tmp_path / "photos", files))
    return tmp_path / "photos"


def ideas(owner):
    return [card["ideas"] for card in owner.cards("d")]


def test_words_come_back_from_a_spreadsheet_and_outlast_a_replacement(owner, photos, tmp_path):
    assert ideas(owner) == [[]] * 9
    owner.does("describe", "d", "--out", file := tmp_path / "d.csv")
    heading, *rows = csv.reader(file.read_text("utf-8-sig").splitlines())
    assert rows[0][2] == "'=1+1.jpg"
    for row, words in zip(rows, ["Dog beach", "ice cream, café", "'007", "hot dog,"], strict=False):
        row[3] = words
    given = [["dog", "beach"], ["ice cream", "café"], ["007"], ["hot dog"], *[[]] * 5]
    for encoding, mark in ("cp1252", ";"), ("utf-16", "\t"), ("utf-8", ","):
        with file.open("w", encoding=encoding, newline="") as saved:
            csv.writer(saved, delimiter=mark).writerows([["Ours"], [], heading, *reversed(rows)])
        said = owner.does("describe", "d", "--from", file)
        assert (said, ideas(owner)) == (
            "4 of 9 cards of d have words. Without: 5, 6, 7, 8, 9",
            given,
        )

    assert "exists" in owner.is_refused("describe", "d", "--out", file)
    file.write_text(owner.does("describe", "d"))
    owner.does("describe", "d", "--from", file)
    (photos / "IMG_8.jpg").unlink()
    owner.does("add", "d", folder_of(photos, plain_photos(1, 50)), "--replace", "--force")
    assert ideas(owner) == given
    assert len(list((owner.places.decks / "d").glob("*.jpg"))) == 9


def test_a_typed_list_needs_only_numbers_and_a_bad_line_changes_nothing(owner, photos, tmp_path):
    file = tmp_path / "d.csv"
    for text, cause in (
        ("Number,Words\n1,cat\n99,dog", "Line 3 is for '99'"),
        ("Number,Words\n1,cat\n1,dog", "Line 3 gives other words"),
        ("Number,Words\n1,ant bee cat dog elk fox gnu hen ibis", "Line 2 says too much"),
        ("1,cat", "needs a heading"),
        ('number,words,notes\n1,dog,"check this\n2,cat,', "Line 2 has a quotation mark"),
        ("number,words,notes\n1,ice cream, beach,check", "Line 2 has more cells"),
    ):
        file.write_text(text)
        assert cause in owner.is_refused("describe", "d", "--from", file)
    file.write_text("Number,Words\n2, cat, sofa")
    owner.does("describe", "d", "--from", file)
    assert ideas(owner)[:3] == [[], ["cat", "sofa"], []]
    assert "only photos" in owner.is_refused("describe", "words")


def test_slashes_and_sentences_are_split_and_what_is_no_word_is_named(owner, photos, tmp_path):
    file = tmp_path / "d.csv"
    file.write_text("number,words\n1,dog/beach/ball\n2,A dog on the beach.\n3,n/a\n4,zzxqj")
    owner.does("describe", "d", "--from", file)
    told = owner.err
    assert ideas(owner)[:4] == [["dog", "beach", "ball"], ["dog", "beach"], [], ["zzxqj"]]
    assert '"n/a" on line 4: it says nothing' in told
    assert '"zzxqj" on line 5: the computer does not know' in told


def test_words_may_be_in_the_tables_language(owner, photos, places, tmp_path, monkeypatch):
    monkeypatch.setenv("SPYTABLE_CONFIG", str(places.config))
    places.config.write_text('[game]\nlanguage = "de"')
    (file := tmp_path / "d.csv").write_text("number,words\n1,Hund Strand\n2,zzxqj")
    owner.does("describe", "d", "--from", file)
    assert "zzxqj" in owner.err and "hund" not in owner.err.lower()
    assert owner.cards("words")[0]["id"] == "word:de:Abend"
    assert "word:fr:abeille" in owner.does("show", "words", "--language", "fr")


@pytest.mark.parametrize(("name", "cell"), [(" =1+1", "'=1+1"), ("a;=1+1", "a;'=1+1")])
def test_no_exported_cell_is_a_formula(owner, tmp_path, name, cell):
    files = plain_photos(9)
    files[f"{name}.jpg"] = files.pop("IMG_0.jpg")
    owner.does("add", "d", folder_of(tmp_path / "photos", files))
    assert f"{cell}.jpg" in [row[2] for row in csv.reader(owner.does("describe", "d").splitlines())]


def test_a_sheet_shows_the_photos_in_their_numbered_order(owner, photos, tmp_path):
    assert "all 9 cards" in owner.does("sheet", "d", "--out", tmp_path / "new" / "sheets")
    with Image.open(tmp_path / "new" / "sheets" / "d-001.png") as page:
        greens = [page.getpixel((100 + 206 * column, 100))[1] for column in range(6)]
    assert greens == pytest.approx([37 * column for column in range(6)], abs=3)


def test_the_endless_sheet_says_that_it_is_a_sample(owner, tmp_path, monkeypatch):
    monkeypatch.setattr(deck_sheets, "SHEET_SAMPLE", 3)
    assert "a sample of 3" in owner.does("sheet", "endless", "--out", tmp_path)
    with Image.open(tmp_path / "endless-001.png") as page:
        assert page.width == 3 * 206 + 6


def test_a_damaged_deck_is_named_in_the_list_and_can_be_removed(owner):
    folder_of(owner.places.decks / "d", {"deck.json": b"{"})
    assert "endless" in owner.does("list")
    assert "d is damaged" in owner.err
    assert owner.does("remove", "d") == "Removed d."
    assert list(owner.places.decks.iterdir()) == []
    assert "no deck called" in owner.is_refused("remove", "..")
    assert "built in" in owner.is_refused("remove", "kids")
