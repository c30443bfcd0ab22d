"""The rig's LEDs. Like real ones, they know nothing but the bytes on their wire."""

from spytable.settings.wiring import CLOCKED_CHIPS, PanelSettings
from spytable_hardware.panel.chips import colour_order
from spytable_hardware.panel.layout import Layout
from spytable_hardware.panel.palette import DARK, Colour
from spytable_hardware.rig.board import Board

ONE_NANOSECONDS = 550  # a longer pulse is a 1


class Strip:
    def __init__(self, board: Board, settings: PanelSettings) -> None:
        self.layout = Layout(settings)
        self._board = board
        self._settings = settings

    def levels(self) -> list[Colour]:
        """Red, green and blue of every LED, in the chain's order."""
        chip, length = self._settings.chip, self.layout.length
        if chip == "none":
            return [DARK] * length
        if chip in CLOCKED_CHIPS:
            leds = _clocked(self._board.frame)
        else:
            leds = _timed(self._board.frame, self._board.hertz, 4 if chip == "sk6812-rgbw" else 3)
        red, green, blue = map(colour_order(chip, self._settings).index, "rgb")
        return ([(led[red], led[green], led[blue]) for led in leds] + [DARK] * length)[:length]

    def colours(self) -> list[Colour]:
        """What those levels look like, to an eye that has got used to the panel's brightness."""
        levels = self.levels()
        seen = {level: self._seen(level) for level in set(levels)}
        return [seen[level] for level in levels]

    def _seen(self, level: Colour) -> Colour:
        full, power = 255 * self._settings.brightness / 100, 1 / self._settings.gamma
        red, green, blue = (round(255 * min(1, part / full) ** power) for part in level)
        return red, green, blue


def _clocked(frame: bytes) -> list[bytes]:
    if not frame.startswith(bytes(4)):
        return []
    leds = []
    for start in range(4, len(frame) - 3, 4):
        header = frame[start]
        if header < 0xE0:
            break
        leds.append(bytes(part * (header & 31) // 31 for part in frame[start + 1 : start + 4]))
    return leds


def _timed(frame: bytes, hertz: int, channels: int) -> list[bytes]:
    bits = "".join(
        "1" if pulse.bit_count() * 1e9 / hertz > ONE_NANOSECONDS else "0"
        for pulse in frame.strip(b"\0")
    )
    levels = bytes(int(bits[at : at + 8], 2) for at in range(0, len(bits) - 7, 8))
    return [levels[at : at + channels] for at in range(0, len(levels) - channels + 1, channels)]
