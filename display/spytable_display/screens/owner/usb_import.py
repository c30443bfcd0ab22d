"""Adding a deck from a USB stick."""

from functools import partial

from msgspec.structs import replace

from spytable.decks.catalogue import deck_names
from spytable.decks.importing.result import candidate_name, question_text, remark_text
from spytable.protocol.owner import WHOLE_STICK, Errand, ImportReport, Question, Remark, RemarkGroup
from spytable_display.context import Context
from spytable_display.screens.owner.deck_cards import DeckCards
from spytable_display.screens.owner.job_page import (
    WELL,
    JobPage,
    draw_failure,
    draw_waiting,
    errand_action,
)
from spytable_display.screens.owner.settings import offer_decks
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _
from spytable_display.text.owner_phrases import group_lines, group_title
from spytable_display.ui.elements import Icon
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import Pager, page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import GOLD, MIST, SLATE, STONE
from spytable_display.ui.widgets import button, notice, tile

PER_PAGE = 8


def _offer(scene: Scene, context: Context, deck: str, line: Area, change: Area) -> None:
    others = [name for name in context.state.offer.decks if name != deck]
    if deck in context.state.offer.decks:
        told, label, ticked = _("Every player can choose it."), _("Hide it"), others
    else:
        told, label, ticked = _("It is hidden from the players."), _("Offer it"), [*others, deck]
    scene.text(told, line, 19, GOLD)
    button(scene, "offer", change, label, partial(offer_decks, context, ticked))


class UsbImport(JobPage):
    name = "stick"
    jobs = "read_stick", "import_deck"

    def __init__(self) -> None:
        super().__init__()
        self._deck_is_there = True

    def opened(self, context: Context) -> None:
        """What was found earlier may have been on another stick."""
        if (errand := self._errand(context)) and errand.job == "read_stick":
            self._dismiss(context)

    def update(self, context: Context, now: float) -> None:
        super().update(context, now)
        errand = context.state.errand
        self._deck_is_there = errand is not None and errand.deck in deck_names(context.places.decks)

    def draw(self, scene: Scene, context: Context) -> None:
        hint = _(
            "A folder or a zip of photos becomes a picture deck. A text, CSV or JSON file or "
            "a spreadsheet becomes a word deck. The stick is only read, and can come out "
            "afterwards."
        )
        area = self._page(scene, context, _("Deck from a USB stick"), hint)
        errand = self._errand(context)
        report = errand.report if errand and errand.report else ImportReport()
        if errand and errand.status == "choose":
            self._draw_files(scene, context, area, errand.choices)
            return
        if report.question:
            self._draw_question(scene, context, area, report.question)
            return
        footer, area = area.cut_bottom(FINGER + 6)
        if errand is None:
            how = _("Plug in a USB stick with photos or a word list.")
            notice(scene, area, "\N{FLOPPY DISK}", "", how)
        elif errand.status == "done" and not self._deck_is_there:
            notice(scene, area, "\N{FLOPPY DISK}", "", _("The deck is removed."))
        elif errand.status == "done":
            line, area = area.cut_bottom(26, 4)
            _draw_outcome(scene, context, area, errand, report)
            look, change, done = footer.cells(3, 1, 10)
            cards = partial(context.screens.open, DeckCards(errand.deck))
            button(scene, "look", look, _("See the cards"), cards)
            _offer(scene, context, errand.deck, line, change)
            button(scene, "done", done, _("Done"), partial(self._leave, context), "main")
            scene.default = "done"
            return
        elif report.groups:
            _draw_outcome(scene, context, area, errand, report)
        elif errand.status == "failed":
            draw_failure(scene, area, errand)
        else:
            draw_waiting(scene, area, "{} / {}".format(*errand.progress) if errand.progress else "")
        if errand is None or errand.status != "working":
            read = errand_action(context, "read_stick")
            button(scene, "read", footer.centred(320, 56), _("Read the stick"), read, "main")
            scene.default = "read"

    def _draw_files(
        self, scene: Scene, context: Context, area: Area, choices: tuple[str, ...]
    ) -> None:
        ask, area = area.cut_top(26)
        scene.text(_("Choose what should become a deck."), ask, 17, MIST)
        for choice, cell in self._pager.share(scene, area, choices, partial(_cells, scene)):
            add = errand_action(context, "import_deck", choice)
            label = _("Everything on the stick") if choice == WHOLE_STICK else choice
            button(scene, f"choice-{choice}", cell, label, add, "light")

    def _draw_question(
        self, scene: Scene, context: Context, area: Area, question: Question
    ) -> None:
        ask, area = area.cut_top(44)
        scene.text(question_text(question, _), ask, 19, GOLD)
        shape = (1, 6) if scene.portrait else (1 if len(question.candidates) <= 3 else 2, 3)
        for each, cell in self._pager.share(
            scene, area, question.candidates, lambda room: room.cells(*shape)
        ):
            answer = errand_action(context, "answer", each.answer)
            face, ink = tile(scene, f"answer-{each.answer}", cell, answer, "light")
            title, sample = face.inset(14, 4).centred(face.w, 80).cut_top(24, 0)
            heading = _short(candidate_name(each, _), 40)
            scene.text(heading, title, 17, STONE, weight=900, align="left")
            scene.text(_short(", ".join(each.sample), 100), sample, 21, ink, align="left")


