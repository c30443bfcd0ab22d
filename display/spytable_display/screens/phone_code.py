"""The code that lets a phone in, and what to try if it fails."""

import math
from functools import partial
from typing import NamedTuple

from spytable.network import EVERY_ADDRESS, HOTSPOT_ADDRESS, LOOPBACK_ADDRESS
from spytable.protocol.game import Team
from spytable.protocol.options import clock_face
from spytable.protocol.phones import (
    CODE_SECONDS,
    Hotspot,
    Invite,
    PhoneRole,
)
from spytable.protocol.state import Refused
from spytable.settings.schema import settings_in
from spytable_display.connection import Reply
from spytable_display.context import Context
from spytable_display.screens.screen import Screen
from spytable_display.text.language import _, refusal_text
from spytable_display.text.phrases import team_name
from spytable_display.ui.elements import QrCode
from spytable_display.ui.geometry import FINGER, Area
from spytable_display.ui.pages import page
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, GOLD, MIST
from spytable_display.ui.widgets import button, notice

STARTING_SECONDS = 25  # that the web process may take
ADVICE_SECONDS = 30  # with nobody joining, before the screen says what to try
PHONE = "\N{MOBILE PHONE}"


def spymaster_title(context: Context, side: Team | None) -> str:
    if side is None:
        return _("Spymaster")
    return _("{team} spymaster").format(team=team_name(side, context.state.options.colours))


class _Obstacle(NamedTuple):
    """Why there is no code to show."""

    title: str
    text: str = ""
    passes: bool = False  # by itself


