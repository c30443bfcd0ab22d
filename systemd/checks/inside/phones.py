"""A phone's key and pictures, from the sandboxed web process that systemd starts on request."""

import json
import socket
from typing import IO
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from table import Bus, do, expect, players, shell, unit

SERVICE = "spytable-web"


def port_is_open() -> bool:
    with socket.socket() as attempt:
        return attempt.connect_ex(("127.0.0.1", 7797)) == 0


class Phone:
    """It joins with the code that the table has just been asked for."""

    def __init__(self, table: Bus) -> None:
        self.origin, _, self.token = table.answer["url"].partition("/#")
        self._opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        players.until("the web process", lambda: players.state.web.address)
        code = json.dumps({"token": self.token}).encode()
        players.until("the page", lambda: self.open("/api/join", code)).close()

    def open(self, path: str, body: bytes | None = None) -> IO[bytes]:
        return self._opener.open(Request(self.origin + path, body, {"Origin": self.origin}))

    def fetch(self, path: str) -> bytes:
        """Nothing if it is refused."""
        try:
            with self.open(path) as answer:
                return answer.read()
        except HTTPError:
            return b""


def serves_phones(deck: str) -> None:
    """The container has no network but loopback."""
    do("new_game", deck=deck)
    expect("no port is open until somebody asks", not port_is_open())
    table = Bus().do("invite", role="spymaster")
    phone = Phone(table)
    expect(f"an invitation starts the web process, at {phone.origin}", port_is_open())
    expect("it serves the page", b"<title>Spytable" in phone.fetch("/"))
    pictures = [phone.fetch(f"/pictures/small/{card.id}") for card in players.view.cards]
    expect("and the owner's photos and the ink cards", all(b"WEBP" in each for each in pictures))
    for service in SERVICE, "spytable-engine":
        shell(f"systemctl kill --signal=KILL {service}")
        state = players.until("the phone's state", lambda: phone.fetch("/api/state"))
        has_key = json.loads(state)["key"] == players.state.key
        expect(f"the phone has the key again after {service} is killed", has_key)
    table.close()
    Bus().do("unlock").do("configure", settings={"web": {"phones": False}}).close()
    players.until("the web process to end", lambda: unit(SERVICE, "ActiveState") == "inactive")
    expect("switching phones off closes the port", not port_is_open())
    expect("the log does not hold the code", phone.token not in shell("journalctl --boot").stdout)