def _cells(scene: Scene, area: Area) -> list[Area]:
    return area.cells(1, PER_PAGE) if scene.portrait else area.cells(2, PER_PAGE // 2)


def _short(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _remark(remark: Remark) -> str:
    """The end of a long path says the most."""
    what = remark.what if len(remark.what) <= 60 else "…" + remark.what[-59:]
    return remark_text(replace(remark, what=what), _)


def _draw_outcome(
    scene: Scene, context: Context, area: Area, errand: Errand, report: ImportReport
) -> None:
    headline = _("The deck is ready") if report.cards else _("That did not work")
    if not report.groups:
        notice(scene, area, WELL, headline, errand.detail)
        return
    title, area = area.cut_top(36, 0)
    detail, area = area.cut_top(70 if scene.portrait else 46, 6)
    scene.text(headline, title, 30, weight=900)
    scene.text(errand.detail, detail, 18, MIST)
    cells = area.cells(1, 6 if scene.portrait else 3, 6)
    groups = report.groups
    if len(groups) > len(cells):
        groups = groups[: len(cells) - 1]
        every = partial(context.screens.open, Reasons(report.groups))
        label = _("All {count} reasons").format(count=len(report.groups))
        button(scene, "reasons", cells[-1], label, every, "quiet")
    for at, (group, cell) in enumerate(zip(groups, cells, strict=False)):
        _draw_group(scene, context, f"reason-{at}", cell, group)


def _draw_group(scene: Scene, context: Context, name: str, area: Area, group: RemarkGroup) -> None:
    face, ink = tile(scene, name, area, partial(context.screens.open, Remarks(group)), "quiet")
    count, face = face.inset(12, 2).cut_left(100 if scene.portrait else 150)
    arrow, text = face.cut_right(18)
    scene.text(group_title(group), count, 17, GOLD, weight=900, align="left")
    scene.text(_remark(group.first[0]), text, 16, ink, weight=600, align="left")
    scene.place(Icon("next", MIST), arrow.square())


def _remarks_hint() -> str:
    return _("To bring in what was left out, mend it on the stick and add the deck again.")


class Reasons(Screen):
    name = "stick-reasons"

    def __init__(self, groups: tuple[RemarkGroup, ...]) -> None:
        self._groups, self._pager = groups, Pager()

    def draw(self, scene: Scene, context: Context) -> None:
        title = _("All {count} reasons").format(count=len(self._groups))
        area, rows = page(scene, context, title, _remarks_hint()), 8 if scene.portrait else 5
        numbered = list(enumerate(self._groups))
        for (at, group), cell in self._pager.share(
            scene, area, numbered, lambda room: room.cells(1, rows, 6)
        ):
            _draw_group(scene, context, f"reason-{at}", cell, group)


class Remarks(Screen):
    """Names each thing that has one reason."""

    name = "stick-remarks"

    def __init__(self, group: RemarkGroup) -> None:
        self._group, self._pager = group, Pager()

    def draw(self, scene: Scene, context: Context) -> None:
        area = page(scene, context, group_title(self._group), _remarks_hint())
        lines, rows = group_lines(self._group, _remark), 10 if scene.portrait else 7
        for line, cell in self._pager.share(scene, area, lines, lambda a: a.cells(1, rows, 4)):
            scene.box(cell, SLATE, 10)
            scene.text(line, cell.inset(12, 2), 17, weight=600, align="left")