class Code(Screen):
    """Asks for one invitation, shows it, and closes once it is spent."""

    name = "phone-code"
    private = True
    outlasts_moves = True

    def __init__(self, role: PhoneRole, side: Team | None = None) -> None:
        self._invite = Invite(role, side)
        self._asked_at: float | None = None
        self._url: str | None = None
        self._refused: Refused | None = None
        self._joins = 0

    def update(self, context: Context, now: float) -> None:
        hotspot = context.state.web.hotspot
        # An engine that restarts forgets its codes, and a hotspot that fails changes the address.
        failed = hotspot is not None and hotspot.status == "failed"
        outdated = self._url and (
            context.engine.invitation is None or (failed and HOTSPOT_ADDRESS in self._url)
        )
        if self._asked_at is None or outdated:
            self._ask(context)
        elif self._url and context.state.web.joins > self._joins:
            context.screens.close()
            context.feedback.show(_("A phone has joined."))

    def draw(self, scene: Scene, context: Context) -> None:
        role, side = self._invite.role, self._invite.side
        titles = {"watcher": _("Watch"), "owner": _("Owner's page")}
        area = page(
            scene, context, titles.get(role) or spymaster_title(context, side), _advice(context)
        )
        waited = 0 if self._asked_at is None else scene.now - self._asked_at
        scene.redraw_in(1 - waited % 1)
        if obstacle := self._obstacle(context, waited):
            again, area = area.cut_bottom(56, 12)
            notice(scene, area, PHONE, obstacle.title, obstacle.text)
            if not obstacle.passes:
                ask = partial(self._ask, context)
                button(scene, "again", again.centred(280, 56), _("New code"), ask, "main")
                scene.default = "again"
        elif self._url:
            self._draw_codes(scene, context, area, self._url, waited)

    def _ask(self, context: Context) -> None:
        sent = context.engine.request(self._invite, partial(self._answered, context))
        self._asked_at = context.clock() if sent else None
        self._url = self._refused = None

    def _answered(self, context: Context, reply: Reply) -> None:
        if isinstance(reply, Refused):
            self._refused = reply
        elif context.engine.invitation:
            self._url, self._joins = context.engine.invitation.url, context.state.web.joins

    def _obstacle(self, context: Context, waited: float) -> _Obstacle | None:
        web, settings = context.state.web, settings_in(context.state).web
        hotspot = web.hotspot.status if web.hotspot else None
        if self._refused and self._refused.reason != "web_away":
            return _Obstacle(_("No code"), refusal_text(self._refused))
        if hotspot == "starting":
            return _Obstacle(_("One moment…"), _("The table is starting its Wi-Fi."), passes=True)
        if not (self._url and web.address):
            if waited < STARTING_SECONDS and not self._refused:
                return _Obstacle(_("One moment…"), passes=True)
            text = _("The pages for phones did not start. Another program may have port {port}.")
            return _Obstacle(_("No code"), text.format(port=settings.port))
        if LOOPBACK_ADDRESS in self._url and settings.host in EVERY_ADDRESS:
            text = _("Connect it to Wi-Fi, or ask the owner to switch on the table's hotspot.")
            return _Obstacle(_("The table has no network"), _hotspot_fault(context) or text)
        if waited >= CODE_SECONDS:
            return _Obstacle(_("That code is too old"), _("A code lasts for two minutes."))
        return None

    def _draw_codes(
        self, scene: Scene, context: Context, area: Area, url: str, waited: float
    ) -> None:
        hotspot = context.state.web.hotspot
        address = url.removeprefix("http://")  # for a television, which has no camera
        codes = [(url, "", address)]
        if hotspot and hotspot.status == "on":
            network = f"{hotspot.name}\n{hotspot.password}"
            codes = [(_wifi_code(hotspot), _("1. Join the Wi-Fi"), network)]
            codes.append((url, _("2. Join the table"), address.replace("#", "\n#")))
        if scene.portrait:
            row, area = area.cut_top(400 if len(codes) == 1 else 320, 10)
        else:
            row, area = area.cut_left(360 if len(codes) == 1 else 500, 16)
        for (content, title, as_text), cell in zip(
            codes, row.cells(len(codes), 1, 28), strict=True
        ):
            cell = cell.centred(cell.w, cell.w + 84)
            heading, cell = cell.cut_top(32 if title else 0, 0)
            under, cell = cell.cut_bottom(44, 4)
            scene.text(title, heading, 20, GOLD, weight=900)
            scene.place(QrCode(content), cell.square())
            scene.text(as_text, under, 19, CREAM, top=True)

        left, area = area.cut_bottom(FINGER)
        time_left = clock_face(math.ceil(CODE_SECONDS - waited))
        scene.text(_("This code works once. {time} left.").format(time=time_left), left, 17, MIST)
        if waited < ADVICE_SECONDS:
            title, text = _("Scan with your Camera app"), _("Then tap the button on your phone.")
            if len(codes) == 1:
                text = _("Your phone must be on the same Wi-Fi as the table.") + "\n\n" + text
                text += "\n\n" + _("With no camera, type the address under the code.")
        else:
            title, text = _("Not getting in?"), _advice(context)
        heading, area = area.cut_top(72, 4)
        scene.text(title, heading, 28, weight=900)
        scene.text(text, area.inset(6, 0), 20, CREAM, weight=600, top=True)


def _advice(context: Context) -> str:
    hotspot = context.state.web.hotspot
    if hotspot and hotspot.status != "failed":
        return _(
            "If your phone says that this Wi-Fi has no internet, stay connected.\n\n"
            "Turn off mobile data and any VPN, then scan the second code again."
        )
    shared = _(
        "Join the same Wi-Fi as the table, and turn off any VPN.\n\n"
        "A guest network or a firewall may keep phones away. The owner can switch on the "
        "table's own hotspot instead."
    )
    return _hotspot_fault(context) or shared


def _hotspot_fault(context: Context) -> str:
    hotspot = context.state.web.hotspot
    if hotspot is None or hotspot.status != "failed":
        return ""
    return _("The hotspot did not start. Put the table and your phone on the same Wi-Fi.")


def _wifi_code(hotspot: Hotspot) -> str:
    from segno.helpers import make_wifi_data  # a table with no phones starts sooner without it

    return make_wifi_data(hotspot.name, hotspot.password, "WPA")
